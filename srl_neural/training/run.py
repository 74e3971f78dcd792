"""Train any recipe into a model folder, safely: a killed run resumes, and no model is overwritten unasked."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from srl_neural.core.errors import SrlError
from srl_neural.core.files import replacing
from srl_neural.core.resources import embedded_model
from srl_neural.core.sentence import Sentence
from srl_neural.corpora.labelled import Corpus, load_gold
from srl_neural.formats.jsonl import dumps
from srl_neural.models.base import Model
from srl_neural.models.checkpoint import DESCRIPTION, WEIGHTS, read_checkpoint
from srl_neural.training.config import load_config
from srl_neural.training.recipes.base import Recipe, Run

WORKSPACE, STAMP = "unfinished", "run.json"


def refuse_existing_model(output: Path) -> None:
    if any((output / name).exists() for name in (DESCRIPTION, WEIGHTS)):
        raise SrlError(f"{output}: already holds a model; choose another --output, or replace it with --overwrite")


def write_stamp(folder: Path, recipe: Recipe, facts: Mapping[str, Any]) -> None:
    """Record what the files of `folder` are made from."""
    with replacing(folder / STAMP) as path:
        path.write_text(json.dumps({"config": recipe.model_dump(mode="json"), **facts}, indent=1), encoding="utf-8")


def stamp_difference(folder: Path, recipe: Recipe, facts: Mapping[str, Any]) -> str | None:
    """What differs from the run that stamped `folder`, such as "config" or "corpus"."""
    try:
        stamp = json.loads((folder / STAMP).read_bytes())
        if type(recipe).model_validate(stamp["config"]) != recipe:
            return "config"
    except (ValueError, KeyError, TypeError):
        return "config"
    return next((name for name, value in facts.items() if stamp.get(name) != value), None)


def _corpus_hash(sentences: Sequence[Sentence] | None) -> str | None:
    return hashlib.sha256("".join(map(dumps, sentences)).encode()).hexdigest() if sentences else None


def _model_hash(folder: Path | None) -> str | None:
    if folder is None:
        return None
    read_checkpoint(folder)
    return hashlib.sha256((folder / DESCRIPTION).read_bytes()).hexdigest()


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
    config: Recipe | Path | str,
    output: Path | str,
    *,
    data: Corpus | None = None,
    fold: int | None = None,
    seed: int | None = None,
    device: str = "auto",
    start_from: Path | str | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> Model:
    """Train on `data`, or else on the config's own corpus less `fold`, and save the model in `output`.

    `start_from` is a model folder, or "default" for the embedded model. Of several processes, only rank 0 writes.
    """
    output = Path(output)
    recipe = config if isinstance(config, Recipe) else load_config(config)
    if seed is not None:
        recipe = recipe.model_copy(update={"seed": seed})
    if data is not None and fold is not None:
        raise SrlError("--fold leaves out a fold of the PropBank, so it cannot go with --data")
    leader = os.environ.get("RANK", "0") == "0"
    if leader and not overwrite:
        refuse_existing_model(output)
    if start_from is not None:
        start_from = embedded_model() if start_from == "default" else Path(start_from)
    sentences = None if data is None else load_gold(data)

    workspace, new_folder = output / WORKSPACE, not output.exists()
    if leader:
        facts = {"fold": fold, "corpus": _corpus_hash(sentences), "starting model": _model_hash(start_from)}
        _claim(workspace, recipe, facts, overwrite)
    try:
        run = Run(workspace=workspace, device=device, progress=progress and leader, fold=fold, start_from=start_from)
        model = recipe.fit(sentences, run)
    except BaseException:
        if leader and [path.name for path in workspace.iterdir()] == [STAMP]:  # nothing to resume from
            shutil.rmtree(workspace)
            if new_folder and not any(output.iterdir()):
                output.rmdir()
        raise
    if leader:
        model.save(output)
        shutil.rmtree(workspace)
    return model
