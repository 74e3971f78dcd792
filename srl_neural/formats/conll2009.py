"""The columns of the CoNLL-2009 shared task. It puts each role on a head word, so an argument here is that word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from srl_neural.core.sentence import Argument, Frame, Notation, Sentence, Target
from srl_neural.formats import conll
from srl_neural.formats.conll import RowError
from srl_neural.formats.conventions import Conventions

_COMMENT = re.compile("#")


def _sentence(conventions: Conventions, lines: Sequence[str]) -> Sentence:
    columns = conll.split_columns(lines)
    if len(columns) < 13:
        raise RowError(0, f"expected 13 columns or more, found {len(columns)}")
    numbers, words, lemmas, _, gold_tags, predicted_tags = columns[:6]
    conll.check_numbers(numbers)
    tags = [predicted if gold == "_" else gold for gold, predicted in zip(gold_tags, predicted_tags, strict=True)]
    plain = conventions.sentence(words, conll.optional(tags))
    senses = conll.optional(columns[13]) if len(columns) > 13 else [None] * len(words)
    rows = [row for row, mark in enumerate(columns[12]) if mark == "Y" or senses[row]]
    propositions = columns[14:] or [()] * len(rows)  # the task's test files mark only the predicates
    conll.check_propositions(len(rows), propositions, 13)
    frames, targets = [], []
    for row, column in zip(rows, propositions, strict=True):
        arguments = [
            Argument(conventions.role(role), *plain.span(head, head + 1))
            for head, cell in enumerate(column)
            if cell != "_"
            for role in cell.split("|")
        ]
        frames.append(Frame(plain.span(row, row + 1), tuple(arguments)))
        start = plain.words[row].start
        targets.append(Target(start, start, words[row] if lemmas[row] == "_" else lemmas[row], senses[row]))
    notation = Notation(tuple(targets), conventions.role_prefix)
    return replace(plain, frames=tuple(frames), predicates_given=True, notation=notation)


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return conll.read_sentences(lines, source, partial(_sentence, Conventions(vietnamese=False)), _COMMENT)
