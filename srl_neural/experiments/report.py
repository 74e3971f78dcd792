"""Turn cross-validation trials and the paper's experiments into one report: Markdown, JSON and plots."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from srl_neural.core.files import replacing
from srl_neural.corpora import propbank
from srl_neural.evaluation.tables import markdown_table
from srl_neural.experiments import plots
from srl_neural.experiments.ceiling import recall_ceilings
from srl_neural.experiments.comparison import Trial, compare, comparison_table
from srl_neural.experiments.paper import CURVE

CLASSIC_CONFIGS = ("svm", "svm-tuned", "svm-restored", "svm-2017")
_FIGURES = ("precision", "recall", "f1")


def _paper_table(rows: Sequence[Mapping[str, Any]]) -> str:
    lines = []
    for row in rows:
        paper = row["paper"]
        gap = None if paper["f1"] is None else f"{row['f1'] - paper['f1']:+.2f}"
        lines.append([row["name"], *(figure for key in _FIGURES for figure in (row[key], paper[key])), gap])
    return markdown_table(["", "P", "paper", "R", "paper", "F1", "paper", "gap"], lines)


def _roles_table(systems: Mapping[str, Mapping[str, Any]]) -> str:
    first = next(iter(systems.values()))
    rows = [
        [
            role,
            counts["gold"] // len(first["f1_by_seed"]),
            *(result["roles"][role]["f1"] for result in systems.values()),
        ]
        for role, counts in first["roles"].items()
        if counts["gold"]
    ]
    return markdown_table(["role", "gold", *systems], rows)


def write_report(output: Path, trials: Sequence[Trial], folds: Sequence[int], paper: Mapping[str, Any] | None) -> str:
    """Write `report.md`, `report.json` and the plots into `output`, and return the Markdown."""
    systems = compare(trials)
    gold = [sentence for fold in folds for sentence in propbank.test_set(fold)]
    ceilings = recall_ceilings(gold)
    plots.plot_roles(systems, output / "f1-by-role.png")
    for name, result in systems.items():
        plots.plot_confusion(name, result, output / f"confusion-{name}.png")
    parts = [
        "# Benchmark",
        f"{len(gold):,} intact propositions of folds {', '.join(map(str, folds))}, with gold trees and predicates. "
        "Counts are summed over folds and seeds. SD is the standard deviation of F1, and p is from a one-sided "
        "paired bootstrap over propositions. Times are those of training one fold.",
        comparison_table(systems),
        f"Recall ceiling: {ceilings['constituents']:.2f}% of the arguments are one constituent of Algorithm 1, "
        f"and {ceilings['runs']:.2f}% are a run of whole ones.",
        "## F1 by role",
        _roles_table(systems),
        "![F1 by role](f1-by-role.png)",
        "Confusion matrices: " + ", ".join(f"[{name}](<confusion-{name}.png>)" for name in systems),
    ]
    if paper:
        curve = paper["tables"][CURVE]
        sizes, f1 = [int(row["name"]) for row in curve], [row["f1"] for row in curve]
        plots.plot_learning_curve(sizes, f1, output / "learning-curve.png")
        parts += ["## Pham et al. 2015", f"These experiments took {paper['cpu_seconds']:.0f} CPU seconds."]
        parts += [part for title, rows in paper["tables"].items() for part in (f"### {title}", _paper_table(rows))]
        parts.append("![Learning curve](learning-curve.png)")
    markdown = "\n\n".join(parts) + "\n"
    data = {"folds": list(folds), "systems": systems, "recall_ceilings": ceilings, "paper": paper}
    for name, text in (("report.md", markdown), ("report.json", json.dumps(data, ensure_ascii=False, indent=1))):
        with replacing(output / name) as path:
            path.write_text(text, encoding="utf-8")
    return markdown
