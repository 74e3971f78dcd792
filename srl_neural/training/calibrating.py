"""Fit a model's calibration on held-out sentences."""

from collections.abc import Sequence

import numpy as np

from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.reliability import reliability
from srl_neural.models.calibration import Calibration

FEWEST = 150  # held-out sentences; a fit to fewer would follow their noise
_BANDS = (0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.94, 0.97, 0.99, 0.997)


def fit_calibration(gold: Sequence[Sentence], system: Sequence[Sentence]) -> Calibration:
    """`system` has uncalibrated scores. An argument of a predicate that the gold lacks counts as wrong."""
    if not (bands := reliability(gold, system, _BANDS)):
        return Calibration()
    _, scores, correct, _, totals = np.array(bands).T.tolist()
    return Calibration.fit(scores, correct, totals)
