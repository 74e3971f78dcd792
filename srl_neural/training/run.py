"""Train any recipe into a model folder, safely: a killed run resumes, and no model is overwritten unasked."""

import os
import shutil
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from srl_neural.core.errors import SrlError
from srl_neural.core.files import embedded_model
from srl_neural.corpora.labelled import Corpus, load_gold
from srl_neural.models.base import Model
from srl_neural.models.checkpoint import DESCRIPTION, WEIGHTS, read_checkpoint
from srl_neural.training.config import Config, load_config
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.record import describe_corpus, write_record
from srl_neural.training.stamp import STAMP, config_inputs, files_hash, stamp_difference, write_stamp

WORKSPACE = "unfinished"


def refuse_existing_model(output: Path) -> None:
    if any((output / name).exists() for name in (DESCRIPTION, WEIGHTS)):
        raise SrlError(f"{output}: already holds a model; choose another --output, or replace it with --overwrite")


def _claim(workspace: Path, recipe: Recipe, facts: Mapping[str, Any], overwrite: bool) -> None:
    if not (workspace / STAMP).exists():
        if workspace.exists() and any(workspace.iterdir()):
            raise SrlError(
                f"{workspace}: training needs this name for its own files; move it, or choose another --output"
            )
    elif difference := stamp_difference(workspace, recipe, facts):
        if not overwrite:
            raise SrlError(
                f"{workspace.parent}: holds an unfinished run with another {difference}; "
                "repeat that run's command to resume it, or discard it with --overwrite"
            )
        shutil.rmtree(workspace)
    write_stamp(workspace, recipe, facts)


def train(
    config: Config,
    output: str | PathLike[str],
    *,
    data: Corpus | None = None,
    dev: Corpus | None = None,
    kind: str | None = None,
    encoding: str = "utf-8",
    fold: int | None = None,
    seed: int | None = None,
    overrides: Mapping[str, Any] | None = None,
    device: str = "auto",
    start_from: str | PathLike[str] | None = None,
    tensorboard: str | PathLike[str] | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> Model:
    """Train and save a model, as `srl_neural.train` describes. Of several processes, only the first writes."""
    output = Path(output)
    recipe = load_config(config, seed=seed, overrides=overrides)
    if data is not None and fold is not None:
        raise SrlError("--fold leaves out a fold of the PropBank, so it cannot go with --data")
    writes = os.environ.get("RANK", "0") == "0"  # asking accelerate would load torch, which an SVM does without
    if writes and not overwrite:
        refuse_existing_model(output)
    start = None if start_from is None else embedded_model() if start_from == "default" else Path(start_from)
    if start:
        read_checkpoint(start)
    sentences = None if data is None else load_gold(data, kind, encoding)
    run = Run(
        workspace=output / WORKSPACE,
        device=device,
        progress=progress and writes,
        fold=fold,
        start_from=start,
        dev=() if dev is None else load_gold(dev, kind, encoding),
        overwrite=overwrite,
        tensorboard=None if tensorboard is None else Path(tensorboard),
    )
    if not writes:
        return recipe.fit(sentences, run)

    data_facts = describe_corpus(data, sentences) if sentences else None
    dev_facts = describe_corpus(dev, run.dev) if run.dev else None
    facts = {
        "fold": fold,
        "corpus": data_facts and data_facts["sha256"],
        "development set": dev_facts and dev_facts["sha256"],
        "starting model": start and files_hash([start]),
    }
    new_folder = not output.exists()
    try:
        _claim(run.workspace, recipe, facts | config_inputs(recipe), overwrite)
        model = recipe.fit(sentences, run)
        model.save(output)
        write_record(
            output, recipe, run, {"language": recipe.language_of(sentences), "data": data_facts, "dev": dev_facts}
        )
    except BaseException as error:
        if [path.name for path in run.workspace.glob("*")] == [STAMP]:  # nothing to resume from
            shutil.rmtree(run.workspace)
            if new_folder and not any(output.iterdir()):
                output.rmdir()
        if isinstance(error, OSError):
            raise SrlError(f"{error.filename or output}: {error.strerror or error}") from error
        raise
    shutil.rmtree(run.workspace)
    return model
