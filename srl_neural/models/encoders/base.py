"""Encoders give each token of a sentence a vector, once, however many predicates the sentence has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from torch import Tensor, nn


class Encoder(nn.Module, ABC):
    size: int

    @abstractmethod
    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """(tokens, size): the vectors of all the sentences' tokens, one sentence after another."""

    def length(self, tokens: Sequence[str]) -> int:
        """The places that a sentence takes in a batch."""
        return len(tokens)

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What `build_encoder` needs to make this encoder again, less its weights."""


def build_encoder(description: dict[str, Any]) -> Encoder:
    if description["type"] == "pretrained":
        from srl_neural.models.encoders.pretrained import PretrainedEncoder

        return PretrainedEncoder.from_description(description)
    from srl_neural.models.encoders.syllables import SyllableEncoder

    return SyllableEncoder.from_description(description)
