"""One sentence a line, with spaces between words and `_` between the syllables of a word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from srl_neural.core.normalise import unescape
from srl_neural.core.sentence import Sentence, Word

_MARKS = r"""!"(),.:;?\[\]{}«»“”…"""
_PIECE = re.compile(rf"[^\s{_MARKS}](?:\S*[^\s{_MARKS}])?|\.+|\S")  # a run without its outer punctuation, or a mark


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return (Sentence.from_words(map(unescape, words)) for words in map(str.split, lines) if words)


def joined(word: str) -> str:
    """A word as one token, for formats that end a word at a space."""
    return "_".join(word.split())


def with_words(sentence: Sentence) -> Sentence:
    """For a format that needs words: an unsegmented sentence cut at spaces, punctuation and its spans' edges."""
    if sentence.words:
        return sentence
    spans = sentence.spans()
    edges = sorted({0, len(sentence.text), *(span.start for span in spans), *(span.end for span in spans)})
    pieces = (piece for start, end in pairwise(edges) for piece in _PIECE.finditer(sentence.text, start, end))
    return replace(sentence, words=tuple(Word(piece[0], *piece.span()) for piece in pieces))
