"""What every training config has, whichever model it describes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from srl_neural.core.sentence import Sentence
from srl_neural.core.settings import Section
from srl_neural.models.base import Model
from srl_neural.training.language import detect_language


class Epoch(NamedTuple):
    number: int  # 0 is the starting model
    loss: float | None
    score: float | None  # F1 on held-out data


class History(NamedTuple):
    kept_epoch: int
    epochs: list[Epoch]


@dataclass(frozen=True, kw_only=True)
class Run:
    """The circumstances of one training run, as opposed to its recipe."""

    workspace: Path  # scratch folder that outlives a kill, so that the run can resume from it
    device: str = "auto"
    progress: bool = True
    fold: int | None = None  # the PropBank fold that is left out
    start_from: Path | None = None  # a checkpoint to fine-tune instead of starting afresh
    dev: Sequence[Sentence] = ()  # the user's held-out sentences, in place of a share of the training data
    overwrite: bool = False  # start afresh if the state to resume from is damaged
    tensorboard: Path | None = None  # a folder for TensorBoard's logs
    # Training fills these in, for the model's folder.
    history: dict[str, History] = field(default_factory=dict)  # by network
    scores: dict[str, float] = field(default_factory=dict)  # any other figures, by title


class Recipe(Section, ABC):
    kind: str
    seed: int = 1
    language: str | None = Field(default=None, pattern="^[a-z]{2,3}$")  # the corpus's ISO 639 code; None: detected

    @property
    def pipeline(self) -> str:
        """The `language` with which `srl_neural.load` opens the model."""
        return "ml" if self.kind == "karaka" else "vi"

    def language_of(self, sentences: Sequence[Sentence] | None) -> str:
        """The config's language, or else "vi" for a Vietnamese corpus and "und" (undetermined) for any other."""
        if self.pipeline == "ml":
            return "ml"
        return self.language or ("vi" if sentences is None else detect_language(sentences))

    @abstractmethod
    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> Model:
        """Train on a user's labelled `sentences`, or with None on the recipe's own corpus less `run.fold`."""
