"""Cross-validation on any folds: one loop for every recipe, which resumes fold by fold."""

import json
import re
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from srl_neural.core.errors import SrlError
from srl_neural.core.files import read_lines, replacing, shipped
from srl_neural.core.workers import run_jobs
from srl_neural.evaluation.scorer import score
from srl_neural.experiments.comparison import BASELINE, Trial
from srl_neural.experiments.folds import CorpusFolds, Folds, PropBankFolds
from srl_neural.formats import jsonl
from srl_neural.models.checkpoint import DESCRIPTION
from srl_neural.pipeline import load
from srl_neural.training.config import find_config, load_config
from srl_neural.training.evaluate import predict
from srl_neural.training.recipes.base import Recipe
from srl_neural.training.run import train
from srl_neural.training.stamp import config_inputs, stamp_difference, write_stamp


class Entry(NamedTuple):
    """One config with one seed, and the folder of its folds."""

    name: str
    recipe: Recipe
    folder: Path

    def file(self, fold: int, ending: str = "") -> Path:
        return self.folder / f"fold-{fold}{ending}"


def _entries(
    configs: Sequence[Path | str],
    output: Path,
    seeds: Sequence[int],
    baselines: Sequence[str],
    overrides: Mapping[str, Any] | None,
) -> list[Entry]:
    paths: dict[str, Path] = {}
    for path in map(find_config, configs):
        if not paths.setdefault(path.stem, path).samefile(path):
            raise SrlError(f"{paths[path.stem]} and {path} would share the folder {output / path.stem}; rename one")
    recipes = {name: load_config(shipped("configs") / f"{name}.toml") for name in baselines}
    recipes |= {name: load_config(path, overrides=overrides) for name, path in paths.items()}
    entries = []
    for name, recipe in recipes.items():
        for seed in dict.fromkeys(seeds or [recipe.seed]):
            folder = output / (name if seed == recipe.seed else f"{name}.seed-{seed}")
            entries.append(Entry(name, recipe.model_copy(update={"seed": seed}), folder))
    return entries


def _claim(entry: Entry, facts: Mapping[str, Any], overwrite: bool) -> None:
    """Keep the folds that this very recipe made from these very inputs, and no others."""
    facts = {**facts, **config_inputs(entry.recipe)}
    earlier = [path for path in entry.folder.glob("fold-*") if re.fullmatch(r"fold-\d+(\.jsonl?)?", path.name)]
    if earlier and (difference := stamp_difference(entry.folder, entry.recipe, facts)):
        if not overwrite:
            raise SrlError(
                f"{entry.folder}: holds folds made with another {difference}; "
                "choose another --output, or redo them with --overwrite"
            )
        for path in earlier:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    write_stamp(entry.folder, entry.recipe, facts)


def _run_fold(entry: Entry, split: Folds, fold: int, device: str, keep_model: bool, progress: bool) -> str:
    folder, gold = entry.file(fold), split.test(fold)
    if not (folder / DESCRIPTION).exists():
        wall, cpu = time.perf_counter(), time.process_time()
        train(entry.recipe, folder, device=device, progress=progress, **split.training(fold))
        times = {"seconds": round(time.perf_counter() - wall, 1), "cpu_seconds": round(time.process_time() - cpu, 1)}
        with replacing(entry.file(fold, ".json")) as path:
            path.write_text(json.dumps(times) + "\n", encoding="utf-8")
    # Labelling with the saved model scores exactly what `train` gives a user.
    predicted = predict(gold, load(folder, language=entry.recipe.pipeline, device=device))
    with replacing(entry.file(fold, ".jsonl")) as path:
        path.write_text("".join(map(jsonl.dumps, predicted)), encoding="utf-8")
    if not keep_model:
        shutil.rmtree(folder)
    return f"{entry.folder.name}, fold {fold}: F1 {score(gold, predicted).arguments.f1:.2f}"


def _trial(entry: Entry, split: Folds, folds: Sequence[int]) -> Trial:
    scores, times = [], []
    for fold in folds:
        path, timing = entry.file(fold, ".jsonl"), entry.file(fold, ".json")
        predicted = list(jsonl.read(read_lines(path), str(path)))
        try:
            scores.append(score(split.test(fold), predicted))
        except SrlError as error:
            raise SrlError(f"{path}: {error}; delete the file to redo the fold") from None
        if timing.exists():
            times.append(json.loads(timing.read_bytes()))
    return Trial(entry.name, entry.recipe.seed, scores, times)


def crossval(
    configs: Sequence[Path | str],
    output: Path | str,
    *,
    split: Folds | None = None,
    folds: Sequence[int] | None = None,
    overrides: Mapping[str, Any] | None = None,
    seeds: Sequence[int] = (),
    baselines: Sequence[str] = (BASELINE,),
    jobs: int = 1,
    device: str = "auto",
    keep_models: bool = False,
    overwrite: bool = False,
    report: Callable[[str], object] | None = None,
) -> list[Trial]:
    """Run the folds that `output` lacks, and score all. The shipped configs in `baselines` run too.

    `split` is the PropBank's by default, and `folds` all of them. `overrides` change `configs` but no baseline.
    Without `seeds`, each config has its own. `report` gets a line for each finished fold and turns progress bars on.
    """
    split = split or PropBankFolds()
    folds = range(split.count) if folds is None else folds
    entries, facts = _entries(configs, Path(output), seeds, baselines, overrides), split.facts()
    if isinstance(split, CorpusFolds):
        # The language is settled once, since folds and baselines must not differ in it.
        language = entries[-1].recipe.language_of(split.sentences)
        entries = [
            e._replace(recipe=e.recipe.model_copy(update={"language": e.recipe.language or language})) for e in entries
        ]
        if baselines and language != "vi" and not all(s.tree for s in split.sentences if s.frames):
            raise SrlError("the SVM needs trees, and this corpus has none and is not Vietnamese; add --no-baseline")
    for entry in entries:
        _claim(entry, facts, overwrite)
    work = [
        partial(_run_fold, entry, split, fold, device, keep_models, report is not None and jobs == 1)
        for entry in entries
        for fold in folds
        if not entry.file(fold, ".jsonl").exists()
    ]
    for line in run_jobs(work, jobs):
        if report:
            report(line)
    return [_trial(entry, split, folds) for entry in entries]
