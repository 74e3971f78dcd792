"""CoNLL-U, and CoNLL-U Plus with the columns of Universal Propositions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from srl_neural.core.errors import InputError
from srl_neural.core.labels import WORD_TAGS
from srl_neural.core.sentence import Argument, Frame, Notation, Sentence, Span, Target, Word
from srl_neural.formats.alignment import align
from srl_neural.formats.conll import blocks, optional
from srl_neural.formats.conventions import Conventions

_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_UNIVERSAL_TAGS = {
    "NOUN": "N", "PROPN": "Np", "VERB": "V", "AUX": "V", "ADJ": "A", "ADV": "R", "ADP": "E", "PRON": "P", "DET": "L",
    "NUM": "M", "CCONJ": "C", "SCONJ": "C", "PART": "T", "INTJ": "I", "PUNCT": "PUNCT", "SYM": "X", "X": "X",
}  # fmt: skip
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_SENSE = re.compile(r"(.+)\.(?:\d\d|LV)")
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
    for first, block in blocks(lines):
        rows, count = [], 0
        for number, line in enumerate(map(str.lstrip, block), first):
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
            yield Block(first, comments, rows, columns)
            comments = {}


def _tags(rows: list[Row], conventions: Conventions) -> list[str | None]:
    """XPOS, or else UPOS. In Vietnamese, UPOS also settles an XPOS that no release of the treebank has."""
    own = conventions.tags([row.form for row in rows], optional([row.xpos for row in rows]))
    tags = []
    for tag, row in zip(own, rows, strict=True):
        if tag is None:
            tag = None if row.upos == "_" else row.upos
        elif conventions.vietnamese and tag not in WORD_TAGS:
            tag = _UNIVERSAL_TAGS.get(row.upos, tag)
        tags.append(tag)
    return tags


def _sentence(block: Block, conventions: Conventions) -> tuple[Sentence, list[int]]:
    """The sentence, and the word that each ID is in: a multiword token is one word, as it is in the text."""
    forms, tags, places = [], [], []
    covered = 0
    for row, tag in zip(block.rows, _tags(block.rows, conventions), strict=True):
        if "." in row.id:
            continue
        first, _, last = row.id.partition("-")
        if int(first) > covered:
            forms.append(row.form)
            tags.append(tag)
            covered = int(last or first)
        if not last:
            tags[-1] = tags[-1] or tag
            places.append(len(forms) - 1)
    text = block.comments.get("text", "")
    try:
        sentence = Sentence(text, tuple(Word(*span, tag) for span, tag in zip(align(text, forms), tags, strict=True)))
    except ValueError:  # the comment is optional, and some corpora mask it
        sentence = (Sentence.from_words if conventions.vietnamese else Sentence.from_tokens)(forms, tags)
    return replace(sentence, id=block.comments.get("sent_id")), places


def _frame(sentence: Sentence, places: list[int], row: Row, source: str, conventions: Conventions) -> Frame:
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
            arguments.append(Argument(conventions.role(match[1]), *found))
    return Frame(predicate, tuple(sorted(arguments, key=lambda argument: argument.start)))


def _labelled(words: Block, roles: Block, source: str, conventions: Conventions) -> Sentence:
    sentence, places = _sentence(words, conventions)
    if "UP:PRED" not in roles.columns:
        return sentence
    frames, targets = [], []
    for row in roles.words():
        if row.predicate == row.heads == row.spans == "_":
            continue
        frames.append(frame := _frame(sentence, places, row, source, conventions))
        word = sentence.words[places[int(row.id) - 1]]
        if sense := _SENSE.fullmatch(row.predicate):
            targets.append(Target(frame.predicate.start, word.start, sense[1], sense[0]))
        elif row.predicate != "_":
            targets.append(Target(frame.predicate.start, word.start, row.predicate))
    notation = Notation(tuple(targets), conventions.role_prefix)
    return replace(sentence, frames=tuple(frames), predicates_given=True, notation=notation)


def _joined(roles: Iterable[Block], source: str, words: Iterable[Block], partner: str) -> Iterator[Sentence]:
    conventions = Conventions()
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
        yield _labelled(theirs, ours, source, conventions)


def read(lines: Iterable[str], source: str, partner: tuple[Iterable[str], str] | None = None) -> Iterator[Sentence]:
    """`partner` is the lines and name of the CoNLL-U file that has the words, for a `.conllup` that has none."""
    rest, conventions = read_blocks(lines, source), Conventions()
    for block in rest:
        if "FORM" in block.columns:
            yield _labelled(block, block, source, conventions)
        elif partner:
            yield from _joined(chain([block], rest), source, read_blocks(*partner), partner[1])
        else:
            cause = "this .conllup has no words: name its .conllu file too, or keep that file in the same folder"
            raise InputError(source, block.line, cause)
