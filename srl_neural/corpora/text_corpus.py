"""The treebank as training data for raw text, less every sentence that a raw-text figure is measured on."""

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
    open_text: list[Sentence]  # with frames alone


def text_corpus(fold: int | None = None) -> TextCorpus:
    """Names are single words here. The sentences of `fold` are left out besides those of HELD_OUT_FOLD."""
    train, dev, test = (whole_sentences.load(split) for split in ("train", "dev", "test"))
    dev += open_text.load("dev")
    folds = [*propbank.test_set(HELD_OUT_FOLD), *propbank.test_set(fold or HELD_OUT_FOLD)]
    held_out = treebank.HeldOut([*dev, *test, *open_text.load("test"), *open_text.load("check"), *folds])
    labelled = {sentence.id for sentence in train}
    rest = [sentence for source, sentence in treebank.sentences().items() if source not in labelled]
    kept = ([treebank.join_names(s) for s in group if s.words and s.text not in held_out] for group in (train, rest))
    unsegmented = [sentence for sentence in open_text.load("train") if sentence.text not in held_out]
    return TextCorpus(next(kept), next(kept), dev, held_out, unsegmented)
