"""Embeddings of each unit's features under one or more taggers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PositiveInt
from torch import Tensor, nn

from srl_neural.core.settings import Section
from srl_neural.models.nn.batching import padded
from srl_neural.models.nn.crf import only_outside
from srl_neural.models.nn.layers import LayerSettings
from srl_neural.models.nn.tagger import Tagger
from srl_neural.syntax.chunks import Granularity, Group

_LINEAR_GAIN = 8  # scales the linear CRF, which would learn too slowly at the network's learning rate


class ChunkSettings(Section):
    units: Granularity = "constituents"
    without: tuple[Group, ...] = ()  # groups of features to leave out
    feature_size: PositiveInt = 24
    token_size: PositiveInt = 64  # an encoder's vectors are projected to this
    feature_dropout: float = Field(default=0.15, ge=0, lt=1)
    tagger: LayerSettings = LayerSettings(size=192, layers=1, dropout=0.3)
    members: PositiveInt = 1  # taggers that start from different weights; their scores are averaged
    linear_share: float = Field(default=0.0, ge=0, lt=1)  # the weight of a linear CRF in that average
    unique_core_roles: bool = False


class Encoded(NamedTuple):
    """One predicate's units as numbers."""

    ranges: NDArray[np.int64]  # (units, 2): the words of each
    features: NDArray[np.int64]  # (units, features)
    words: NDArray[np.int64]  # (units, word features): rows of the skip-gram vectors, 0 for unknown
    verb: int  # the unit that is the predicate


class _Inputs(NamedTuple):
    features: Tensor  # (predicates, units, features)
    word_vectors: Tensor  # (predicates, units, word features * dimensions)
    lengths: Tensor  # (predicates,)
    outside: Tensor  # (predicates, units): a mask of the padding and the predicate, which can only be `O`
    edges: Tensor  # (predicates, units, 3): the rows of each unit's first and last token and of its predicate
    bags: tuple[Tensor, Tensor]  # the rows of all its tokens, as `embedding_bag` takes them


class _Member(nn.Module):
    def __init__(self, values: int, other_size: int, encoder_size: int, roles: int, settings: ChunkSettings) -> None:
        super().__init__()
        self.features = nn.Embedding(values, settings.feature_size)
        nn.init.normal_(self.features.weight, std=0.2)
        self.tokens = nn.Linear(encoder_size, settings.token_size) if encoder_size else None
        self.dropout = nn.Dropout(settings.tagger.dropout)
        self.mix = nn.Linear(other_size + 4 * settings.token_size * bool(encoder_size), settings.tagger.size)
        self.tagger = Tagger(settings.tagger.size, roles, settings.tagger)

    def forward(self, features: Tensor, inputs: _Inputs, tokens: Tensor | None) -> Tensor:
        parts = [self.features(features).flatten(2), inputs.word_vectors]
        if self.tokens is not None:
            small = self.tokens(self.dropout(tokens))
            means = nn.functional.embedding_bag(inputs.bags[0], small, inputs.bags[1])
            parts += [nn.functional.embedding(inputs.edges, small).flatten(2), means.view(*features.shape[:2], -1)]
        units = nn.functional.gelu(self.mix(self.tagger.layers.dropout(torch.cat(parts, -1))))
        scores: Tensor = self.tagger(units, inputs.lengths, inputs.outside)
        return scores


class ChunkNetwork(nn.Module):
    word_vectors: Tensor
    token_mean: Tensor
    token_scale: Tensor

    def __init__(
        self,
        sizes: Sequence[int],
        word_vectors: NDArray[np.float32],
        word_features: int,
        encoder_size: int,
        roles: int,
        settings: ChunkSettings,
    ) -> None:
        """`sizes` has the number of values of each feature. The first rows of the table are the features' unknowns."""
        super().__init__()
        self.settings = settings
        self.register_buffer("word_vectors", torch.from_numpy(word_vectors), persistent=False)
        # A few dimensions of a pretrained encoder dwarf the rest, so each is standardised.
        self.register_buffer("token_mean", torch.zeros(encoder_size))
        self.register_buffer("token_scale", torch.ones(encoder_size))
        values = len(sizes) + sum(sizes)
        other_size = len(sizes) * settings.feature_size + word_features * word_vectors.shape[1]
        self.members = nn.ModuleList(
            _Member(values, other_size, encoder_size, roles, settings) for _ in range(settings.members)
        )
        self.linear = nn.Parameter(torch.zeros(values, 1 + 2 * roles)) if settings.linear_share else None

    def _inputs(self, batch: Sequence[Encoded], word_edges: Sequence[NDArray[np.int64]]) -> _Inputs:
        def tensor(array: NDArray[np.generic]) -> Tensor:
            return torch.as_tensor(array, device=self.word_vectors.device)

        lengths, verbs = np.array([(len(item.ranges), item.verb) for item in batch]).T
        steps = np.arange(lengths.max())
        outside = (steps >= lengths[:, None]) | (steps == verbs[:, None])
        edges = rows = offsets = np.zeros(0, np.int64)
        if word_edges:
            spans = padded([own[item.ranges] for item, own in zip(batch, word_edges, strict=True)])
            first, last = spans[..., 0], spans[..., 1]
            verb = np.broadcast_to(first[np.arange(len(batch)), verbs, None], first.shape)
            edges = np.stack([first, np.maximum(last - 1, 0), verb], -1)
            counts = (last - first).ravel()
            offsets = counts.cumsum() - counts
            rows = np.arange(counts.sum()) + np.repeat(first.ravel() - offsets, counts)
        vectors = nn.functional.embedding(tensor(padded([item.words for item in batch])), self.word_vectors).flatten(2)
        features = tensor(padded([item.features for item in batch]))
        return _Inputs(
            features, vectors, tensor(lengths), tensor(outside), tensor(edges), (tensor(rows), tensor(offsets))
        )

    def _dropped(self, features: Tensor) -> Tensor:
        if not self.training:
            return features
        unknown = torch.arange(features.shape[-1], device=features.device)
        return torch.where(
            torch.rand_like(features, dtype=torch.float32) < self.settings.feature_dropout, unknown, features
        )

    def forward(
        self, batch: Sequence[Encoded], tokens: Tensor | None, word_edges: Sequence[NDArray[np.int64]]
    ) -> Tensor:
        """(members, predicates, units, tags). `word_edges` gives each predicate the rows of its words in `tokens`."""
        inputs = self._inputs(batch, word_edges)
        if tokens is not None:
            tokens = (tokens - self.token_mean) * self.token_scale
        scores = [member(self._dropped(inputs.features), inputs, tokens) for member in self.members]
        if self.linear is not None:
            summed = nn.functional.embedding_bag(self._dropped(inputs.features).flatten(0, 1), self.linear, mode="sum")
            scores.append(only_outside(_LINEAR_GAIN * summed.float().view_as(scores[0]), inputs.outside))
        return torch.stack(scores)

    def combined(self, scores: Tensor) -> Tensor:
        if self.linear is None:
            return scores.mean(0)
        return scores[:-1].mean(0).lerp(scores[-1], self.settings.linear_share)
