"""Columns of integer codes, one row for each token of a corpus."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.integer[Any]]
Reals = NDArray[np.floating[Any]]
Value = TypeVar("Value", bound=Hashable)


def encode(values: Iterable[Value]) -> tuple[Codes, list[Value]]:
    """A code from 0 for each value, and the value of each code."""
    seen: dict[Value, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values], np.int64), list(seen)


def joint(*columns: Codes) -> Codes:
    """A code from 0 for each distinct row of the columns."""
    key, size = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        width = int(column.max(initial=0)) + 1
        if size * width >= 2**63:
            key, size = np.unique(key, return_inverse=True)[1], len(key)
        key, size = key * width + column, size * width
    return np.unique(key, return_inverse=True)[1]


def neighbours(column: Codes, sentence: Codes, distance: int) -> Codes:
    """The code, plus 1, of the token at an offset of `distance`; 0 where that is outside the sentence."""
    index = np.arange(len(column)) + distance
    inside = (index >= 0) & (index < len(column)) & (sentence.take(index, mode="clip") == sentence)
    return np.where(inside, column.take(index, mode="clip") + 1, 0)
