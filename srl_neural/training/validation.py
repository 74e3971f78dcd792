"""Held-out data: setting it aside, scoring on it, and choosing a threshold with it."""

import random
from collections.abc import Sequence
from dataclasses import replace

from srl_neural.core.normalise import text_key
from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.scorer import score

_THRESHOLDS = (0.0, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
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


def _above_threshold(sentence: Sentence, threshold: float) -> Sentence:
    frames = (
        f._replace(arguments=tuple(a for a in f.arguments if (a.score or 0) >= threshold)) for f in sentence.frames
    )
    return replace(sentence, frames=tuple(frames))


def best_threshold(gold: Sequence[Sentence], system: Sequence[Sentence]) -> float:
    """The probability below which dropping an argument gives the best F1."""
    return max(
        _THRESHOLDS, key=lambda threshold: f1(gold, [_above_threshold(sentence, threshold) for sentence in system])
    )
