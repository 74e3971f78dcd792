"""Join the syllables of unsegmented text into words, with a word list and with the text's own statistics."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from srl_neural.core.lexicon import WordMatcher
from srl_neural.core.normalise import normalise

_TOKEN = re.compile(r"\w+(?:[.,/]\d+)*|[^\w\s]")
_MIN_PAIRS = 5
_MIN_ASSOCIATION = 0.45  # normalised pointwise mutual information, which is 1 for syllables that only occur together


def tokens(line: str) -> list[str]:
    """The normalised syllables and punctuation of a line. A word already joined by `_` stays one token."""
    return [normalise(token) for token in _TOKEN.findall(unicodedata.normalize("NFC", line))]


class Lexicon(WordMatcher):
    """Joins listed words, the longest first, from left to right."""

    def __init__(self, words: Iterable[str]) -> None:
        super().__init__(map(normalise, words))

    def join(self, syllables: Sequence[str]) -> Iterator[str]:
        done = 0
        for first, last in self.matches(syllables):
            yield from syllables[done:first]
            yield " ".join(syllables[first:last])
            done = last
        yield from syllables[done:]


class Collocations:
    """Joins two syllables that stand together far more often than by chance."""

    def __init__(self, lines: Iterable[Sequence[str]]) -> None:
        singles: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        for line in lines:
            singles.update(line)
            pairs.update(pairwise([token if token.isalpha() else "" for token in line]))
        total = singles.total()
        self._strength: dict[tuple[str, str], float] = {}
        for (left, right), count in pairs.items():
            if count >= _MIN_PAIRS and left and right:
                strength = math.log(count * total / (singles[left] * singles[right])) / math.log(total / count)
                if strength >= _MIN_ASSOCIATION:
                    self._strength[left, right] = strength

    def join(self, line: Sequence[str]) -> Iterator[str]:
        strengths = [self._strength.get(pair, 0.0) for pair in pairwise(line)] + [0.0, 0.0]
        index = 0
        while index < len(line):
            joined = strengths[index] > 0 and strengths[index] >= strengths[index + 1]
            yield f"{line[index]} {line[index + 1]}" if joined else line[index]
            index += 1 + joined
