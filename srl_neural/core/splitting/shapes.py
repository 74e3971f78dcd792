"""What the sentence splitter sees of a word, which here is whatever stands between two spaces."""

import re
import zlib
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from srl_neural.core.normalise import is_syllable, spelling
from srl_neural.core.tokens import CITATION, is_emoticon, is_url

# Titles stand before a name, so they seldom end a sentence. The other abbreviations may.
TITLES = "TP Tp TX TT TS GS PGS ThS Th TSKH BS KS LS KTS DS CN NXB Nxb NSND NSƯT ĐH BT Mr Mrs Ms Dr St Prof Mt vs tr"
ABBREVIATIONS = "Corp Inc Ltd Co JSC Bros Jr Sr etc Vol Fig"
ITEM_NUMBER = r"(?:\d{1,2}(?:\.\d{1,2}){0,3}|[IVX]{1,4}|[a-zđ])"

_TITLES, _ABBREVIATIONS = frozenset(TITLES.lower().split()), frozenset(ABBREVIATIONS.lower().split())
_ITEM = re.compile(rf"\(?{ITEM_NUMBER}(?:\)|\./?|/)")
_CITATIONS = re.compile(CITATION)
_PARTS = re.compile(r"(\W*+)(.*\w|)(\W*)", re.DOTALL)
_DIGITS = re.compile(r"\d+")
_LONGEST = 100  # characters of a word that are looked at


class Body(IntEnum):
    """The letters of a word. Each `LOWER` is followed by the capitalised and the upper-case form."""

    ABSENT = 0
    LOWER_SYLLABLE = auto()
    TITLE_SYLLABLE = auto()
    UPPER_SYLLABLE = auto()
    LOWER_FOREIGN = auto()
    TITLE_FOREIGN = auto()
    UPPER_FOREIGN = auto()
    LOWER_LETTER = auto()
    UPPER_LETTER = auto()
    TITLE = auto()
    ABBREVIATION = auto()
    NUMBER = auto()
    URL = auto()
    EMOTICON = auto()
    PUNCTUATION = auto()


class Edge(IntEnum):
    """The punctuation on one side of a word."""

    NONE = 0
    DOT = auto()
    ELLIPSIS = auto()
    STOP = auto()  # ? and !
    COMMA = auto()
    SEMICOLON = auto()
    COLON = auto()
    BRACKET = auto()
    QUOTE = auto()
    DASH = auto()
    ITEM = auto()  # the word may number an item of a list
    OTHER = auto()


_EDGES = (
    dict.fromkeys("?!", Edge.STOP)
    | dict.fromkeys("()", Edge.BRACKET)
    | {".": Edge.DOT, ",": Edge.COMMA, ";": Edge.SEMICOLON, ":": Edge.COLON, '"': Edge.QUOTE}
    | dict.fromkeys("-+", Edge.DASH)
)


class Shape(NamedTuple):
    key: int  # a hash of the letters in lower case; 0 if there are none
    body: int
    left: int = Edge.NONE
    right: int = Edge.NONE
    capital: bool = False


ABSENT = Shape(0, Body.ABSENT)
"""The word beyond the edge of a line."""


def _body(letters: str) -> int:
    last = letters.rpartition(".")[2]  # PGS.TS and N.V.A are what their last part is
    if letters[0].isdigit():
        return Body.NUMBER
    if len(last) == 1 and (last.isascii() or last in "đĐ") and last.isalpha():
        return Body.LOWER_LETTER + last.isupper()
    if last.lower() in _TITLES:
        return Body.TITLE
    if last.lower() in _ABBREVIATIONS and (last[0].isupper() or not is_syllable(last)):
        return Body.ABBREVIATION
    case = 2 if letters.isupper() and len(letters) > 1 else int(letters[0].isupper())
    return (Body.LOWER_SYLLABLE if is_syllable(letters) else Body.LOWER_FOREIGN) + case


def _edge(marks: str) -> int:
    """The kind of the outermost mark, which is the last; a stop counts even inside quotes and brackets."""
    inner = marks.rstrip('")') or marks
    return Edge.ELLIPSIS if inner.endswith("..") else _EDGES.get(inner[-1], Edge.OTHER) if inner else Edge.NONE


@lru_cache(maxsize=1 << 17)
def shape(word: str) -> Shape:
    word = word[:_LONGEST]
    if is_emoticon(word):
        return Shape(0, Body.EMOTICON)
    plain = spelling(_CITATIONS.sub("", word) or word).strip("*~") or "-"  # a lone `*` is a bullet
    left, letters, right = next(_PARTS.finditer(plain)).groups()
    if not letters:
        return Shape(0, Body.PUNCTUATION, _edge(left[:1]), _edge(left))
    body = Body.URL if is_url(letters) else _body(letters)
    key = zlib.crc32(("www" if body == Body.URL else _DIGITS.sub("0", letters.lower())).encode(errors="replace"))
    opening = Edge.ITEM if _ITEM.fullmatch(plain) else _edge(left[:1])
    # A key has 24 bits, so that the classifier's products stay small integers.
    return Shape(key >> 8 or 1, body, opening, _edge(right), letters[0].isupper() and body != Body.UPPER_SYLLABLE)


def last_shapes(text: str) -> list[Shape]:
    """The last three words."""
    return [ABSENT, ABSENT, ABSENT, *map(shape, text.rsplit(None, 3)[-3:])][-3:]


def first_shapes(text: str) -> list[Shape]:
    """The first three words."""
    return [*map(shape, text.split(None, 3)[:3]), ABSENT, ABSENT, ABSENT][:3]
