"""`train` and `evaluate` as the package exports them. Their imports wait for the call, so that labelling starts fast."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from srl_neural.pipeline import Labeller, load

if TYPE_CHECKING:
    from srl_neural.corpora.labelled import Corpus
    from srl_neural.evaluation.scores import Scores
    from srl_neural.models.base import SentenceLabeller


def train(config: str | Path, output: str | PathLike[str], *, device: str = "auto", **options: Any) -> Labeller:
    """Train a model into the folder `output`, and load it."""
    from srl_neural.training import run

    run.train(config, Path(output), device=device, **options)
    return load(output, device=device)


def evaluate(
    gold: "Corpus", model: "SentenceLabeller", *, hide: Collection[str] = (), ignore_punctuation: bool | None = None
) -> "Scores":
    """Score the result of `load` or of `train` on labelled sentences."""
    from srl_neural.training import evaluate

    return evaluate.evaluate(gold, model, hide=hide, ignore_punctuation=ignore_punctuation)
