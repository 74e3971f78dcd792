"""Variation n-grams: the same words in a row, with one of them, the nucleus, tagged in more than one way.

Every variation n-gram contains a shorter one, so the search extends them a word at a time, inside sentences.
Copies of a sentence are searched once.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl_neural.audit.arrays import Codes
from srl_neural.audit.corpus import Corpus

# Very repetitive text has nuclei by the cube of a sentence's length, so the search stops at a budget of their
# occurrences. A word is the nucleus of at most n occurrences of each length n, so 20-grams are always reached.
BUDGET, BUDGET_PER_WORD = 2_000_000, 200


class Level(NamedTuple):
    """The variation n-grams of one length. A nucleus is an n-gram with one of its varying positions."""

    ngrams: int
    nuclei: int
    tokens: Codes  # [occurrence]: the token at the nucleus; only the first copy of a sentence is listed
    nucleus: Codes  # [occurrence]: the number of its nucleus, ascending


@dataclass(frozen=True, slots=True)
class Variation:
    """For each token, the longest n-gram in which it varies; of several, the one that has it nearest the middle."""

    corpus: Corpus
    levels: list[Level]  # for n = 1, 2, ...
    length: Codes  # 0 for a word that has one tag
    offset: Codes  # of the token in that n-gram
    nucleus: Codes  # its number in the level of that length
    whole: NDArray[np.bool_]  # a copy of the whole sentence tags the token otherwise
    original: Codes  # the same token in the first copy of its sentence
    warnings: list[str]

    def at_fringe(self) -> NDArray[np.bool_]:
        fringe: NDArray[np.bool_] = (self.offset == 0) | (self.offset == self.length - 1)
        return fringe

    def passing(self, context: int, fringe: bool = False) -> NDArray[np.bool_]:
        """Tokens whose variation is likely an error: in a whole sentence, or inside a long enough context."""
        return self.whole | ((self.length >= context) & (fringe | ~self.at_fringe()))

    def count_longest(self, chosen: NDArray[np.bool_]) -> Codes:
        """By n, the nuclei that are the longest context of a chosen token."""
        size = len(self.levels) + 1
        return np.bincount(np.unique(self.nucleus[chosen] * size + self.length[chosen]) % size, minlength=size)


class Votes:
    """The tags that the nucleus has in all occurrences of a token's longest variation n-gram."""

    def __init__(self, variation: Variation) -> None:
        self._variation = variation
        self._order = np.argsort(variation.original, kind="stable")
        self._starts = np.searchsorted(variation.original[self._order], np.arange(len(self._order) + 1))
        self._known: dict[tuple[int, int], tuple[Counter[int], dict[int, int]]] = {}

    def of(self, token: int) -> tuple[Counter[int], dict[int, int]]:
        """The count of each tag, and a token that has it."""
        key = length, nucleus = int(self._variation.length[token]), int(self._variation.nucleus[token])
        if key not in self._known:
            level = self._variation.levels[length - 1]
            first, last = np.searchsorted(level.nucleus, np.array([nucleus, nucleus + 1], level.nucleus.dtype))
            copies = [self._order[self._starts[one] : self._starts[one + 1]] for one in level.tokens[first:last]]
            tokens = np.sort(np.concatenate(copies))
            tags = self._variation.corpus.tags[tokens].tolist()
            self._known[key] = Counter(tags), dict(zip(tags[::-1], tokens[::-1].tolist(), strict=True))
        return self._known[key]


def find_variation(corpus: Corpus) -> Variation:
    words, size = corpus.words, len(corpus)
    original = corpus.originals(words)
    # A set of tags varies if its lowest and highest codes differ. Here the set is a token's tags in all copies.
    low, high = corpus.tags.copy(), corpus.tags.copy()
    np.minimum.at(low, original, corpus.tags)
    np.maximum.at(high, original, corpus.tags)
    longest = np.zeros((3, size), np.int64)  # length, offset, nucleus
    levels: list[Level] = []
    warnings = []

    # One row for each occurrence of a nucleus; rows with one key are the same n-gram at the same offset.
    token = np.flatnonzero(original == np.arange(size))
    offset, key = np.zeros_like(token), words[token]
    budget = BUDGET + BUDGET_PER_WORD * len(token)
    while len(token):
        order = np.argsort(key)
        firsts = np.flatnonzero(np.diff(key[order], prepend=-1))
        varies = np.minimum.reduceat(low[token[order]], firsts) < np.maximum.reduceat(high[token[order]], firsts)
        if not varies.any():
            break
        sizes = np.diff(firsts, append=len(key))
        kept = order[np.repeat(varies, sizes)]
        token, offset = token[kept], offset[kept]
        if budget < 0:
            place = corpus.where(int(np.bincount(token).argmax()))
            warnings.append(f"The text near {place} is so repetitive that the n-grams stop at {len(levels)} words.")
            break
        budget -= len(token)
        nucleus = np.repeat(np.arange(varies.sum()), sizes[varies])
        n = len(levels) + 1
        start = token - offset
        # Two nuclei of one n-gram have the same occurrences, so the first occurrence identifies the n-gram.
        ngrams = np.unique(np.minimum.reduceat(start, np.flatnonzero(np.diff(nucleus, prepend=-1))))
        levels.append(Level(len(ngrams), int(varies.sum()), token.astype(np.int32), nucleus.astype(np.int32)))

        by_centre = np.lexsort((offset, np.abs(2 * offset - n + 1)))
        best = by_centre[np.unique(token[by_centre], return_index=True)[1]]
        longest[0, token[best]] = n
        longest[1:, token[best]] = offset[best], nucleus[best]

        # Growing leftwards only when the nucleus is last reaches each longer n-gram exactly once.
        sentence = corpus.sentence[token]
        right = np.flatnonzero(start + n < corpus.starts[sentence + 1])
        left = np.flatnonzero((offset == n - 1) & (start > corpus.starts[sentence]))
        added = np.concatenate([2 * words[start[right] + n], 2 * words[start[left] - 1] + 1])
        grown = np.concatenate([right, left])
        key = nucleus[grown] * 2 * len(corpus.spellings) + added
        token, offset = token[grown], np.concatenate([offset[right], offset[left] + 1])

    length, offset, nucleus = longest[:, original]
    return Variation(corpus, levels, length, offset, nucleus, (low < high)[original], original, warnings)
