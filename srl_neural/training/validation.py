"""Held-out data: setting it aside, scoring on it, and choosing a threshold and a calibration with it."""

import random
from collections.abc import Sequence

import numpy as np

from srl_neural.core.normalise import text_key
from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.reliability import reliability, with_scores
from srl_neural.evaluation.scorer import score
from srl_neural.models.calibration import Calibration

_THRESHOLDS = (0.0, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
_BANDS = (0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.94, 0.97, 0.99, 0.997)
FEWEST_TO_TUNE = 200  # held-out sentences; a calibration fitted to fewer would follow their noise
_FEWEST = 20  # held-out sentences; the score of fewer would stop training at random


def hold_out(sentences: Sequence[Sentence], share: float) -> tuple[list[Sentence], list[Sentence]]:
    """Split by text, so that the propositions of one sentence stay together and every seed has the same split."""
    held = [random.Random(text_key(sentence.text)).random() < share for sentence in sentences]
    if sum(held) < _FEWEST:
        return list(sentences), []
    return [s for s, out in zip(sentences, held, strict=True) if not out], [
        s for s, out in zip(sentences, held, strict=True) if out
    ]


def f1(gold: Sequence[Sentence], system: Sequence[Sentence]) -> float:
    return score(gold, system, ignore_punctuation=True).arguments.f1


def best_threshold(gold: Sequence[Sentence], system: Sequence[Sentence]) -> float:
    """The probability below which dropping an argument gives the best F1."""
    return max(_THRESHOLDS, key=lambda threshold: f1(gold, [with_scores(sentence, threshold) for sentence in system]))


def fit_calibration(gold: Sequence[Sentence], system: Sequence[Sentence]) -> Calibration:
    """`system` has uncalibrated scores.

    An argument of a predicate that the gold lacks counts as half an error: F1 ignores it, but a reader may not.
    """
    if not (bands := reliability(gold, system, _BANDS)):
        return Calibration()
    _, scores, correct, paired, arguments = np.array(bands).T
    return Calibration.fit(scores, correct, (paired + arguments) / 2)
