"""Exact decoding of IOB2 tags, optionally with each core role at most once (Le-Hong et al. 2017). It needs no torch.

Scores are (batch, length, 1 + 2 * roles): `O`, then `B-` of each role, then `I-` of each role.
"""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_CORE_ROLE = re.compile(r"(?:Arg|ARG|A)[0-9]")


def core_roles(roles: Sequence[str]) -> list[int]:
    """The indices of the numbered roles."""
    return [index for index, role in enumerate(roles) if _CORE_ROLE.fullmatch(role)]


def _search(scores: NDArray[np.float32], once: Sequence[int]) -> NDArray[np.int64]:
    batch, length, tags = scores.shape
    roles = tags // 2
    # A state is a tag and the set of `once` roles used so far, as bits.
    bit = np.zeros(tags, np.int64)
    bit[[1 + role for role in once]] = 1 << np.arange(len(once))
    sets = np.arange(1 << len(once))[:, None]
    source = (sets ^ bit)[:, : 1 + roles]  # the set before an O or a B
    barred = np.where((sets & bit) == bit, 0, -np.inf).astype(np.float32)[:, : 1 + roles, None]
    scores = np.ascontiguousarray(scores.transpose(1, 2, 0))  # batch last, so that each operation is over long rows
    best = np.full((length + 1, len(sets), tags, batch), -np.inf, np.float32)
    best[0, 0, 0] = 0
    for step in range(length):
        before, now = best[step], best[step + 1]
        now[:, : 1 + roles] = before.max(1)[source] + barred
        np.maximum(before[:, 1 : 1 + roles], before[:, 1 + roles :], out=now[:, 1 + roles :])
        now += scores[step]

    rows = np.arange(batch)
    used, tag = np.divmod(best[length].reshape(-1, batch).argmax(0), tags)
    path = np.empty((batch, length), np.int64)
    for step in reversed(range(length)):
        path[:, step] = tag
        used = used ^ bit[tag]
        before = best[step][used, :, rows]  # (batch, tags)
        begun = np.where(before[rows, tag - roles] >= before[rows, tag], tag - roles, tag)
        tag = np.where(tag > roles, begun, before.argmax(1))
    return path


def viterbi(scores: NDArray[np.float32], once: Sequence[int] = ()) -> NDArray[np.int64]:
    """(batch, length): the best well-formed tags in which each of the roles `once` starts at most one argument."""
    path = _search(scores, ())
    if once:  # the search doubles with each such role, so only the rows that break the rule get it
        repeated = ((path[..., None] == np.add(once, 1)).sum(1) > 1).any(1)
        if repeated.any():
            path[repeated] = _search(scores[repeated], once)
    return path


def best_labels(scores: NDArray[np.floating[Any]], once: Sequence[int]) -> list[int]:
    """The same for candidates that are classified one by one: `scores` is (candidates, 1 + roles), no role first."""
    labels: list[int] = scores.argmax(axis=1).tolist()
    if any(labels.count(1 + role) > 1 for role in once):
        no_inside = np.pad(scores.astype(np.float32), ((0, 0), (0, scores.shape[1] - 1)), constant_values=-np.inf)
        labels = _search(no_inside[None], once)[0].tolist()
    return labels
