"""From a model's probability of an argument to the share of such arguments that are right."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

_EDGE = 1e-4  # probabilities come rounded, and the logarithms need them strictly between 0 and 1
_PRIOR = 2.0  # pulls towards no change, so that a few examples cannot bend the curve far


def _features(probabilities: ArrayLike) -> NDArray[np.float64]:
    clipped = np.clip(probabilities, _EDGE, 1 - _EDGE)
    return np.stack([np.log(clipped), -np.log1p(-clipped), np.ones_like(clipped)], -1)


class Calibration(NamedTuple):
    """Beta calibration: the log odds are `low * log(p) - high * log(1 - p) + bias`. The default changes nothing."""

    low: float = 1.0
    high: float = 1.0
    bias: float = 0.0

    def __call__(self, probabilities: Sequence[float]) -> Sequence[float]:
        if self == Calibration():
            return probabilities
        scores: list[float] = (1 / (1 + np.exp(-_features(probabilities) @ np.array(self)))).round(4).tolist()
        return scores

    @classmethod
    def fit(cls, probabilities: ArrayLike, correct: ArrayLike, totals: ArrayLike) -> Self:
        """From groups of arguments of like probability. Newton's method takes short steps, as it may start far off."""
        features, start = _features(probabilities), np.array(cls())
        weights = start.copy()
        for _ in range(40):
            predicted = 1 / (1 + np.exp(-features @ weights))
            gradient = features.T @ (predicted * np.array(totals) - np.array(correct)) + _PRIOR * (weights - start)
            hessian = (features.T * np.array(totals) * predicted * (1 - predicted)) @ features + _PRIOR * np.eye(3)
            step = np.linalg.solve(hessian, gradient)
            weights -= step / max(2, np.abs(step).max() / 0.2)
        weights[:2] = weights[:2].clip(min=0.01)  # a surer argument never gets a lower score
        return cls(*weights.round(4).tolist())
