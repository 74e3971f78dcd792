"""The experiments of Pham et al. 2015 on the benchmark's folds."""

import json
import random
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from srl_neural.core.files import replacing
from srl_neural.core.workers import run_jobs
from srl_neural.corpora import propbank
from srl_neural.evaluation.scores import Counts, total
from srl_neural.models.linear.model import Featuriser
from srl_neural.models.word_clusters import load_clusters
from srl_neural.training.recipes.linear import Example, LinearRecipe, count_correct, examples


class Experiment(NamedTuple):
    features: str = "phi0"
    classifier: str = "svm"
    strategy: str = "1-step"
    extraction: str = "algorithm-1"
    size: int | None = None  # training propositions; None for all

    @property
    def key(self) -> str:
        return " ".join(str(part) for part in self if part)


class Row(NamedTuple):
    name: str
    experiment: Experiment | str  # or the name of an extraction, to score its candidates unlabelled
    published: tuple[float | None, float | None, float | None] = (None, None, None)  # precision, recall, F1


def _feature_rows(*rows: tuple[int, str, float, float]) -> list[Row]:
    """Φ8 is another name for Φ5, and so the same experiment."""
    return [
        Row(f"Φ{number}: {what}", Experiment(f"phi{5 if number == 8 else number}"), (None, recall, f1))
        for number, what, recall, f1 in rows
    ]


_MAXENT = Experiment(classifier="maxent")
CURVE = "Figure 9: learning curve of Φ15, by training propositions"
TABLES = {
    "Table II: candidates, unlabelled": [
        Row("1-1 node mapping", "node-mapping", (29.53, 45.60, 35.84)),
        Row("Algorithm 1", "algorithm-1", (81.00, 86.43, 83.63)),
    ],
    "Table III: MaxEnt with Φ0": [
        Row("1-1 node mapping", _MAXENT._replace(extraction="node-mapping"), (52.80, 3.30, 6.20)),
        Row("Algorithm 1", _MAXENT, (53.79, 47.51, 50.45)),
    ],
    "Table IV: labelling strategies with Φ0": [
        Row("MaxEnt, 1-step", _MAXENT, (53.79, 47.51, 50.45)),
        Row("MaxEnt, 2-step", _MAXENT._replace(strategy="2-step"), (None, None, 49.76)),
        Row("SVM, 1-step", Experiment(), (None, 65.84, 68.91)),
        Row("SVM, 2-step", Experiment(strategy="2-step"), (None, None, 68.55)),
    ],
    "Tables V and VI: adding features": _feature_rows(
        (0, "the basic set", 65.84, 68.91),
        (1, "Φ0 + function tag", 69.65, 72.91),
        (2, "Φ0 + predicate type", 65.87, 68.92),
        (3, "Φ0 + distance", 65.86, 68.95),
    ),
    "Tables VII and VIII: replacing features": _feature_rows(
        (4, "Φ0 + function tag + distance", 69.72, 73.00),
        (5, "Φ4, predicate by its cluster", 70.36, 73.47),
        (6, "Φ4, head word by its cluster", 66.59, 69.41),
        (7, "Φ4, path by partial path", 69.58, 72.78),
    ),
    "Tables IX and X: removing features": _feature_rows(
        (8, "the same as Φ5", 70.36, 73.47),
        (9, "Φ8 - function tag", 66.12, 69.06),
        (10, "Φ8 - predicate cluster", 70.41, 73.50),
        (11, "Φ8 - head word", 67.05, 69.86),
        (12, "Φ8 - path", 70.36, 73.44),
        (13, "Φ8 - position", 70.21, 73.18),
        (14, "Φ8 - voice", 70.36, 73.46),
        (15, "Φ8 - subcategorisation", 70.51, 73.53),
        (16, "Φ15 - predicate cluster", 70.31, 73.36),
    ),
    CURVE: [
        *(Row(str(size), Experiment("phi15", size=size)) for size in (100, 250, 500, 1000, 1500, 2000, 2500)),
        Row("all", Experiment("phi15"), (None, 70.51, 73.53)),
    ],
}

_clusters = cache(load_clusters)


@cache
def _examples(extraction: str, fold: int) -> list[Example]:
    """Candidates carry every feature, so all feature sets share them."""
    return examples(propbank.test_set(fold), Featuriser(_clusters(), (), extraction))


def _unlabelled(extraction: str, folds: Sequence[int]) -> Counts:
    test = [example for fold in folds for example in _examples(extraction, fold)]
    return total(Counts(sum(map(bool, e.roles)), len(e.roles), e.arguments) for e in test)


def _run(experiment: Experiment, folds: Sequence[int]) -> tuple[str, dict[str, Any]]:
    start = time.process_time()
    settings = experiment._asdict()
    size = settings.pop("size")
    recipe = LinearRecipe(kind="linear", **settings)
    counts = []
    for fold in folds:
        training = [e for other in propbank.FOLDS if other != fold for e in _examples(recipe.extraction, other)]
        if size:
            training = random.Random(fold).sample(training, len(training))[:size]  # each size holds the smaller ones
        model = recipe.fit_examples(training, recipe.featuriser(_clusters()), recipe.c[0])
        counts.append(count_correct(model, _examples(recipe.extraction, fold)))
    return experiment.key, {"folds": list(folds), "counts": total(counts), "cpu_seconds": time.process_time() - start}


def reproduce(
    progress_file: Path, folds: Sequence[int], jobs: int = 1, report: Callable[[str], object] | None = None
) -> dict[str, Any]:
    """Run the experiments that `progress_file` lacks, and give every table as plain data."""
    done = json.loads(progress_file.read_bytes()) if progress_file.exists() else {}
    wanted = {e.key: e for rows in TABLES.values() for _, e, _ in rows if isinstance(e, Experiment)}
    work = [partial(_run, e, folds) for key, e in wanted.items() if done.get(key, {}).get("folds") != list(folds)]
    for key, result in run_jobs(work, jobs):
        done[key] = result
        with replacing(progress_file) as path:
            path.write_text(json.dumps(done), encoding="utf-8")
        if report:
            report(f"{key}: F1 {Counts(*result['counts']).f1:.2f}")

    def record(row: Row) -> dict[str, Any]:
        name, experiment, published = row
        counts = (
            _unlabelled(experiment, folds) if isinstance(experiment, str) else Counts(*done[experiment.key]["counts"])
        )
        return {
            "name": name,
            **counts.to_dict(),
            "paper": dict(zip(("precision", "recall", "f1"), published, strict=True)),
        }

    sizes = [len(propbank.training_set(fold, restored=False)) for fold in folds]
    tables = {title: [record(row) for row in rows] for title, rows in TABLES.items()}
    tables[CURVE][-1]["name"] = str(sum(sizes) // len(sizes))
    return {"tables": tables, "cpu_seconds": round(sum(done[key]["cpu_seconds"] for key in wanted), 1)}
