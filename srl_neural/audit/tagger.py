"""A cross-validated tagger, which judges each token by what the rest of the corpus teaches.

A linear model proposes a few tags for each token. A small network then weighs them by how often each has
the token's contexts elsewhere. Neither is trained on the sentence that it judges.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from srl_neural.audit.arrays import Codes, Reals
from srl_neural.audit.contexts import Contexts, describe
from srl_neural.audit.corpus import Corpus
from srl_neural.models.linear.classifier import softmax

_CANDIDATES = 4
_HIDDEN = 64
_BATCH = 256
_LINEAR_FOLDS, _LINEAR_EPOCHS, _LINEAR_RATE = 5, 3, 0.1
_NETWORK_FOLDS, _NETWORK_EPOCHS, _NETWORK_RATE = 3, 4, 0.004
_NETWORK_NEEDS = 5000  # tokens; with fewer, the linear model decides alone
_MOST_EXAMPLES = 500_000  # for each fold of the network, which has learned its few weights by then
_FLOOR = 1e-7


class Opinion(NamedTuple):
    """By token. A word that is frequent and has one tag gets that tag with probability 1."""

    own: Reals  # the probability of the tag in the corpus
    tags: Codes  # [token, candidate]
    probabilities: Reals  # [token, candidate]
    trust: Reals  # from 0 to 1: how much the tagger's surprise is worth


def _folds(sentence: Codes, count: int, random: np.random.Generator) -> Iterator[tuple[Codes, Codes]]:
    fold = (random.permutation(int(sentence.max()) + 1) % count)[sentence]
    for number in range(count):
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)


def _batches(rows: Codes, size: int) -> Iterator[Codes]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def _epochs(rows: Codes, count: int, random: np.random.Generator) -> Codes:
    return np.concatenate([random.permutation(rows) for _ in range(count)])


def _linear(contexts: Contexts, random: np.random.Generator) -> Reals:
    """Held-out probabilities [token, tag] of a logistic regression, trained by Adagrad."""
    features = np.concatenate([contexts.shared, contexts.nearest], 1, dtype=np.int32)
    sizes = features.max(0) + 1
    features += np.cumsum(sizes) - sizes
    tag_count = contexts.tag_count
    held_out = np.empty((len(features), tag_count), np.float32)
    for train, test in _folds(contexts.sentence, _LINEAR_FOLDS, random):
        weights = np.zeros((sizes.sum(), tag_count), np.float32)
        squares = np.full(sizes.sum(), 0.1, np.float32)
        for batch in _batches(_epochs(train, _LINEAR_EPOCHS, random), min(2 * _BATCH, len(train) // 100 + 1)):
            active = features[batch].astype(np.int64)
            errors = softmax(weights.take(active.T, 0).sum(0))
            errors[np.arange(len(batch)), contexts.tags[batch]] -= 1
            row, tag = np.nonzero(np.abs(errors) > 0.01)  # most are near 0, and updating those is most of the cost
            error, active = errors[row, tag, None], active[row]
            np.add.at(squares, active.ravel(), np.repeat(error**2, active.shape[1]))
            steps = -_LINEAR_RATE * error / np.sqrt(squares[active])
            np.add.at(weights.ravel(), (active * tag_count + tag[:, None]).ravel(), steps.ravel())
        for batch in _batches(test, _BATCH):
            held_out[batch] = softmax(weights.take(features[batch].T, 0).sum(0))
    return held_out


def _other_uses(codes: Codes, contexts: Contexts, tags: Codes) -> tuple[Codes, Codes]:
    """How many other tokens have a token's context: with each of `tags` [token, tag], and in all [token]."""
    keys = codes.astype(np.int64) * contexts.tag_count
    counts = np.bincount(keys + contexts.tags, minlength=keys.max() + contexts.tag_count)
    shared = codes > 0
    with_tag = counts[keys[:, None] + tags] - (tags == contexts.tags[:, None])
    return with_tag * shared[:, None], (np.bincount(codes)[codes] - 1) * shared


class _Evidence:
    """The network's inputs for each candidate. They are made batch by batch, as all at once would take gigabytes."""

    def __init__(self, contexts: Contexts, candidates: Codes, probabilities: Reals) -> None:
        self.contexts, self.candidates, self.probabilities = contexts, candidates, probabilities
        templates = contexts.shared.shape[1]
        counts = np.empty((templates, *candidates.shape), np.uint16)
        totals = np.empty((templates, len(candidates)), np.uint16)
        for number, codes in enumerate(contexts.shared.T):
            with_tag, total = _other_uses(codes, contexts, candidates)
            scale = total // 2**16 + 1
            counts[number], totals[number] = with_tag // scale[:, None], total // scale
        self.counts, self.totals = counts.transpose(1, 2, 0).copy(), totals.T.copy()
        self.mean: Reals | float = 0.0
        self.mean = self.of(np.arange(0, len(candidates), len(candidates) // 2000 + 1)).mean(0)

    def of(self, rows: Codes) -> Reals:
        """[row * candidate, input]"""
        counts, totals = self.counts[rows].astype(np.float32), self.totals[rows, None].astype(np.float32)
        tags, linear = self.candidates[rows, :, None], self.probabilities[rows, :, None]
        nearest, tag_count = self.contexts.nearest[rows, None], self.contexts.tag_count
        parts = [np.log(counts + 1) / 3, np.log(totals - counts + 1) / 3, counts / (totals + 1)]
        parts += [np.log(linear) / 4, linear]
        flags = [nearest == tags, nearest == tags + tag_count, tags == np.arange(tag_count)]
        inputs: Reals = np.concatenate([*parts, *flags], 2, dtype=np.float32).reshape(tags.size, -1)
        inputs -= self.mean
        return inputs


def _train_network(evidence: _Evidence, rows: Codes, random: np.random.Generator) -> list[Reals]:
    """One hidden layer, whose output is added to the linear model's log probability. Trained by Adam."""
    width = evidence.of(rows[:1]).shape[1]
    first = random.standard_normal((width, _HIDDEN), np.float32) / width**0.5
    weights: list[Reals] = [first, np.zeros(_HIDDEN, np.float32), np.zeros(_HIDDEN, np.float32)]
    means, squares = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
    for step, batch in enumerate(_batches(rows, _BATCH)):
        inputs, hidden, shares = _run_network(weights, evidence, batch)
        errors = (shares - (evidence.candidates[batch] == evidence.contexts.tags[batch, None])).ravel() / _BATCH
        back = errors[:, None] * weights[2] * (hidden > 0)
        rate = _NETWORK_RATE * (1 - step * _BATCH / len(rows))
        gradients = inputs.T @ back, back.sum(0), errors @ hidden
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight -= rate * mean / (np.sqrt(square) + _FLOOR)
    return weights


def _run_network(weights: list[Reals], evidence: _Evidence, rows: Codes) -> tuple[Reals, Reals, Reals]:
    inputs = evidence.of(rows)
    hidden = np.maximum(inputs @ weights[0] + weights[1], 0)
    return inputs, hidden, softmax((hidden @ weights[2]).reshape(len(rows), -1) + np.log(evidence.probabilities[rows]))


def _reweighed(contexts: Contexts, candidates: Codes, probabilities: Reals, random: np.random.Generator) -> Reals:
    evidence = _Evidence(contexts, candidates, probabilities)
    covered = (candidates == contexts.tags[:, None]).any(1)
    result = probabilities.copy()
    for train, test in _folds(contexts.sentence, _NETWORK_FOLDS, random):
        if covered[train].any():
            rows = _epochs(train[covered[train]], _NETWORK_EPOCHS, random)[:_MOST_EXAMPLES]
            weights = _train_network(evidence, rows, random)
            for batch in _batches(test, _BATCH):
                result[batch] = _run_network(weights, evidence, batch)[2] * probabilities[batch].sum(1, keepdims=True)
    return result


def _propose(contexts: Contexts, linear: Reals) -> Codes:
    """The likeliest tags, with a lead for those that the word has elsewhere."""
    words = contexts.shared[:, 0]
    counts = np.zeros((words.max() + 1, contexts.tag_count), np.int32)
    np.add.at(counts, (words, contexts.tags), words > 0)
    proposed = []
    for rows in _batches(np.arange(len(words)), 1 << 14):
        known = counts[words[rows]] > (contexts.tags[rows, None] == np.arange(contexts.tag_count))
        proposed.append(np.argsort(-linear[rows] * np.where(known, 20, 1), 1)[:, :_CANDIDATES].copy())
    return np.concatenate(proposed)


def _trust(corpus: Corpus) -> Reals:
    """Held out, a rare word or a rare use of a word is new to the tagger, whose surprise then says little."""
    counts = corpus.tag_counts()
    same, uses = counts[corpus.words, corpus.tags] - 1, counts.sum(1)[corpus.words] - 1
    trust: Reals = ((same + 0.3) / (same + 3)) ** 1.5 * (uses + 1) / (uses + 5)
    return trust


def _judge(corpus: Corpus, seed: int) -> Opinion:
    width = min(_CANDIDATES, len(corpus.tag_names))
    tags = np.repeat(corpus.tags[:, None], width, 1)
    opinion = Opinion(np.ones(len(corpus)), tags, np.ones(tags.shape), _trust(corpus))
    contexts = describe(corpus)
    if not len(contexts.tokens):
        return opinion
    random = np.random.default_rng(seed)
    linear = _linear(contexts, random)
    candidates = _propose(contexts, linear)
    probabilities = np.take_along_axis(linear, candidates, 1) + _FLOOR
    own = linear[np.arange(len(linear)), contexts.tags]
    del linear
    if len(own) >= _NETWORK_NEEDS:
        probabilities = _reweighed(contexts, candidates, probabilities, random)
    row, column = np.nonzero(candidates == contexts.tags[:, None])
    own[row] = probabilities[row, column]
    opinion.own[contexts.tokens] = np.maximum(own, _FLOOR)
    opinion.tags[contexts.tokens] = candidates
    opinion.probabilities[contexts.tokens] = np.maximum(probabilities, _FLOOR)
    return opinion


def cross_validate(corpus: Corpus, seed: int = 0) -> Opinion:
    """Copies of a sentence count once, or each would vouch for the errors of the others."""
    distinct, places = corpus.without_copies()
    own, tags, probabilities, trust = _judge(distinct, seed)
    return Opinion(own[places], tags[places], probabilities[places], trust[places])
