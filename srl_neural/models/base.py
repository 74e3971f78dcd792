"""The interface of every labeller, whether neural, classic or rule-based."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from srl_neural.core.sentence import Sentence


class Model(Protocol):
    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Return the same sentences, in order, with frames. Gold arguments in the input are never read."""
        ...


class TrainedModel(Model, Protocol):
    def save(self, folder: Path) -> None:
        """Write a checkpoint that `models.loading.load_model` opens."""
        ...
