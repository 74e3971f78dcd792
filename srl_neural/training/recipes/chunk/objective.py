"""What a chunk tagger learns from: the units of each gold predicate, with their tags."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from srl_neural.models.chunk.model import ChunkModel, Tokens, token_vectors, word_edges
from srl_neural.models.chunk.network import Encoded
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.batching import by_length, padded
from srl_neural.models.nn.crf import crf_loss
from srl_neural.models.nn.devices import batch_budget


class Proposition(NamedTuple):
    sentence: int
    units: Encoded
    tags: NDArray[np.int64]


@torch.no_grad()
def sentence_vectors(encoder: Encoder, sentences: Sequence[Tokens]) -> list[Tensor]:
    """(tokens, size) for each sentence, with no dropout and no gradient."""
    lengths = [len(sentence.texts) for sentence in sentences]
    vectors: dict[int, Tensor] = {}
    for indices in by_length(lengths, batch_budget(next(encoder.parameters()).device)):
        encoded = token_vectors(encoder.eval(), [sentences[index] for index in indices])
        vectors.update(zip(indices, encoded.split([lengths[index] for index in indices]), strict=True))
    return [vectors[index] for index in range(len(sentences))]


class ChunkObjective(nn.Module):
    """Each member of the model has its own loss. An encoder that does not train encodes each sentence only once."""

    def __init__(self, model: ChunkModel, encoders: Sequence[Encoder], sentences: Sequence[Tokens]) -> None:
        super().__init__()
        self.model, self.sentences = model, sentences
        self.sources: list[Encoder | list[Tensor]] = []
        means, scales = [], []
        for encoder in encoders:
            trains = any(parameter.requires_grad for parameter in encoder.parameters())
            vectors = sentence_vectors(encoder, sentences[:1000] if trains else sentences)
            self.sources.append(encoder if trains else vectors)
            deviation, mean = torch.std_mean(torch.cat(vectors[:1000]).float(), 0, correction=0)
            means.append(mean)
            scales.append(1 / deviation.clamp(min=1e-2))
        if encoders:
            model.network.token_mean, model.network.token_scale = torch.cat(means), torch.cat(scales)

    def vectors(self, indices: Sequence[int]) -> Tensor:
        """(tokens, size): the vectors of these sentences' tokens."""
        sentences, parts = [self.sentences[index] for index in indices], []
        for source in self.sources:
            if not isinstance(source, Encoder):
                parts.append(torch.cat([source[index] for index in indices]))
            elif self.training:
                parts.append(token_vectors(source, sentences))
            else:  # the whole development set, which is too large for one batch
                parts.append(torch.cat(sentence_vectors(source, sentences)))
        return torch.cat(parts, -1)

    def forward(self, batch: Sequence[Proposition]) -> Tensor:
        tokens, edges = None, []
        if self.sources:
            indices = [item.sentence for item in batch]
            tokens, edges = self.vectors(indices), word_edges([self.sentences[index] for index in indices])
        scores = self.model.network([item.units for item in batch], tokens, edges)
        tags = torch.as_tensor(padded([item.tags for item in batch]), device=scores.device)
        return crf_loss(scores.flatten(0, 1), tags.repeat(len(scores), 1)).mean()
