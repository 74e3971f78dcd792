"""The package's `train` and `evaluate`. Their imports wait for the call, so that labelling starts fast."""

import os
from collections.abc import Collection, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from srl_neural.pipeline import Labeller, load

if TYPE_CHECKING:
    from srl_neural.corpora.labelled import Corpus
    from srl_neural.evaluation.scores import Scores
    from srl_neural.models.base import SentenceLabeller
    from srl_neural.training.config import Config


def train(
    config: "Config",
    output: str | PathLike[str],
    *,
    data: "Corpus | None" = None,
    dev: "Corpus | None" = None,
    fold: int | None = None,
    seed: int | None = None,
    overrides: Mapping[str, Any] | None = None,
    device: str = "auto",
    start_from: str | PathLike[str] | None = None,
    tensorboard: str | PathLike[str] | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> Labeller:
    """Train a model into the folder `output`, and load it.

    `config` is a TOML file, the name of a shipped config, or a dict with the same keys. `overrides` replaces single
    values, as in `{"training.epochs": 3}`. `data` is files, sentences or records; without it, the config's own corpus
    serves, less the PropBank's `fold`. `dev` chooses the epoch and the threshold. `start_from` is a model's folder, or
    "default" for the embedded model. `tensorboard` is a folder for logs.
    """
    from srl_neural.training import run
    from srl_neural.training.config import load_config

    recipe = load_config(config, seed=seed, overrides=overrides)
    run.train(
        recipe,
        output,
        data=data,
        dev=dev,
        fold=fold,
        device=device,
        start_from=start_from,
        tensorboard=tensorboard,
        overwrite=overwrite,
        progress=progress,
    )
    if int(os.environ.get("WORLD_SIZE", 1)) > 1:  # the first process may still be writing the model
        from srl_neural.training.processes import wait_for_everyone

        wait_for_everyone(device)
    return load(output, language=recipe.pipeline, device=device)


def evaluate(
    gold: "Corpus", model: "SentenceLabeller", *, hide: Collection[str] = (), ignore_punctuation: bool | None = None
) -> "Scores":
    """Score the result of `load` or of `train` on labelled sentences."""
    from srl_neural.training import evaluate

    return evaluate.evaluate(gold, model, hide=hide, ignore_punctuation=ignore_punctuation)
