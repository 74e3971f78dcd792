"""The interface of every labeller, whether neural, classic or rule-based."""

from abc import ABC, abstractmethod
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


class ParsingModel(ABC):
    """A model that needs only the text of a sentence, and can give it a tree."""

    @abstractmethod
    def label(self, sentences: Sequence[Sentence], *, trees: bool = False) -> list[Sentence]:
        """With `trees`, also parse the sentences that have no tree."""
