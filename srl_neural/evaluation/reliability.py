"""Whether scores mean what they say: the share of correct arguments at each level of score."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.scorer import score


class Band(NamedTuple):
    low: float  # scores from here up to the next band's
    mean_score: float
    correct: int
    paired: int  # the arguments of predicates that the gold has, which are those that F1 counts
    arguments: int  # all of them


def with_scores(sentence: Sentence, low: float, high: float = float("inf")) -> Sentence:
    """The sentence with only the arguments that score at least `low` and less than `high`."""
    frames = (
        f._replace(arguments=tuple(a for a in f.arguments if low <= (a.score or 0) < high)) for f in sentence.frames
    )
    return replace(sentence, frames=tuple(frames))


def reliability(gold: Sequence[Sentence], system: Sequence[Sentence], lows: Sequence[float]) -> list[Band]:
    """One band from each of the ascending `lows`, unless no argument falls in it."""
    bands = []
    for low, high in pairwise([*lows, float("inf")]):
        part = [with_scores(sentence, low, high) for sentence in system]
        if scores := [a.score or 0 for sentence in part for frame in sentence.frames for a in frame.arguments]:
            correct, paired, _ = score(gold, part, ignore_punctuation=True).arguments
            bands.append(Band(low, fmean(scores), correct, paired, len(scores)))
    return bands
