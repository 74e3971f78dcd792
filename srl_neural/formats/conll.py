"""What the formats of one word a line share: blocks of lines, their columns, and the target of each frame."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.sentence import Frame, Sentence, Target
from srl_neural.formats.words import joined

Column = tuple[str, ...]

_TABS = re.compile(r"(?: *+\t)++ *| {2,}")


class RowError(Exception):
    """A fault in a block, by its row from 0."""

    def __init__(self, row: int, cause: str) -> None:
        self.row, self.cause = row, cause


def blocks(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines that are not blank, after the number of its first line."""
    number = 1
    for filled, group in groupby(map(str.rstrip, lines), bool):
        block = list(group)
        if filled:
            yield number, block
        number += len(block)


def read_sentences(
    lines: Iterable[str], source: str, parse: Callable[[list[str]], Sentence], comment: re.Pattern[str] | None = None
) -> Iterator[Sentence]:
    """`parse` each block, less the lines that start as a `comment`."""
    for first, block in blocks(lines):
        numbers: Sequence[int] = range(first, first + len(block))
        if comment:
            numbers = [number for number in numbers if not comment.match(block[number - first])]
            block = [block[number - first] for number in numbers]
        if block:
            try:
                sentence = parse(block)
            except RowError as error:
                raise InputError(source, numbers[error.row], error.cause) from None
            yield sentence


def _cells(line: str) -> list[str]:
    """Between tabs, a word may hold single spaces."""
    cells = _TABS.split(line.lstrip())
    # But `paste` also puts a tab between words and a props file that has only spaces.
    return cells[:-1] + cells[-1].split() if "*" in cells[-1] else cells


def split_columns(lines: Sequence[str]) -> list[Column]:
    """The columns of a block, split at tabs or else at spaces."""
    text = "".join(lines)
    is_plain = "\t" not in text or not (" " in text or "\xa0" in text)
    rows = [line.split() if is_plain or "\t" not in line else _cells(line) for line in lines]
    try:
        return list(zip(*rows, strict=True))
    except ValueError:
        row = next(row for row, cells in enumerate(rows) if len(cells) != len(rows[0]))
        cause = f"the line has {len(rows[row])} columns, but its sentence's first has {len(rows[0])}"
        raise RowError(row, cause) from None


def check_numbers(column: Column, first: int = 1) -> None:
    """The words of a sentence are numbered in order, which shows a lost line or a lost blank line."""
    for row, cell in enumerate(column):
        if cell != str(first + row):
            hint = "; is a blank line missing?" if cell == str(first) else ""
            raise RowError(row, f"expected the word number {first + row}, found {cell[:30]!r}{hint}")


def check_propositions(targets: int, propositions: Sequence[Column], column: int) -> None:
    if targets != len(propositions):
        cause = f"column {column} marks {targets} target verbs, but {len(propositions)} proposition columns follow"
        raise RowError(0, cause)


def optional(column: Sequence[str]) -> Sequence[str | None]:
    """None for each `_`."""
    return [None if cell == "_" else cell for cell in column] if "_" in column else column


def unwritable(name: str, sentence: Sentence, cause: str) -> SrlError:
    return SrlError(f"{name} cannot hold {cause}, as in {sentence.text[:60]!r}; use --format jsonl")


def frames_by_target(sentence: Sentence, name: str) -> dict[int, tuple[Frame, Target]]:
    """The frames by the word that marks each, from left to right. `name` is the format's, for the message."""
    marked = {}
    for frame, given in zip(sentence.frames, sentence.targets(), strict=True):
        start = frame.predicate.start
        target = given or Target(start, start, joined(frame.predicate.text))
        row = sentence.word_range(frame.predicate._replace(start=target.start))[0]
        if row in marked:
            raise unwritable(name, sentence, "two frames of one word")
        marked[row] = frame, target
    return dict(sorted(marked.items()))
