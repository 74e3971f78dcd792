"""The training data of the models of raw text, less every sentence that one of their figures is measured on."""

from collections.abc import Iterable
from typing import NamedTuple

from srl_neural.core.sentence import Sentence
from srl_neural.corpora import open_text, propbank, treebank, whole_sentences

HELD_OUT_FOLD = 0
"""The PropBank fold that no text model sees, not even as plain text."""


class TextCorpus(NamedTuple):
    labelled: list[Sentence]  # with trees and frames
    unlabelled: list[Sentence]  # with trees alone
    dev: list[Sentence]
    held_out: treebank.HeldOut
    open_text: dict[str, list[Sentence]]  # with frames alone, by the kind of text


def text_corpus(fold: int | None = None, exclude: Iterable[Sentence] = ()) -> TextCorpus:
    """Names are single words here. The sentences of `fold` are left out besides those of HELD_OUT_FOLD."""
    train, dev, test = (whole_sentences.load(split) for split in ("train", "dev", "test"))
    dev += open_text.load("dev")
    folds = [*propbank.test_set(HELD_OUT_FOLD), *propbank.test_set(fold or HELD_OUT_FOLD)]
    held_out = treebank.HeldOut([*dev, *test, *open_text.load("test"), *open_text.load("check"), *folds, *exclude])
    labelled = {sentence.id for sentence in train}
    rest = [sentence for source, sentence in treebank.sentences().items() if source not in labelled]
    kept = ([treebank.join_names(s) for s in group if s.words and s.text not in held_out] for group in (train, rest))
    kinds = {kind: [s for s in group if s.text not in held_out] for kind, group in open_text.by_kind("train").items()}
    return TextCorpus(next(kept), next(kept), dev, held_out, kinds)
