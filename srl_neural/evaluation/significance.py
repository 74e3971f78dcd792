"""Whether one system's lead over another could be chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from srl_neural.evaluation.scores import Counts, total


class Comparison(NamedTuple):
    gain: float  # F1 points over the baseline
    low: float  # the gain's 95% interval
    high: float
    p: float  # one-sided: the share of samples in which the system is no better


def paired_bootstrap(
    system: Sequence[Counts], baseline: Sequence[Counts], *, samples: int = 10_000, seed: int = 1
) -> Comparison:
    """Resample sentences with replacement, the same ones for both systems. `p` is never below 1 / (samples + 1)."""
    table = np.array(
        [
            (a.correct, b.correct, a.predicted + a.gold, b.predicted + b.gold)
            for a, b in zip(system, baseline, strict=True)
        ]
    )
    # Sentences with equal counts are interchangeable, so a sample is one multinomial draw over the distinct rows.
    rows, repeats = np.unique(table, axis=0, return_counts=True)
    sums = np.random.default_rng(seed).multinomial(len(table), repeats / len(table), samples) @ rows
    f1 = 200 * sums[:, :2] / np.maximum(sums[:, 2:], 1)
    gains = f1[:, 0] - f1[:, 1]
    low, high = np.percentile(gains, [2.5, 97.5]).tolist()
    return Comparison(total(system).f1 - total(baseline).f1, low, high, (int((gains <= 0).sum()) + 1) / (samples + 1))
