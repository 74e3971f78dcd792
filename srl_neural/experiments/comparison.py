"""Compare systems over folds and seeds."""

from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Any, NamedTuple

from srl_neural.evaluation.scores import Scores, total
from srl_neural.evaluation.significance import paired_bootstrap
from srl_neural.evaluation.tables import markdown_table

BASELINE = "svm"
_BASELINES = (BASELINE, "svm-tuned", "svm-restored")


class Trial(NamedTuple):
    """The cross-validation of one config with one seed."""

    name: str
    seed: int
    folds: list[Scores]
    times: list[Mapping[str, float]]  # `seconds` and `cpu_seconds` of each fold's training


def _spread(values: Sequence[float]) -> float | None:
    return round(stdev(values), 2) if len(values) > 1 else None


def _pooled(trials: Sequence[Trial]) -> Scores:
    """All folds end to end, with each sentence's counts summed over the seeds."""
    pooled = Scores()
    for seeds in zip(*(trial.folds for trial in trials), strict=True):
        pooled.sentences += map(total, zip(*(scores.sentences for scores in seeds), strict=True))
        pooled.predicates = total([pooled.predicates, *(scores.predicates for scores in seeds)])
        for scores in seeds:
            pooled.confusion += scores.confusion
    return pooled


def compare(trials: Sequence[Trial]) -> dict[str, dict[str, Any]]:
    """The figures of each system as plain data. Counts are summed over folds and seeds."""
    systems: dict[str, list[Trial]] = {}
    for trial in trials:
        systems.setdefault(trial.name, []).append(trial)
    pooled = {name: _pooled(own) for name, own in systems.items()}
    results = {}
    for name, own in systems.items():
        by_fold = [total(s.arguments for s in seeds).f1 for seeds in zip(*(t.folds for t in own), strict=True)]
        by_seed = {trial.seed: total(scores.arguments for scores in trial.folds).f1 for trial in own}
        times = [time for trial in own for time in trial.times]
        results[name] = {
            "f1_by_fold": [round(f1, 2) for f1 in by_fold],
            "f1_by_seed": {seed: round(f1, 2) for seed, f1 in by_seed.items()},
            "fold_sd": _spread(by_fold),
            "seed_sd": _spread(list(by_seed.values())),
            **{key: round(fmean(t[key] for t in times), 1) if times else None for key in ("seconds", "cpu_seconds")},
            "against": {
                other: paired_bootstrap(pooled[name].sentences, pooled[other].sentences)._asdict()
                for other in _BASELINES
                if other in pooled and other != name
            },
            **pooled[name].to_dict(),
        }
    return results


def comparison_table(results: Mapping[str, Mapping[str, Any]]) -> str:
    baselines = [name for name in _BASELINES if name in results and len(results) > 1]
    header = ["system", "precision", "recall", "F1", "SD, folds", "SD, seeds"]
    header += [title for name in baselines for title in (f"over {name}", "p")]
    rows = []
    for name, result in results.items():
        row = [name, *(result["arguments"][key] for key in ("precision", "recall", "f1"))]
        row += [result["fold_sd"], result["seed_sd"]]
        for test in map(result["against"].get, baselines):
            row += [f"{test['gain']:+.2f}", f"{test['p']:.4f}"] if test else [None, None]
        rows.append([*row, *(result[key] and f"{result[key]:.1f}" for key in ("seconds", "cpu_seconds"))])
    return markdown_table([*header, "s a fold", "CPU s"], rows)
