"""Where to cut a long stretch of words that has no punctuation."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence

from srl_neural.core.splitting.classifier import Classifier, Doubt
from srl_neural.core.splitting.shapes import ABSENT, Shape, shape

MIN_WORDS = 70
"""Syllables with no punctuation, which a chat message seldom has. Before a stop, as in a law, twice as many."""

_SHORTEST, _LONGEST = 4, 50  # syllables in a piece
_THRESHOLD = -0.7  # log odds; below even, since speech has more likely places than certain ones
_UNPUNCTUATED = re.compile(r"(?:[^.,;:!?…]++|(?<=\d)[.,:](?=\d))++")
_WORD = re.compile(r"\S+")


def spaces(shapes: Sequence[Shape]) -> Iterator[Doubt]:
    """The place before each word but the first."""
    keys = [ABSENT.key] * 2 + [word.key for word in shapes] + [ABSENT.key] * 2
    bodies = [word.body for word in (*shapes, ABSENT)]
    return (
        Doubt("space", keys[i : i + 6], shapes[i + 1].capital, tuple(bodies[i : i + 3])) for i in range(len(shapes) - 1)
    )


def _choose(odds: Sequence[float]) -> list[int]:
    """The first word of each piece but the first: the likeliest places, and more where a piece is too long."""
    cuts = [0, len(odds) + 1]
    for place in sorted(range(1, len(odds) + 1), key=lambda place: -odds[place - 1]):
        after = bisect_left(cuts, place)
        low, high = cuts[after - 1], cuts[after]
        if min(place - low, high - place) >= _SHORTEST and (odds[place - 1] > _THRESHOLD or high - low > _LONGEST):
            insort(cuts, place)
    return cuts[1:-1]


def cut_transcripts(text: str, classifier: Classifier) -> list[int]:
    """The offsets at which the unpunctuated stretches of `text` are cut."""
    offsets = []
    for stretch in _UNPUNCTUATED.finditer(text):
        least = MIN_WORDS if stretch.end() == len(text) else 2 * MIN_WORDS
        if len(stretch[0]) > least and len(words := stretch[0].split()) >= least:
            odds = list(map(classifier.log_odds, spaces(list(map(shape, words)))))
            starts = [word.start() for word in _WORD.finditer(text, *stretch.span())]
            offsets += [starts[place] for place in _choose(odds)]
    return offsets
