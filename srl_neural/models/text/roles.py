"""The second half of labelling text: tag the words around each predicate with roles."""

from collections.abc import Iterator, Sequence

import numpy as np
from torch import Tensor

from srl_neural.models.nn.batching import by_length
from srl_neural.models.nn.crf import decode
from srl_neural.models.nn.devices import batch_budget
from srl_neural.models.nn.tagger import REACH
from srl_neural.models.text.network import TextNetwork, Windows
from srl_neural.models.text.segmentation import Segmentation

Owner = tuple[int, int]
"""A predicate: the place of its sentence in a segmentation, and its own among that sentence's frames."""

Found = tuple[Owner, int, int, int, float]
"""An argument: its predicate, its role, its first and last (exclusive) word, and its probability."""

_WIDE_REACH = 5 * REACH
_EDGE = 3  # words; a phrase that a window cuts may seem to end at a comma just before the cut


def owners(segmentation: Segmentation, sentences: Sequence[int]) -> list[Owner]:
    """The predicates of these sentences that cover a word."""
    return [(i, k) for i in sentences for k, (first, last) in enumerate(segmentation.predicates[i]) if first < last]


def role_scores(
    network: TextNetwork, segmentation: Segmentation, predicates: Sequence[Owner], reach: int = REACH
) -> Iterator[tuple[list[Owner], Windows, Tensor]]:
    """Batches of predicates, with their windows and their scores (predicates, words, tags)."""
    if not predicates:
        return
    spans = np.array([segmentation.predicates[i][k] for i, k in predicates]).T
    first, last = spans + segmentation.word_starts[[i for i, _ in predicates]]
    windows = Windows.around(first, last, segmentation.word_starts, reach)
    for rows in by_length((windows.high - windows.low).tolist(), batch_budget(network.device)):
        part = windows.take(rows)
        yield [predicates[row] for row in rows], part, network.tagger(*network.units(segmentation.word_vectors, part))


def find_arguments(
    network: TextNetwork, segmentation: Segmentation, predicates: Sequence[Owner], reach: int = REACH
) -> list[Found]:
    """A predicate with an argument that its window cuts is tagged again in a wider one.

    An argument that even this cuts runs on to the edge of its sentence.
    """
    found: list[Found] = []
    cut: set[Owner] = set()
    for batch, windows, scores in role_scores(network, segmentation, predicates, reach):
        rows, roles, firsts, lasts, probabilities = decode(scores)
        sentences = np.array([i for i, _ in batch])[rows]
        start, end = segmentation.word_starts[sentences], segmentation.word_starts[sentences + 1]
        low, high = windows.low[rows], windows.high[rows]
        first, last = low + np.array(firsts, np.int64), low + np.array(lasts, np.int64)
        cut_left, cut_right = (low > start) & (first < low + _EDGE), (high < end) & (last > high - _EDGE)
        own = [batch[row] for row in rows]
        cut.update(own[at] for at in np.flatnonzero(cut_left | cut_right))
        first, last = np.where(cut_left & (first == low), start, first), np.where(cut_right & (last == high), end, last)
        found += zip(own, roles, (first - start).tolist(), (last - start).tolist(), probabilities, strict=True)
    if cut and reach < _WIDE_REACH:
        found = [item for item in found if item[0] not in cut]
        found += find_arguments(network, segmentation, sorted(cut), _WIDE_REACH)
    return found
