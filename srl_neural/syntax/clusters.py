"""Word vectors and the cluster of each word."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from srl_neural.core.normalise import normalise

DIMENSIONS = 50
CLUSTERS = 128
UNKNOWN = CLUSTERS
"""The cluster of a word that has no vector."""


class WordClusters:
    """`words` are normalised and commonest first; row i of `vectors` and of `ids` belongs to `words[i]`."""

    def __init__(self, words: Sequence[str], vectors: NDArray[np.float16], ids: NDArray[np.uint8]) -> None:
        self.words, self.vectors, self.ids = words, vectors, ids
        self._rows = {word: row for row, word in enumerate(words)}
        self._clusters: dict[str, int] = dict(zip(words, ids.tolist(), strict=True))

    def row(self, word: str) -> int | None:
        """The row of a word in any spelling, or None if it is unknown."""
        return self._rows.get(normalise(word))

    def cluster(self, word: str) -> int:
        return self._clusters.get(normalise(word), UNKNOWN)


NO_CLUSTERS = WordClusters([], np.zeros((0, DIMENSIONS), np.float16), np.zeros(0, np.uint8))
