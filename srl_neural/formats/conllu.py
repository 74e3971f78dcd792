"""CoNLL-U, and CoNLL-U Plus with the columns of Universal Propositions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from srl_neural.core.errors import InputError
from srl_neural.core.labels import parse_label
from srl_neural.core.sentence import Argument, Frame, Sentence, Span, Word
from srl_neural.formats.alignment import align
from srl_neural.formats.conll import blocks, long_role

_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_ARGUMENT = re.compile(r"(.+):([0-9]{1,9})(?:-([0-9]{1,9}))?")


class Row(NamedTuple):
    """A line of the file. A column that the file lacks is `_`."""

    line: int
    id: str
    form: str
    upos: str
    xpos: str
    predicate: str
    heads: str
    spans: str


class Block(NamedTuple):
    line: int
    comments: dict[str, str]
    rows: list[Row]
    columns: tuple[str, ...]

    def words(self) -> list[Row]:
        """The rows without the ranges of multiword tokens and without empty nodes."""
        return [row for row in self.rows if row.id.isdigit()]


def read_blocks(lines: Iterable[str], source: str) -> Iterator[Block]:
    columns: tuple[str, ...] = _COLUMNS
    comments: dict[str, str] = {}
    for block in blocks(lines):
        rows, count = [], 0
        for number, line in block:
            if line[0] == "#":
                key, _, value = line[1:].partition("=")
                comments[key.strip()] = value.strip()
                if key.strip() == "global.columns":
                    columns = tuple(value.split())
                continue
            cells = line.split("\t")
            if len(cells) != len(columns):
                raise InputError(
                    source, number, f"expected {len(columns)} columns with tabs between, found {len(cells)}"
                )
            get = dict(zip(columns, map(str.strip, cells), strict=True)).get
            row = Row(number, get("ID", "_"), get("FORM", "_"), get("UPOS", "_"), get("XPOS", "_"),
                      get("UP:PRED", "_"), get("UP:ARGHEADS", "_"), get("UP:ARGSPANS", "_"))  # fmt: skip
            match = _ID.fullmatch(row.id)
            if not match or int(match[1]) != count + (match[2] != "."):
                hint = "; is a blank line missing?" if row.id == "1" else ""
                raise InputError(source, number, f"expected the ID {count + 1}, found {row.id[:30]!r}{hint}")
            if not row.form:
                raise InputError(source, number, "the word is empty")
            count += not match[2]
            rows.append(row)
        if count:
            yield Block(block[0][0], comments, rows, columns)
            comments = {}


def _tag(row: Row) -> str | None:
    if row.xpos != "_":
        return parse_label(row.xpos).category
    return None if row.upos == "_" else row.upos


def _sentence(block: Block) -> tuple[Sentence, list[int]]:
    """The sentence, and the word that each ID is in: a multiword token is one word, as it is in the text."""
    forms, tags, places = [], [], []
    covered = 0
    for row in block.rows:
        if "." in row.id:
            continue
        first, _, last = row.id.partition("-")
        if int(first) > covered:
            forms.append(row.form)
            tags.append(_tag(row))
            covered = int(last or first)
        if not last:
            tags[-1] = tags[-1] or _tag(row)
            places.append(len(forms) - 1)
    text = block.comments.get("text", "")
    try:
        sentence = Sentence(text, tuple(Word(*span, tag) for span, tag in zip(align(text, forms), tags, strict=True)))
    except ValueError:  # the comment is optional, and some corpora mask it
        sentence = Sentence.from_words(forms, tags)
    return replace(sentence, id=block.comments.get("sent_id")), places


def _frame(sentence: Sentence, places: list[int], row: Row, source: str) -> Frame:
    def span(first: int, last: int) -> Span:
        if not 1 <= first <= last <= len(places):
            raise InputError(source, row.line, f"the span {first}-{last} is not within the {len(places)} words")
        return sentence.span(places[first - 1], places[last - 1] + 1)

    predicate, arguments = span(int(row.id), int(row.id)), []
    listed = row.heads if row.spans == "_" else row.spans
    for item in listed.split("|") if listed != "_" else ():
        if not (match := _ARGUMENT.fullmatch(item)):
            raise InputError(source, row.line, f"expected an argument such as A0:2-6, found {item[:30]!r}")
        found = span(int(match[2]), int(match[3] or match[2]))
        if match[1] == "V":
            predicate = found
        else:
            arguments.append(Argument(long_role(match[1]), *found))
    return Frame(predicate, tuple(sorted(arguments, key=lambda argument: argument.start)))


def _labelled(words: Block, roles: Block, source: str) -> Sentence:
    sentence, places = _sentence(words)
    if "UP:PRED" not in roles.columns:
        return sentence
    rows = [row for row in roles.words() if not row.predicate == row.heads == row.spans == "_"]
    return replace(sentence, frames=tuple(_frame(sentence, places, row, source) for row in rows), predicates_given=True)


def _joined(roles: Iterable[Block], source: str, words: Iterable[Block], partner: str) -> Iterator[Sentence]:
    for ours, theirs in zip_longest(roles, words):
        if ours is None:
            raise InputError(partner, theirs.line, f"this sentence is past the end of {source}")
        if theirs is None:
            raise InputError(source, ours.line, f"this sentence is past the end of {partner}")
        name, other = ours.comments.get("sent_id"), theirs.comments.get("sent_id")
        if name and other and name != other:
            raise InputError(source, ours.line, f"this is sentence {name!r}, but {partner}:{theirs.line} is {other!r}")
        if (count := len(ours.words())) != len(theirs.words()):
            cause = f"{count} words here, but {len(theirs.words())} at {partner}:{theirs.line}; is it another release?"
            raise InputError(source, ours.line, cause)
        yield _labelled(theirs, ours, source)


def read(lines: Iterable[str], source: str, partner: tuple[Iterable[str], str] | None = None) -> Iterator[Sentence]:
    """`partner` is the lines and name of the CoNLL-U file that has the words, for a `.conllup` that has none."""
    rest = read_blocks(lines, source)
    for block in rest:
        if "FORM" in block.columns:
            yield _labelled(block, block, source)
        elif partner:
            yield from _joined(chain([block], rest), source, read_blocks(*partner), partner[1])
        else:
            cause = "this .conllup has no words: name its .conllu file too, or keep that file in the same folder"
            raise InputError(source, block.line, cause)
