"""What the models of trees add to a user's corpus. Our parser and clusters are for Vietnamese alone."""

from collections.abc import Sequence
from pathlib import Path

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.models.word_clusters import load_clusters
from srl_neural.syntax.clusters import NO_CLUSTERS, WordClusters


def clusters_for(language: str, folder: Path | None) -> WordClusters:
    return load_clusters(folder) if folder or language == "vi" else NO_CLUSTERS


def with_missing_trees(sentences: Sequence[Sentence], language: str, parser: Path | None = None) -> list[Sentence]:
    """Parse the labelled sentences that have no tree, with the text model `parser` or else the embedded one."""
    bare = [sentence for sentence in sentences if sentence.frames and not sentence.tree]
    if not bare:
        return list(sentences)
    if language != "vi":
        raise SrlError(
            f"this config needs trees, {bare[0].text[:40]!r} has none, and the parser is for Vietnamese alone: "
            'give a corpus with trees, train a config of kind "text", or if it is Vietnamese, --set language=vi'
        )
    from srl_neural.training.warm_start import text_model, with_trees  # only now, as an SVM otherwise needs no torch

    parsed = iter(with_trees(bare, text_model(parser)))
    return [next(parsed) if sentence.frames and not sentence.tree else sentence for sentence in sentences]
