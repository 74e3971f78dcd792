"""A list of words that must stay whole."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.files import read_lines
from srl_neural.core.normalise import bare_letters, normalise
from srl_neural.core.tokens import tokenise

MAX_SYLLABLES = 64
"""In one entry."""


class WordMatcher:
    """Finds words, given as syllables with single spaces between them, in a sequence of syllables."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = set(words)
        self._beginnings = {word[:end] for word in self.words for end, letter in enumerate(word) if letter == " "}

    def matches(self, syllables: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The first and last (exclusive) syllable of each word, taking the longest from left to right."""
        taken = 0
        for first, text in enumerate(syllables):
            if first < taken:
                continue
            taken = ahead = first + 1
            found = text in self.words
            while text in self._beginnings and ahead < len(syllables):
                text, ahead = f"{text} {syllables[ahead]}", ahead + 1
                if text in self.words:
                    taken, found = ahead, True
            if found:
                yield first, taken


class Lexicon:
    """Finds its words among tokens, whatever their case. A sentence with no accents is matched by bare letters."""

    def __init__(self, words: Iterable[str], source: str = "the lexicon") -> None:
        self.words: list[str] = []
        keys = []
        for number, word in enumerate(words, 1):
            if not isinstance(word, str):
                raise InputError(source, number, f"expected a word, not {type(word).__name__}")
            if "\t" in word.strip():
                raise InputError(source, number, "this line has columns; give one word a line and nothing else")
            tokens = list(map(normalise, tokenise(word).texts))
            if len(tokens) > MAX_SYLLABLES:
                raise InputError(source, number, f"a word may have {MAX_SYLLABLES} syllables at most; give one a line")
            if tokens:
                self.words.append(word.strip())
                keys.append(" ".join(tokens))
        self._accented, self._bare = WordMatcher(keys), WordMatcher(map(bare_letters, keys))

    @classmethod
    def of(cls, words: str | PathLike[str] | Iterable[str]) -> "Lexicon":
        """From words, or from a file with one a line."""
        if not isinstance(words, str | PathLike):
            return cls(words)
        if isinstance(words, str) and " " in words and not Path(words).exists():
            raise SrlError(f"{words}: no such file; the lexicon is a file or a list of words, such as [{words!r}]")
        return cls(read_lines(Path(words)), str(words))

    def matches(self, tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
        keys = list(map(normalise, tokens))
        return (self._bare if all(key == bare_letters(key) for key in keys) else self._accented).matches(keys)
