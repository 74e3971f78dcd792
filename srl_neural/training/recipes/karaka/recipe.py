"""The config of the Malayalam labeller."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import PositiveFloat

from srl_neural.core.errors import ConfigError
from srl_neural.core.files import read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.corpora import malayalam
from srl_neural.malayalam import role_columns
from srl_neural.malayalam.model import KarakaModel
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.karaka.fitting import fit_learned, fit_rules


class KarakaRecipe(Recipe):
    kind: Literal["karaka"] = "karaka"
    columns: tuple[Path, ...] = ()  # files in the paper's three columns
    c: PositiveFloat = 0.25
    rules_only: bool = False

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> KarakaModel:
        if run.fold is not None or run.start_from is not None or run.dev:
            raise ConfigError("the Malayalam labeller takes no --fold, --start-from or --dev")
        if sentences is None and not self.columns:
            sentences = malayalam.load("train") + malayalam.load("extra")
        corpus = [sentence for path in self.columns for sentence in role_columns.read(read_lines(path), str(path))]
        corpus += sentences or ()
        if not any(frame.arguments for sentence in corpus for frame in sentence.frames):
            raise ConfigError("the training data gives no verb an argument")
        return fit_rules(corpus) if self.rules_only else fit_learned(corpus, self.c, self.seed)
