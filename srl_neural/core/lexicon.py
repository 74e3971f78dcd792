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

_Trie = dict[str, "_Trie"]
_END = ""  # no token is empty


class Lexicon:
    """Finds its words among tokens, whatever their case. A sentence with no accents is matched by bare letters."""

    def __init__(self, words: Iterable[str], source: str = "the lexicon") -> None:
        self.words: list[str] = []
        self._accented: _Trie = {}
        self._bare: _Trie = {}
        for number, word in enumerate(words, 1):
            if not isinstance(word, str):
                raise InputError(source, number, f"expected a word, not {type(word).__name__}")
            if "\t" in word.strip():
                raise InputError(source, number, "this line has columns; give one word a line and nothing else")
            tokens = list(map(normalise, tokenise(word).texts))
            if len(tokens) > MAX_SYLLABLES:
                raise InputError(source, number, f"a word may have {MAX_SYLLABLES} syllables at most; give one a line")
            if not tokens:
                continue
            self.words.append(word.strip())
            for node, keys in ((self._accented, tokens), (self._bare, map(bare_letters, tokens))):
                for key in (*keys, _END):
                    node = node.setdefault(key, {})

    @classmethod
    def of(cls, words: str | PathLike[str] | Iterable[str]) -> "Lexicon":
        """From words, or from a file with one a line."""
        if not isinstance(words, str | PathLike):
            return cls(words)
        if isinstance(words, str) and " " in words and not Path(words).exists():
            raise SrlError(f"{words}: no such file; the lexicon is a file or a list of words, such as [{words!r}]")
        return cls(read_lines(Path(words)), str(words))

    def matches(self, tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The first and last (exclusive) token of each word, taking the longest from left to right."""
        keys = list(map(normalise, tokens))
        root = self._bare if all(key == bare_letters(key) for key in keys) else self._accented
        taken = 0
        for first in [at for at, key in enumerate(keys) if key in root]:
            if first < taken:
                continue
            node, at = root, first
            while at < len(keys) and keys[at] in node:
                node, at = node[keys[at]], at + 1
                if _END in node:
                    taken = at
            if taken > first:
                yield first, taken
