"""Fitting a semi-Markov CRF by maximum likelihood, with SciPy's L-BFGS."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from srl_neural.malayalam.span_crf import (
    FIRST,
    INSIDE,
    LAST,
    PROPOSED,
    SHARED,
    SUBJECT,
    Ints,
    Lattice,
    SpanCrf,
    Weights,
    marginals,
    potentials,
)
from srl_neural.models.linear.classifier import Floats

GoldSpan = tuple[int, int, str]
"""The first row, the last row (inclusive) and the label."""

_FREQUENT = 200  # a rarer feature gets weights only for the labels that it was seen with
_MOST_STEPS = 60
_SMALLEST_WEIGHT = 0.03  # dropping features with none larger cuts the model to a third, at no cost in F1


def _design_matrix(features: Ints, kept: Ints) -> Any:
    """A sparse (items, kept features) matrix of ones."""
    from scipy.sparse import csr_matrix

    items, templates = np.nonzero(np.isin(features.T, kept))
    columns = np.searchsorted(kept, features[templates, items])
    return csr_matrix((np.ones(len(items), np.float32), (items, columns)), shape=(features.shape[1], len(kept)))


def _frequent(features: Ints, fewest: int) -> Ints:
    found, counts = np.unique(features, return_counts=True)
    return np.asarray(found[counts >= fewest])


def _word_counts(lattice: Lattice, spans: Floats, labels: Floats) -> Floats:
    """How often each word's scores are used, (rows, labels + SHARED), if spans and labels have these probabilities."""
    starts, ends = (np.bincount(edge, spans, len(labels)) for edge in (lattice.first, lattice.last))
    counts = np.zeros((len(labels), labels.shape[1] + SHARED), np.float32)
    counts[:, :LAST], counts[:, LAST], counts[:, FIRST] = labels * ends[:, None], ends, starts
    counts[:, SUBJECT] = counts[:, lattice.subjects].sum(axis=1)
    rows = np.flatnonzero(lattice.proposed >= 0)
    counts[rows, PROPOSED] = counts[rows, lattice.proposed[rows]]
    counts[1:, INSIDE] = np.cumsum(starts - ends)[:-1]
    return counts


def _pruned(features: Ints, weights: Floats) -> Weights:
    kept = np.abs(weights).max(axis=1) > _SMALLEST_WEIGHT
    return Weights(features[kept], weights[kept].astype(np.float16))


def _targets(lattice: Lattice, labels: Sequence[str], gold: Sequence[GoldSpan]) -> tuple[Floats, Floats]:
    """Ones for the true spans, (spans,), and for their labels, (rows, labels)."""
    index = {edges: span for span, edges in enumerate(zip(lattice.first.tolist(), lattice.last.tolist(), strict=True))}
    spans, ends, end = np.zeros(len(index)), np.zeros((len(lattice.position), len(labels))), -1
    for first, last, label in sorted(gold):
        if first > end and (first, last) in index:
            spans[index[first, last]] = ends[last, labels.index(label)] = 1
            end = last
    if lost := len(gold) - int(spans.sum()):
        warnings.warn(
            f"{lost:,} of {len(gold):,} spans cannot be learned: they share a word with another of their frame, "
            "are too long or too far from their predicate, or are only punctuation",
            stacklevel=1,
        )
    return spans, ends


def fit_span_crf(lattice: Lattice, labels: Sequence[str], gold: Sequence[GoldSpan], c: float) -> SpanCrf:
    """`c` is the variance of the weights' Gaussian prior: a lower one keeps closer to the rules."""
    from scipy.optimize import minimize

    gold_spans, gold_labels = _targets(lattice, labels, gold)
    gold_words = _word_counts(lattice, gold_spans, gold_labels)

    word_features = np.union1d(_frequent(lattice.word_features, 2), lattice.word_features[:, gold_labels.any(axis=1)])
    span_features = np.union1d(_frequent(lattice.span_features, 5), lattice.span_features[:, gold_spans > 0])
    words = _design_matrix(lattice.word_features, word_features)
    spans = _design_matrix(lattice.span_features, span_features)
    free = (words.T @ gold_words > 0) | (words.getnnz(axis=0) >= _FREQUENT)[:, None]  # (features, labels + SHARED)
    free[:, LAST:] = True
    places = np.flatnonzero(free)
    # Frequent features move the loss most. Shrinking their steps lets L-BFGS converge several times sooner.
    counts = np.concatenate([words.getnnz(axis=0)[places // free.shape[1]], spans.getnnz(axis=0) / 5])
    scale = (1 + counts / 30) ** -0.4

    def unflatten(weights: Floats) -> tuple[Floats, Floats]:
        table = np.zeros(free.shape, np.float32)
        table.put(places, weights[: len(places)])
        return table, weights[len(places) :].astype(np.float32)

    def loss(point: Floats) -> tuple[float, Floats]:
        weights = point * scale
        word_weights, span_weights = unflatten(weights)
        label_scores, span_scores = potentials(lattice, words @ word_weights, spans @ span_weights)
        found = marginals(lattice, label_scores, span_scores)
        true = span_scores @ gold_spans + np.vdot(label_scores, gold_labels)
        word_gradient = words.T @ (_word_counts(lattice, found.spans, found.labels) - gold_words)
        span_gradient = spans.T @ (found.spans - gold_spans).astype(np.float32)
        gradient = np.concatenate([word_gradient.take(places), span_gradient]) + weights / c
        return float(found.log_partition - true + weights @ weights / (2 * c)), gradient * scale

    options = {"maxiter": _MOST_STEPS, "maxcor": 5, "ftol": 3e-4}
    best = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options)
    word_weights, span_weights = unflatten(best.x * scale)
    return SpanCrf(list(labels), _pruned(word_features, word_weights), _pruned(span_features, span_weights[:, None]))
