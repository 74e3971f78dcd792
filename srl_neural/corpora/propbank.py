"""The Vietnamese PropBank in its authors' ten folds."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from srl_neural.core.errors import SrlError
from srl_neural.core.files import read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.corpora.folder import corpus_path
from srl_neural.corpora.names import NameIndex, lost_names, with_names
from srl_neural.formats import columns

FOLDS = range(10)


def _has_one_predicate(sentence: Sentence) -> bool:
    return len(sentence.frames) == 1 and not sentence.frames[0].unknown


def is_intact(sentence: Sentence) -> bool:
    """Whether a proposition of the export belongs to the benchmark: no marked name is lost, and it has one `Rel`."""
    return _has_one_predicate(sentence) and not (sentence.tree and lost_names(sentence.tree))


def intact_only(sentences: Sequence[Sentence], gold: Sequence[Sentence]) -> list[Sentence]:
    """Those of `sentences` whose twin in `gold` is intact."""
    kept = [sentence for sentence, twin in zip(sentences, gold, strict=True) if is_intact(twin)]
    if not kept:
        raise SrlError("no proposition is intact: --intact is for the PropBank's export")
    return kept


def _path(fold: int) -> Path:
    if fold not in FOLDS:
        raise SrlError(f"there is no fold {fold}: the PropBank has folds 0 to {FOLDS[-1]}")
    return corpus_path(f"propbank/set_{fold}.txt")


@cache
def _exported(path: Path) -> list[tuple[Sentence, bool]]:
    """The propositions with one predicate, and whether each is intact."""
    return [(s, is_intact(s)) for s in columns.read(read_lines(path), str(path)) if _has_one_predicate(s)]


@cache
def _index(path: Path) -> NameIndex:
    return NameIndex(read_lines(path))


@cache
def _restored(path: Path, treebank: Path) -> list[Sentence]:
    sentences = []
    for sentence, intact in _exported(path):
        names = None if intact or not sentence.tree else _index(treebank).names(sentence.tree)
        sentences.append((names and with_names(sentence, names)) or sentence)
    return sentences


def test_set(fold: int) -> list[Sentence]:
    """The intact propositions of a fold, as exported and in file order."""
    return [sentence for sentence, intact in _exported(_path(fold)) if intact]


def training_set(left_out: int | None, *, restored: bool) -> list[Sentence]:
    """The intact propositions of every other fold.

    With `restored`, also those that lost a name: with their names where the treebank has them, else without.
    """
    if left_out is not None:
        _path(left_out)
    folds = [fold for fold in FOLDS if fold != left_out]
    if not restored:
        return [sentence for fold in folds for sentence in test_set(fold)]
    treebank = corpus_path("treebank/vtb-tagged.txt")
    return [sentence for fold in folds for sentence in _restored(_path(fold), treebank)]


def restoration_counts() -> tuple[int, int]:
    """How many propositions got their names back, and how many had lost some."""
    sentences = training_set(None, restored=True)
    damaged = len(sentences) - len(training_set(None, restored=False))
    return damaged - sum(bool(s.tree and lost_names(s.tree)) for s in sentences), damaged
