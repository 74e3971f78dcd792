"""The treebank as training data for raw text, less every sentence that a raw-text figure is measured on."""

from typing import NamedTuple

from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank, treebank, whole_sentences

HELD_OUT_FOLD = 0
"""The PropBank fold that no text model sees, not even as plain text."""


class TextCorpus(NamedTuple):
    labelled: list[Sentence]  # with trees and frames
    unlabelled: list[Sentence]  # with trees alone
    dev: list[Sentence]
    held_out: treebank.HeldOut


def text_corpus(fold: int | None = None) -> TextCorpus:
    """Names are single words here. The sentences of `fold` are left out besides those of HELD_OUT_FOLD."""
    train, dev, test = (whole_sentences.load(split) for split in ("train", "dev", "test"))
    held_out = treebank.HeldOut(
        [*dev, *test, *propbank.test_set(HELD_OUT_FOLD), *propbank.test_set(fold or HELD_OUT_FOLD)]
    )
    labelled = {sentence.id for sentence in train}
    rest = [sentence for source, sentence in treebank.sentences().items() if source not in labelled]
    kept = ([treebank.join_names(s) for s in group if s.words and s.text not in held_out] for group in (train, rest))
    return TextCorpus(next(kept), next(kept), dev, held_out)
