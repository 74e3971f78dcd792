"""Batches of like length, so that little time goes to padding."""

import random
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")


def by_length(lengths: Sequence[int], budget: int, order: Iterable[int] | None = None) -> list[list[int]]:
    """Group indices, shortest first, so that each group fills at most `budget` padded places. Ties keep `order`."""
    groups: list[list[int]] = []
    for index in sorted(range(len(lengths)) if order is None else order, key=lengths.__getitem__):
        if not groups or (len(groups[-1]) + 1) * lengths[index] > budget:
            groups.append([])
        groups[-1].append(index)
    return groups


def shuffled(items: Sequence[Item], lengths: Sequence[int], budget: int, rng: random.Random) -> list[list[Item]]:
    """One epoch of training batches."""
    groups = by_length(lengths, budget, rng.sample(range(len(items)), len(items)))
    rng.shuffle(groups)
    return [[items[index] for index in group] for group in groups]


def padded(rows: Sequence[NDArray[Any]], fill: int = 0) -> NDArray[Any]:
    """Stack arrays that differ in their first dimension."""
    lengths = np.array([len(row) for row in rows])
    table = np.full((len(rows), lengths.max(), *rows[0].shape[1:]), fill, rows[0].dtype)
    table[np.arange(table.shape[1]) < lengths[:, None]] = np.concatenate(rows)
    return table
