"""The learned part of the sentence splitter: the odds that a sentence ends at a doubtful place.

Two linear models over hashed syllables and syllable pairs score the six words around the place: one ignores case, and
one tells a capital that opens a sentence from that of a name. A small network for each kind of place then weighs their
scores against case, punctuation and layout. A stream is decided one place at a time, and for so few numbers plain
Python is quicker than arrays.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from srl_neural.core.files import shipped

if TYPE_CHECKING:
    from numpy.typing import NDArray

Kind = Literal["line", "stop", "space"]
"""A line break; a dot or an emoticon; a space in a transcript."""

SLOTS = 1_999_993  # a prime
SCALE = 32  # the words' weights are stored as int8, times this
LEFT = 5  # slots that the words before a place fill
VALUES = 32  # that a feature may take

_Key = TypeVar("_Key", int, "NDArray[Any]")


class Doubt(NamedTuple):
    """A place where a sentence may end."""

    kind: Kind
    keys: Sequence[int]  # of the three words before it and the three after it
    capital: bool  # whether the word after it is capitalised
    features: tuple[int, ...]


def slots(a: _Key, b: _Key, c: _Key, d: _Key, e: _Key, f: _Key) -> tuple[_Key, ...]:
    """Where the weights of six words and their five pairs are. Training passes arrays of keys."""
    return (
        a % SLOTS,
        (b + 300_007) % SLOTS,
        (c + 600_011) % SLOTS,
        (a * 37 + b + 1) % SLOTS,
        (b * 41 + c + 2) % SLOTS,
        (d + 900_001) % SLOTS,
        (e + 1_200_007) % SLOTS,
        (f + 1_500_007) % SLOTS,
        (c * 43 + d + 3) % SLOTS,
        (d * 47 + e + 4) % SLOTS,
        (e * 53 + f + 5) % SLOTS,
    )


class Classifier:
    def __init__(self, arrays: Mapping[str, "NDArray[Any]"]) -> None:
        import numpy as np

        self._uncased, self._capital = (weights.data.__getitem__ for weights in arrays["words"])  # (2, SLOTS)
        self._networks = {}
        for kind in ("line", "stop", "space"):
            table = arrays[f"{kind}.embeddings"]  # (features * VALUES, hidden)
            firsts = np.arange(0, len(table), VALUES)
            self._networks[kind] = table, firsts, np.ones(len(firsts), table.dtype), arrays[f"{kind}.output"]
        self._weigh = lru_cache(maxsize=1 << 16)(self._run_network)

    def _run_network(self, kind: Kind, features: tuple[int, ...]) -> tuple[float, ...]:
        """The log odds that the features give, and the weights of the three scores of the words."""
        table, firsts, ones, output = self._networks[kind]
        return tuple(abs(ones.dot(table.take(firsts + features, 0))).dot(output).tolist())

    def log_odds(self, doubt: Doubt) -> float:
        prior, left, right, capital = self._weigh(doubt.kind, doubt.features)
        used, uncased = slots(*doubt.keys), self._uncased
        score: float = left * sum(map(uncased, used[:LEFT])) + right * sum(map(uncased, used[LEFT:]))
        if doubt.capital:
            score += capital * sum(map(self._capital, used))
        return prior + score / SCALE


def embedded_path() -> Path:
    return shipped("checkpoints") / "splitter.safetensors"


@cache
def load_classifier() -> Classifier:
    from safetensors.numpy import load_file

    return Classifier(load_file(embedded_path()))
