"""Where the treebank knows better than the teacher. A pretrained encoder is slow to learn which pairs are words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from srl_neural.training.recipes.text.examples import Example


def _pairs(example: Example) -> Iterator[tuple[str, str, bool]]:
    """Each token but the first, after the token before it, and whether it starts a word."""
    firsts = set(example.firsts.tolist())
    return ((left, right, at in firsts) for at, (left, right) in enumerate(pairwise(example.tokens), 1))


def ignore_contradicted_edges(taught: Iterable[Example], gold: Sequence[Example]) -> None:
    """Give no weight to the teacher's word edges in pairs of syllables that `gold` always cuts the other way."""
    seen = {pair for example in gold for pair in _pairs(example)}
    wrong = {(left, right, not apart) for left, right, apart in seen} - seen
    for example in taught:
        example.start_weights[1:][[pair in wrong for pair in _pairs(example)]] = 0
