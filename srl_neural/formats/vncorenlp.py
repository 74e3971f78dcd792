"""The output of VnCoreNLP: word number, word, POS, name, head and relation. Only the words and POS are read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from srl_neural.core.sentence import Sentence
from srl_neural.formats import conll
from srl_neural.formats.conll import RowError
from srl_neural.formats.conventions import Conventions


def _sentence(conventions: Conventions, lines: Sequence[str]) -> Sentence:
    columns = conll.split_columns(lines)
    if len(columns) != 6:
        raise RowError(0, f"expected 6 columns, found {len(columns)}")
    conll.check_numbers(columns[0])
    return conventions.sentence(columns[1], conll.optional(columns[2]))


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return conll.read_sentences(lines, source, partial(_sentence, Conventions()))
