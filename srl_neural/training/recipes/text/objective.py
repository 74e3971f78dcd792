"""The loss of a text network, summed over its heads."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from srl_neural.models.nn.batching import padded
from srl_neural.models.nn.crf import crf_loss, log_partition
from srl_neural.models.nn.tagger import REACH
from srl_neural.models.text.network import Indices, TextNetwork, Windows
from srl_neural.training.recipes.text.examples import CHUNK_TYPES, IGNORED, Example, Target, well_formed


def _in_window(target: Target, roles: int) -> NDArray[Any]:
    tags = target.tags[max(target.first - REACH, 0) : target.last + REACH]
    return well_formed(tags, roles) if target.first > REACH else tags  # the edge of the window may cut an argument


class TextObjective(nn.Module):
    """The network and the output layers that only training uses."""

    def __init__(self, network: TextNetwork, teacher_size: int = 1) -> None:
        super().__init__()
        self.network = network
        self.chunk_output = nn.Linear(network.tagger.layers.size, 1 + 2 * len(CHUNK_TYPES))
        self.as_teacher = nn.Linear(network.encoder.size, teacher_size)

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.as_tensor(array, device=self.network.device)

    def forward(self, batch: Sequence[Example]) -> Tensor:
        network = self.network
        tokens = network.encoder([example.tokens for example in batch])
        token_starts = accumulate((len(example.tokens) for example in batch), initial=0)
        firsts = np.concatenate([example.firsts + start for example, start in zip(batch, token_starts, strict=False)])
        starts = np.zeros(len(tokens), np.float32)
        starts[firsts] = 1
        start_scores = network.word_starts(tokens)[:, 0].float()
        weights = self._tensor(np.concatenate([example.start_weights for example in batch]))
        loss = binary_cross_entropy_with_logits(start_scores, self._tensor(starts), weights, reduction="sum")

        words = network.words(tokens, firsts)
        word_starts = np.array([0, *accumulate(len(example.firsts) for example in batch)])
        tags = np.concatenate([example.tags for example in batch])
        predicate_tags = np.concatenate(
            [np.full(len(e.firsts), IGNORED) if e.predicate_tags is None else e.predicate_tags for e in batch]
        )
        loss = loss + 0.5 * cross_entropy(network.word_tags(words).float(), self._tensor(tags), reduction="sum")
        loss = loss + cross_entropy(network.predicates(words).float(), self._tensor(predicate_tags), reduction="sum")
        loss = loss + 0.5 * self._phrase_loss(batch, words, word_starts)
        loss = loss + self._tagging_loss([e.roles for e in batch], words, word_starts, network.tagger.output)
        loss = loss + 0.3 * self._tagging_loss([e.chunks for e in batch], words, word_starts, self.chunk_output)
        if taught := [example.vectors for example in batch if example.vectors is not None]:  # all have them, or none
            errors = self.as_teacher(tokens).float() - self._tensor(np.concatenate(taught))
            loss = loss + 2 * errors.square().mean(1).sum()
        return loss / len(tokens)

    def _phrase_loss(self, batch: Sequence[Example], words: Tensor, word_starts: Indices) -> Tensor | float:
        spans, labels = [], []
        for example, start in zip(batch, word_starts, strict=False):
            if example.phrases is not None:
                length = len(example.firsts)
                spans.append((start, length))
                labels.append(np.zeros(length * (length + 1) // 2, np.int64))
                labels[-1][example.phrases[0]] = example.phrases[1]
        if not spans:
            return 0.0
        return cross_entropy(self.network.parser(words, spans), self._tensor(np.concatenate(labels)), reduction="sum")

    def _tagging_loss(
        self, targets: Sequence[list[Target]], words: Tensor, word_starts: Indices, output: nn.Linear
    ) -> Tensor | float:
        rows = [(start + a, start + b) for own, start in zip(targets, word_starts, strict=False) for a, b, _ in own]
        if not rows:
            return 0.0
        first, last = np.array(rows).T
        units = self.network.units(words, Windows.around(first, last, word_starts))
        scores: Tensor = self.network.tagger(*units, output)
        gold = self._tensor(padded([_in_window(target, scores.shape[-1] // 2) for own in targets for target in own]))
        if gold.is_floating_point():  # the cross-entropy between the teacher's CRF and this one
            return log_partition(scores).sum() - (gold * scores.masked_fill(units[2][..., None], 0)).sum()
        return crf_loss(scores, gold).sum()
