"""Fit the splitter's word weights, and then its networks on sentences that those weights have not seen."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray
from torch import nn

from srl_neural.core.files import replacing
from srl_neural.core.normalise import bare_letters
from srl_neural.core.splitting.classifier import LEFT, SCALE, SLOTS, VALUES, slots
from srl_neural.core.splitting.shapes import shape
from srl_neural.training.splitter.documents import Documents, Example
from srl_neural.training.splitter.sentences import PLAIN

Kinds = Mapping[str, Sequence[str]]

_EPOCHS = 6
_REPEATS = 3  # of the sentences that are not plain text, which are few and more like what users bring
_NEGATIVES = 0.25  # the share of the places inside sentences that an epoch uses
_UNACCENTED = 0.15
_RATE = 0.15
_BATCH = 4096
_HIDDEN = {"line": 64, "stop": 32, "space": 8}


class _Keys:
    """The keys of all the sentences' words in one array, with and without accents."""

    def __init__(self, kinds: Kinds) -> None:
        ids: dict[str, int] = {}
        rows = [[ids.setdefault(word, len(ids)) for word in text.split()] for text in chain(*kinds.values())]
        table = np.array([(shape(word).key, shape(bare_letters(word)).key) for word in ids])
        words = np.fromiter(chain.from_iterable(rows), np.int64)
        self.keys = table[words]  # (words, 2)
        self.capitals = np.array([shape(word).capital for word in ids])[words]
        self.lengths = np.array(list(map(len, rows)))
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.repeats = np.repeat([1 if kind == PLAIN else _REPEATS for kind in kinds], list(map(len, kinds.values())))

    def epoch(
        self, chosen: NDArray[np.bool_], capitals: bool, rng: np.random.Generator
    ) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        """Batches of slots (11, batch) and labels, from the `chosen` sentences in a new order.

        With `capitals`, only of the places before a capital.
        """
        order = rng.permutation(np.repeat(np.arange(len(chosen)), self.repeats * chosen))
        for part in np.array_split(order, len(order) // 20_000 + 1):
            lengths = self.lengths[part]
            owner = np.repeat(np.arange(len(part)), lengths)
            position = np.arange(len(owner)) - (np.cumsum(lengths) - lengths)[owner]
            unaccented = (rng.random(len(part) // 8 + 1) < _UNACCENTED).astype(int)[owner // 8]
            rows = self.starts[part][owner] + position
            keys = self.keys[rows, unaccented]
            places = np.flatnonzero(
                self.capitals[rows] if capitals else (position == 0) | (rng.random(len(rows)) < _NEGATIVES)
            )
            places = rng.permutation(places[(places >= 3) & (places < len(owner) - 3)])
            window = places + np.arange(-3, 3)[:, None]  # (6, places)
            # A line may end with its sentence, and then the words beyond it are not seen.
            near = owner[np.repeat(window[2:4], 3, 0)]
            seen = (owner[window] == near) | (rng.random(len(places)) < 0.5)
            features, labels = np.stack(slots(*keys[window] * seen)), position[places] == 0
            for start in range(0, len(places), _BATCH):
                yield features[:, start : start + _BATCH], labels[start : start + _BATCH]


def _fit_linear(keys: _Keys, chosen: NDArray[np.bool_], capitals: bool, seed: int) -> NDArray[np.int8]:
    """Logistic regression by AdaGrad. Dropping features at random keeps rare pairs from explaining everything."""
    rng = np.random.default_rng(seed)
    weights, squares = np.zeros(SLOTS, np.float32), np.full(SLOTS, 0.1, np.float32)
    for _ in range(_EPOCHS):
        for features, labels in keys.epoch(chosen, capitals, rng):
            kept = rng.random(features.shape, np.float32) > 0.15
            errors = 0.5 + 0.5 * np.tanh(((weights[features] * kept).sum(0) - 1) / 2) - labels
            used, gradients = features[kept], np.broadcast_to(errors, features.shape)[kept]
            np.add.at(squares, used, gradients**2)
            np.subtract.at(weights, used, _RATE * gradients / np.sqrt(squares[used]))
    return np.clip(np.rint(weights * SCALE), -127, 127).astype(np.int8)


def _fit_words(keys: _Keys, chosen: NDArray[np.bool_], seed: int) -> NDArray[np.int8]:
    return np.stack([_fit_linear(keys, chosen, capitals, seed) for capitals in (False, True)])


def _fit_network(
    examples: Sequence[Example], words: NDArray[np.int8], hidden: int
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The embeddings and the output layer that `Classifier` runs."""
    values = torch.tensor(np.array([doubt.features for doubt, _ in examples]))
    rows = values + VALUES * torch.arange(values.shape[1])
    keys = np.array([doubt.keys for doubt, _ in examples]).T
    uncased, capital = words[:, np.stack(slots(*keys))] / SCALE  # (11, examples) each
    capital *= np.array([doubt.capital for doubt, _ in examples])
    sums = [np.ones(len(examples)), uncased[:LEFT].sum(0), uncased[LEFT:].sum(0), capital.sum(0)]
    scores = torch.tensor(np.stack(sums, 1), dtype=torch.float32)
    labels = torch.tensor([ends for _, ends in examples], dtype=torch.float32)
    embeddings = nn.Parameter(0.05 * torch.randn(VALUES * values.shape[1], hidden))
    output = nn.Parameter(0.05 * torch.randn(hidden, len(sums)))
    batches = [batch for _ in range(5) for batch in torch.randperm(len(rows)).split(1024)]
    optimiser = torch.optim.AdamW([embeddings, output], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, max(len(batches), 20), pct_start=0.1)
    for batch in batches:
        weights = nn.functional.embedding_bag(rows[batch], embeddings, mode="sum").abs() @ output
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits((weights * scores[batch]).sum(1), labels[batch]).backward()
        optimiser.step()
        schedule.step()
    return embeddings.detach().numpy(), output.detach().numpy()


def train_splitter(
    kinds: Kinds, output: Path, *, documents: int = 120_000, seed: int = 1, report: Callable[[str], object] = print
) -> None:
    """Write the classifier's weights to `output`."""
    rng, keys = random.Random(seed), _Keys(kinds)
    aside = {kind: [rng.random() < (0.03 if kind == PLAIN else 0.25) for _ in own] for kind, own in kinds.items()}
    is_aside = np.fromiter(chain(*aside.values()), bool)
    report(f"Fitting the words of {len(is_aside):,} sentences")
    words = _fit_words(keys, ~is_aside, seed)
    unseen = {kind: [text for text, put in zip(kinds[kind], aside[kind], strict=True) if put] for kind in kinds}
    made = Documents(unseen, rng)
    arrays: dict[str, NDArray[Any]] = {}
    with torch.random.fork_rng([]):
        torch.manual_seed(seed)
        for kind, make, share in (("line", made.lines, 1), ("stop", made.stops, 0.5), ("space", made.transcript, 0.01)):
            examples = [example for _ in range(int(documents * share) + 1) for example in make()]
            report(f"Fitting the {kind} network on {len(examples):,} places")
            arrays[f"{kind}.embeddings"], arrays[f"{kind}.output"] = _fit_network(examples, words, _HIDDEN[kind])
    arrays["words"] = _fit_words(keys, np.ones_like(is_aside), seed)
    with replacing(output) as scratch:
        scratch.write_bytes(safetensors.numpy.save(arrays))
