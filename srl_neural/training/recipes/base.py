"""What every training config has, whichever model it describes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srl_neural.core.sentence import Sentence
from srl_neural.core.settings import Section
from srl_neural.models.base import Model


@dataclass(frozen=True, kw_only=True)
class Run:
    """The circumstances of one training run, as opposed to its recipe."""

    workspace: Path  # scratch folder that outlives a kill, so that the run can resume from it
    device: str = "auto"
    progress: bool = True
    fold: int | None = None  # the PropBank fold that is left out
    start_from: Path | None = None  # a checkpoint to fine-tune instead of starting afresh


class Recipe(Section, ABC):
    kind: str
    seed: int = 1

    @abstractmethod
    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> Model:
        """Train on a user's labelled `sentences`, or with None on the recipe's own corpus less `run.fold`."""
