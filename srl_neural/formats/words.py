"""One sentence a line, with spaces between words and `_` between the syllables of a word."""

from collections.abc import Iterable, Iterator

from srl_neural.core.normalise import unescape
from srl_neural.core.sentence import Sentence


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return (Sentence.from_words(map(unescape, words)) for words in map(str.split, lines) if words)


def joined(word: str) -> str:
    """A word as one token, for formats that end a word at a space."""
    return "_".join(word.split())
