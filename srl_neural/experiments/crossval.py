"""Cross-validation on the PropBank's folds: one loop for every recipe, which resumes fold by fold."""

import json
import re
import shutil
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from srl_neural.core.errors import SrlError
from srl_neural.core.files import read_lines, replacing
from srl_neural.core.resources import shipped
from srl_neural.corpora import propbank
from srl_neural.evaluation.scorer import score
from srl_neural.experiments.comparison import BASELINE, Trial
from srl_neural.experiments.workers import run_jobs
from srl_neural.formats import jsonl
from srl_neural.models.checkpoint import DESCRIPTION
from srl_neural.models.loading import load_model
from srl_neural.training.config import find_config, load_config
from srl_neural.training.evaluate import predict
from srl_neural.training.recipes.base import Recipe
from srl_neural.training.run import train
from srl_neural.training.stamp import STAMP, stamp_difference, write_stamp


class Entry(NamedTuple):
    """One config with one seed, and the folder of its folds."""

    name: str
    recipe: Recipe
    folder: Path

    def file(self, fold: int, ending: str = "") -> Path:
        return self.folder / f"fold-{fold}{ending}"


def parse_folds(text: str) -> list[int]:
    """Read a list such as `0,3-5`."""
    folds: set[int] = set()
    for part in text.split(","):
        if not (match := re.fullmatch(r"([0-9])(?:-([0-9]))?", part.strip())) or match[1] > (match[2] or match[1]):
            raise SrlError(f"--folds takes folds from 0 to 9, such as 0,3-5, not {text!r}")
        folds.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(folds)


def _entries(
    configs: Sequence[Path | str], output: Path, seeds: Sequence[int], baselines: Sequence[str]
) -> list[Entry]:
    paths: dict[str, Path] = {}
    for path in map(find_config, configs):
        if not paths.setdefault(path.stem, path).samefile(path):
            raise SrlError(f"{paths[path.stem]} and {path} would share the folder {output / path.stem}; rename one")
    paths = {name: shipped("configs") / f"{name}.toml" for name in baselines} | paths
    entries = []
    for name, path in paths.items():
        recipe = load_config(path)
        for seed in dict.fromkeys(seeds or [recipe.seed]):
            folder = output / (name if seed == recipe.seed else f"{name}.seed-{seed}")
            entries.append(Entry(name, recipe.model_copy(update={"seed": seed}), folder))
    return entries


def _claim(entry: Entry, overwrite: bool) -> None:
    """Keep the folds that this very recipe made, and no others."""
    earlier = [
        path for fold in propbank.FOLDS for end in ("", ".json", ".jsonl") if (path := entry.file(fold, end)).exists()
    ]
    if earlier and (not (entry.folder / STAMP).exists() or stamp_difference(entry.folder, entry.recipe, {})):
        if not overwrite:
            raise SrlError(
                f"{entry.folder}: holds folds of another config; choose another --output, or redo them with --overwrite"
            )
        for path in earlier:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    write_stamp(entry.folder, entry.recipe, {})


def _run_fold(entry: Entry, fold: int, device: str, keep_model: bool, progress: bool) -> str:
    folder, gold = entry.file(fold), propbank.test_set(fold)
    if not (folder / DESCRIPTION).exists():
        wall, cpu = time.perf_counter(), time.process_time()
        train(entry.recipe, folder, fold=fold, device=device, progress=progress)
        times = {"seconds": round(time.perf_counter() - wall, 1), "cpu_seconds": round(time.process_time() - cpu, 1)}
        with replacing(entry.file(fold, ".json")) as path:
            path.write_text(json.dumps(times) + "\n", encoding="utf-8")
    # Labelling with the saved model scores exactly what `train --fold` gives a user.
    predicted = predict(gold, load_model(folder, device))
    with replacing(entry.file(fold, ".jsonl")) as path:
        path.write_text("".join(map(jsonl.dumps, predicted)), encoding="utf-8")
    if not keep_model:
        shutil.rmtree(folder)
    return f"{entry.folder.name}, fold {fold}: F1 {score(gold, predicted).arguments.f1:.2f}"


def _trial(entry: Entry, folds: Sequence[int]) -> Trial:
    scores, times = [], []
    for fold in folds:
        path, timing = entry.file(fold, ".jsonl"), entry.file(fold, ".json")
        predicted = list(jsonl.read(read_lines(path), str(path)))
        try:
            scores.append(score(propbank.test_set(fold), predicted))
        except SrlError as error:
            raise SrlError(f"{path}: {error}; delete the file to redo the fold") from None
        if timing.exists():
            times.append(json.loads(timing.read_bytes()))
    return Trial(entry.name, entry.recipe.seed, scores, times)


def crossval(
    configs: Sequence[Path | str],
    output: Path | str,
    *,
    folds: Sequence[int] = propbank.FOLDS,
    seeds: Sequence[int] = (),
    baselines: Sequence[str] = (BASELINE,),
    jobs: int = 1,
    device: str = "auto",
    keep_models: bool = False,
    overwrite: bool = False,
    report: Callable[[str], object] | None = None,
) -> list[Trial]:
    """Run the folds that `output` lacks, and score all. The shipped configs in `baselines` run too.

    Without `seeds`, each config has its own. `report` gets a line for each finished fold and turns progress bars on.
    """
    entries = _entries(configs, Path(output), seeds, baselines)
    for fold in folds:
        propbank.test_set(fold)  # fail for a missing corpus before anything is written
    for entry in entries:
        _claim(entry, overwrite)
    work = [
        partial(_run_fold, entry, fold, device, keep_models, report is not None and jobs == 1)
        for entry in entries
        for fold in folds
        if not entry.file(fold, ".jsonl").exists()
    ]
    for line in run_jobs(work, jobs):
        if report:
            report(line)
    return [_trial(entry, folds) for entry in entries]
