"""A semi-Markov CRF (Sarawagi and Cohen 2004) that finds labelled spans. Using one needs only numpy.

Malayalam marks a phrase's role on its last word, so a span's label is scored there. Its first word, its other words
and the span as a whole each add a score that no label changes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srl_neural.models.linear.classifier import Floats

Ints = NDArray[np.integer[Any]]
# A word has a score for each label, then these that labels share: for being a span's last word, with any label, with a
# subject's, or with the one that the rules propose; for being its first word; for being any word after the first.
SHARED = 5
LAST, SUBJECT, PROPOSED, FIRST, INSIDE = range(-SHARED, 0)
HASH_BITS = 22  # a feature is a number below 2 ** HASH_BITS


class Lattice(NamedTuple):
    """Sequences of words laid end to end, each with one spare row after it, and the spans that may be chosen."""

    position: Ints  # (rows,) within its sequence
    first: Ints  # (spans,) a span's first row
    last: Ints  # (spans,) its last row, inclusive
    word_features: Ints  # (word templates, rows)
    span_features: Ints  # (span templates, spans)
    proposed: Ints  # (rows,) the label that the rules give to a phrase that ends here, or -1
    proposed_span: NDArray[np.bool_]  # (spans,) whether the rules chose these edges
    subjects: list[int]  # the labels that a subject can have


class Marginals(NamedTuple):
    spans: Floats  # (spans,) the probability that a span is chosen
    labels: Floats  # (rows, labels) the probability of each label, given that a span ends here
    log_partition: float  # summed over the sequences


class Choice(NamedTuple):
    first: int
    last: int
    label: str
    probability: float


def _path_sums(size: int, source: Ints, target: Ints, scores: Floats, step: Ints) -> Floats:
    """The log of the summed scores of all paths to each node. Edges are taken in the order of their `step`."""
    sums = np.zeros(size)
    sums[target] = -np.inf
    order = np.argsort(step, kind="stable")
    for edges in np.split(order, np.flatnonzero(np.diff(step[order])) + 1):
        np.logaddexp.at(sums, target[edges], sums[source[edges]] + scores[edges])
    return sums


def potentials(lattice: Lattice, word_scores: Floats, span_scores: Floats) -> tuple[Floats, Floats]:
    """The score of each label at each last word, (rows, labels), and of each span whatever its label, (spans,).

    The constants favour the rules, so weights are corrections to them, and a rule holds where training says little.
    """
    labels = word_scores[:, :LAST] + word_scores[:, LAST, None]
    labels[:, lattice.subjects] += word_scores[:, SUBJECT, None]
    rows = np.flatnonzero(lattice.proposed >= 0)
    labels[rows, lattice.proposed[rows]] += word_scores[rows, PROPOSED] + 3
    inside = np.cumsum(word_scores[:, INSIDE], dtype=np.float64)
    edges = word_scores[lattice.first, FIRST] + inside[lattice.last] - inside[lattice.first]
    return labels, span_scores + edges + lattice.proposed_span - 3.5


def marginals(lattice: Lattice, label_scores: Floats, span_scores: Floats) -> Marginals:
    """Forward-backward over the gaps between words. A word outside every span scores 0."""
    position, first, last = lattice[:3]
    peak = label_scores.max(axis=1, keepdims=True)
    powers = np.exp(label_scores - peak)
    mass = powers.sum(axis=1, keepdims=True)
    totals = span_scores + (peak + np.log(mass))[last, 0]

    words = np.flatnonzero(position[1:] > 0)  # every row but the spare ones
    source, target = np.concatenate([first, words]), np.concatenate([last, words]) + 1
    scores = np.concatenate([totals, np.zeros(len(words))])
    forward = _path_sums(len(position), source, target, scores, position[target])
    backward = _path_sums(len(position), target, source, scores, -position[source])
    spans = np.exp(forward[first] + totals + backward[last + 1] - backward[first - position[first]])
    return Marginals(spans, powers / mass, float(backward[position == 0].sum()))


@dataclass
class Weights:
    """A row of weights for each feature that training kept."""

    features: Ints  # (features,)
    values: Floats  # (features, columns)
    _rows: Ints = field(init=False, repr=False)
    _padded: Floats = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._rows = np.zeros(2**HASH_BITS, np.min_scalar_type(len(self.features)))  # row 0 is for unknown features
        self._rows[self.features] = np.arange(1, len(self.features) + 1)
        self._padded = np.pad(self.values.astype(np.float32), ((1, 0), (0, 0)))

    def scores(self, features: Ints) -> Floats:
        """(templates, items) features into (items, columns) scores."""
        total = np.zeros((features.shape[1], self.values.shape[1]), np.float32)
        for rows in self._rows.take(features):
            total += self._padded.take(rows, axis=0)
        return total


@dataclass(frozen=True)
class SpanCrf:
    labels: list[str]
    words: Weights  # a column for each label, then the shared ones
    spans: Weights  # one column

    def candidates(self, lattice: Lattice, threshold: float) -> list[Choice]:
        """The likely labelled spans, the likeliest first.

        The `threshold` is on a label's ending at a word, so doubt about where a phrase starts does not lose the phrase.
        """
        scores = self.words.scores(lattice.word_features), self.spans.scores(lattice.span_features)[:, 0]
        found = marginals(lattice, *potentials(lattice, *scores))
        ends = np.bincount(lattice.last, found.spans, len(found.labels))[:, None] * found.labels  # (rows, labels)
        likely = np.flatnonzero(found.spans > threshold / 2)
        joint = found.spans[likely, None] * found.labels[lattice.last[likely]]  # (likely spans, labels)
        spans, labels = np.nonzero((ends[lattice.last[likely]] > threshold) & (joint > threshold / 2))
        columns = lattice.first[likely[spans]], lattice.last[likely[spans]], labels, joint[spans, labels]
        choices = zip(*(column.tolist() for column in columns), strict=True)
        return sorted((Choice(a, b, self.labels[label], p) for a, b, label, p in choices), key=lambda c: -c.probability)

    def pack(self, name: str) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """Settings and arrays to merge into a checkpoint's."""
        arrays: dict[str, NDArray[Any]] = {}
        for part, weights in (("words", self.words), ("spans", self.spans)):
            arrays |= {f"{name}.{part}.features": weights.features, f"{name}.{part}.values": weights.values}
        return {name: self.labels}, arrays

    @classmethod
    def unpack(cls, name: str, settings: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> Self:
        words, spans = (
            Weights(arrays[f"{name}.{part}.features"], arrays[f"{name}.{part}.values"]) for part in ("words", "spans")
        )
        return cls(settings[name], words, spans)
