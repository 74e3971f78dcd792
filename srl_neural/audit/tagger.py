"""A cross-validated tagger: it predicts each token's tag with models trained on the other sentences.

A logistic regression proposes a few candidate tags. A small network reranks them by how often each occurs in the
token's contexts elsewhere. All randomness comes from one numpy generator, so torch's own is left alone.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding_bag, linear

from srl_neural.audit.arrays import Codes, Reals
from srl_neural.audit.corpus import Corpus
from srl_neural.audit.features import CandidateFeatures, Features, extract_features

_CANDIDATES = 4
_KNOWN_TAG_BONUS = 20  # a factor on the probability of a tag that the word has elsewhere, when choosing candidates
_LINEAR_FOLDS, _LINEAR_BATCH, _LINEAR_RATE = 5, 512, 0.1
_MIN_LOSS = 0.05  # rows with a lower loss are left out of an update: they would cost most of its time
_RERANKER_FOLDS, _RERANKER_BATCH, _RERANKER_RATE = 3, 256, 0.004
_RERANKER_EPOCHS, _HIDDEN = 4, 64
_RERANKER_MIN_ROWS = 5000  # with fewer, the logistic regression decides alone
_RERANKER_MAX_EXAMPLES = 500_000  # in one fold; the network is small and has converged by then
_FLOOR = 1e-7

Logits = Callable[[Codes], Tensor]
"""A trained model: from rows to their logits [row, class]."""


class Predictions(NamedTuple):
    """Held-out predictions. A frequent word that has only one tag gets that tag with probability 1."""

    annotated: Reals  # [token]: the probability of the tag in the corpus
    candidates: Codes  # [token, candidate]
    probabilities: Reals  # [token, candidate]
    reliability: Reals  # [token]: from 0 to 1, how much a disagreement with the corpus should count

    def probability(self, token: int, tag: int) -> float:
        """A tag that is no candidate gets the probability of the last candidate, as an upper bound."""
        row = self.probabilities[token]
        return float(row[self.candidates[token] == tag].max(initial=row.min()))


def _batches(rows: Codes, size: int) -> Iterator[Codes]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def _held_out(
    train: Callable[[Codes], Logits], sentence: Codes, folds: int, classes: int, rng: np.random.Generator
) -> Reals:
    """Probabilities [row, class], each from a model that was trained on the sentences of the other folds."""
    fold = (rng.permutation(int(sentence.max()) + 1) % folds)[sentence]
    probabilities = np.empty((len(sentence), classes), np.float32)
    for number in np.unique(fold):
        with torch.enable_grad():
            logits = train(np.flatnonzero(fold != number))
        with torch.no_grad():
            for batch in _batches(np.flatnonzero(fold == number), _LINEAR_BATCH):
                probabilities[batch] = logits(batch).softmax(1).numpy()
        del logits  # frees the weights before the next fold makes its own
    return probabilities


def _train_linear(features: Features, rng: np.random.Generator, rows: Codes) -> Logits:
    """A logistic regression over all tags, trained for one epoch."""
    codes = np.concatenate([features.contexts, features.nearest], 1, dtype=np.int32)  # [row, template]
    sizes = codes.max(0) + 1
    codes += np.cumsum(sizes) - sizes  # each template gets its own range of the weights
    weights = torch.zeros(int(sizes.sum()), features.tag_count, requires_grad=True)

    def logits(batch: Codes) -> Tensor:
        return embedding_bag(torch.from_numpy(codes[batch]), weights, mode="sum", sparse=True)

    def losses(batch: Codes) -> Tensor:
        return cross_entropy(logits(batch), torch.from_numpy(features.tags[batch]), reduction="none")

    optimiser = torch.optim.Adagrad([weights], lr=_LINEAR_RATE, initial_accumulator_value=0.1)
    # Adagrad warns about its own sparse tensors unless their checks are turned on or off by name.
    with torch.sparse.check_sparse_tensor_invariants(enable=False):
        for batch in _batches(rng.permutation(rows), min(_LINEAR_BATCH, len(rows) // 100 + 1)):
            if len(hard := batch[losses(batch).detach().numpy() > _MIN_LOSS]):
                losses(hard).sum().backward()
                optimiser.step()
                optimiser.zero_grad()
    return logits


def _train_reranker(features: CandidateFeatures, rng: np.random.Generator, rows: Codes) -> Logits:
    """One hidden layer, whose output is added to the logistic regression's log probability of each candidate."""
    width = len(features.mean)
    hidden = torch.from_numpy(rng.standard_normal((_HIDDEN, width), np.float32) / width**0.5).requires_grad_()
    bias, output = torch.zeros(_HIDDEN, requires_grad=True), torch.zeros(_HIDDEN, requires_grad=True)

    def logits(batch: Codes) -> Tensor:
        inputs = torch.from_numpy(features.inputs(batch))  # [row, candidate, input]
        return linear(inputs, hidden, bias).relu() @ output + torch.from_numpy(features.probabilities[batch]).log()

    correct = features.candidates == features.features.tags[:, None]  # [row, candidate]
    rows = rows[correct[rows].any(1)]
    examples = np.concatenate([rng.permutation(rows) for _ in range(_RERANKER_EPOCHS)])[:_RERANKER_MAX_EXAMPLES]
    batches = list(_batches(examples, _RERANKER_BATCH))
    optimiser = torch.optim.Adam([hidden, bias, output], lr=_RERANKER_RATE, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(batches))
    for batch in batches:
        cross_entropy(logits(batch), torch.from_numpy(correct[batch].argmax(1))).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return logits


def _candidates(features: Features, probabilities: Reals) -> Codes:
    """The likeliest tags [row, candidate], preferring those that the word has elsewhere."""
    words = features.contexts[:, 0]
    counts = np.zeros((words.max() + 1, features.tag_count), np.int32)
    np.add.at(counts, (words, features.tags), words > 0)
    candidates = []
    for rows in _batches(np.arange(len(words)), 1 << 14):
        known = counts[words[rows]] > (features.tags[rows, None] == np.arange(features.tag_count))
        order = np.argsort(-probabilities[rows] * np.where(known, _KNOWN_TAG_BONUS, 1), 1)
        candidates.append(order[:, :_CANDIDATES].copy())
    return np.concatenate(candidates)


def _predict(features: Features, rng: np.random.Generator) -> tuple[Reals, Codes, Reals]:
    """For each row, the probability of its annotated tag, its candidates and their probabilities."""
    train = partial(_train_linear, features, rng)
    probabilities = _held_out(train, features.sentence, _LINEAR_FOLDS, features.tag_count, rng)  # [row, tag]
    annotated = probabilities[np.arange(len(probabilities)), features.tags]
    candidates = _candidates(features, probabilities)
    probabilities = np.take_along_axis(probabilities, candidates, 1) + _FLOOR  # [row, candidate]
    if len(candidates) >= _RERANKER_MIN_ROWS:
        rerank = partial(_train_reranker, CandidateFeatures(features, candidates, probabilities), rng)
        shares = _held_out(rerank, features.sentence, _RERANKER_FOLDS, candidates.shape[1], rng)
        probabilities = shares * probabilities.sum(1, keepdims=True)
    row, column = np.nonzero(candidates == features.tags[:, None])
    annotated[row] = probabilities[row, column]
    return np.maximum(annotated, _FLOOR), candidates, np.maximum(probabilities, _FLOOR)


def _reliability(corpus: Corpus) -> Reals:
    """Low for a rare word, or a tag that is rare for its word: held out, the tagger misses it even if it is right."""
    counts = corpus.tag_counts()
    with_tag, with_word = counts[corpus.words, corpus.tags] - 1, counts.sum(1)[corpus.words] - 1
    reliability: Reals = ((with_tag + 0.3) / (with_tag + 3)) ** 1.5 * (with_word + 1) / (with_word + 5)
    return reliability


def cross_validate(corpus: Corpus, seed: int = 0) -> Predictions:
    """Exact copies of a sentence count once. Otherwise the tagger would learn each copy's errors from the others."""
    distinct, places = corpus.without_copies()
    candidates = np.repeat(distinct.tags[:, None], min(_CANDIDATES, len(corpus.tag_names)), 1)
    annotated, probabilities = np.ones(len(distinct)), np.ones(candidates.shape)
    features = extract_features(distinct)
    if len(rows := features.tokens):
        annotated[rows], candidates[rows], probabilities[rows] = _predict(features, np.random.default_rng(seed))
    return Predictions(annotated[places], candidates[places], probabilities[places], _reliability(distinct)[places])
