"""Exact joint inference under the rule that each core role fills at most one argument (Le-Hong et al. 2017)."""

import re
from collections.abc import Sequence

import numpy as np

from srl_neural.models.linear.classifier import Floats

_CORE = re.compile(r"(?:Arg|ARG|A)[0-9]")


def core_columns(labels: Sequence[str]) -> list[int]:
    return [column for column, label in enumerate(labels) if _CORE.fullmatch(label)]


def best_assignment(scores: Floats, core: Sequence[int]) -> list[int]:
    """A column for each row of `scores` with the highest total, where no column of `core` is taken twice.

    A dynamic program over the set of core roles used so far, so no integer-programming solver is needed.
    At least one column must be outside `core`.
    """
    free: list[int] = scores.argmax(axis=1).tolist()
    if all(free.count(column) < 2 for column in core):
        return free
    others = scores.copy()
    others[:, list(core)] = -np.inf
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for row, other in zip(scores.tolist(), others.argmax(axis=1).tolist(), strict=True):
        # A core role that scores below the best other label can never pay.
        choices = [(other, 0), *((column, 1 << column) for column in core if row[column] > row[other])]
        before, best = best, {}
        for used, (total, chosen) in before.items():
            for column, bit in choices:
                if not used & bit and (used | bit not in best or total + row[column] > best[used | bit][0]):
                    best[used | bit] = total + row[column], (*chosen, column)
    return list(max(best.values())[1])
