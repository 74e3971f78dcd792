"""The PropBank export: one proposition a block, one word a line.

The tab-separated columns are word, POS, voice, predicate, phrase, function tag, brackets and role.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from srl_neural.core.iob import to_ranges
from srl_neural.core.normalise import normalise
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tree import MAX_DEPTH
from srl_neural.formats.column_trees import Row, mended_tree
from srl_neural.formats.conll import RowError, read_sentences

_BRACKETS = re.compile(r"((?:\([^\s()*]+)*)\*(\)*)")
_NO_ROLE = ("", "O", "_", "-")


def _row(number: int, line: str) -> Row:
    cells = [" ".join(cell.split()) for cell in line.split("\t")]
    if len(cells) not in (7, 8):
        hint = "; trees need --input trees" if line.lstrip().startswith(("(", "<s>")) else ""
        raise RowError(number, f"expected 8 tab-separated columns, found {len(cells)}{hint}")
    word, pos, _, predicate, phrase, function, brackets, role = [*cells, ""][:8]
    if not (word and pos):
        raise RowError(number, "the word or its part of speech is missing")
    if not (match := _BRACKETS.fullmatch(brackets)):
        raise RowError(number, f"column 7 should hold brackets such as (NP*), not {brackets[:30]!r}")
    if role in _NO_ROLE:
        role = "O"
    elif role[:2] not in ("B-", "I-") or not role[2:]:
        raise RowError(number, f"column 8 should hold O or a role such as I-Arg0, not {role[:30]!r}")
    return Row(word, pos, predicate, phrase[2:], function[2:], match[1].split("(")[1:], len(match[2]), role)


def _check_brackets(rows: Sequence[Row]) -> None:
    """The export only ever loses closing brackets, so a tree that closes early is someone else's slip."""
    depth = 0
    for number, row in enumerate(rows):
        if depth == 0 and (number > 0 or not row.opens):
            raise RowError(number, "this word is outside any tree: put one blank line between trees only")
        depth += len(row.opens)
        if depth >= MAX_DEPTH:
            raise RowError(number, f"the tree is deeper than the limit of {MAX_DEPTH} brackets")
        depth -= row.closes
        if depth < 0:
            raise RowError(number, "a closing bracket has no opening one, or a blank line cuts the tree")


def _named_predicate(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The words that column 4 names. Where they occur twice, a verb is the likelier predicate."""
    wanted = normalise(rows[0].predicate)
    places = []
    for first in range(len(rows)):
        text, last = normalise(rows[first].word), first + 1
        while wanted.startswith(text + " ") and last < len(rows):
            text, last = f"{text} {normalise(rows[last].word)}", last + 1
        if text == wanted:
            places.append((first, last))
    return min(places, key=lambda place: not rows[place[0]].pos.startswith("V"), default=None)


def _sentence(lines: Sequence[str]) -> Sentence:
    rows = [_row(number, line) for number, line in enumerate(lines)]
    _check_brackets(rows)
    sentence = Sentence.from_tree(mended_tree(rows))
    ranges = to_ranges([row.role for row in rows])
    predicates = [sentence.span(first, last) for role, first, last in ranges if role == "Rel"]
    if (
        not predicates
        and (named := _named_predicate(rows))
        and not any(a < named[1] and named[0] < b for _, a, b in ranges)
    ):
        predicates = [sentence.span(*named)]
    if not predicates:
        return replace(sentence, predicates_given=bool(ranges))
    arguments = tuple(Argument(role, *sentence.span(first, last)) for role, first, last in ranges if role != "Rel")
    # Nothing says what a second `Rel` is to the first.
    return replace(sentence, frames=(Frame(predicates[0], arguments, tuple(predicates[1:])),), predicates_given=True)


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return read_sentences(lines, source, _sentence)
