"""The benchmark's pictures. They use no pyplot, so they need no display and change no global state."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from srl_neural.core.files import replacing
from srl_neural.evaluation.scores import NOTHING

_ROLES = 14  # the commonest; the rest have too few arguments to show


def _save(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png", dpi=130)


def plot_learning_curve(sizes: Sequence[int], f1: Sequence[float], path: Path) -> None:
    figure = Figure((6, 3.6), layout="constrained")
    axes = figure.add_subplot(title="Learning curve of the SVM with Φ15", xlabel="training propositions", ylabel="F1")
    axes.plot(sizes, f1, marker="o")
    axes.grid(alpha=0.3)
    _save(figure, path)


def plot_roles(systems: Mapping[str, Mapping[str, Any]], path: Path) -> None:
    roles = list(next(iter(systems.values()))["roles"])[:_ROLES]
    figure = Figure((11, 4), layout="constrained")
    axes = figure.add_subplot(title="F1 by role, commonest first", ylabel="F1", ylim=(0, 100))
    width = 0.8 / len(systems)
    for index, (name, result) in enumerate(systems.items()):
        heights = [result["roles"][role]["f1"] for role in roles]
        axes.bar(np.arange(len(roles)) - 0.4 + index * width, heights, width, align="edge", label=name)
    axes.set_xticks(range(len(roles)), roles, rotation=40, ha="right")
    figure.legend(loc="outside right upper")
    _save(figure, path)


def plot_confusion(name: str, result: Mapping[str, Any], path: Path) -> None:
    roles = list(result["roles"])[:_ROLES]
    names = [*roles, "other role", "no such span"]
    places = {role: index for index, role in enumerate(roles)} | {NOTHING: len(roles) + 1}
    counts = np.zeros((len(names), len(names)), dtype=int)
    for cell in result["confusion"]:
        counts[places.get(cell["gold"], len(roles)), places.get(cell["system"], len(roles))] += cell["count"]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    figure = Figure((8.5, 8), layout="constrained")
    axes = figure.add_subplot(
        title=f"{name}: spans by role, shaded by share of the row", xlabel="system", ylabel="gold"
    )
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    axes.set_xticks(range(len(names)), names, rotation=60, ha="right")
    axes.set_yticks(range(len(names)), names)
    for row, column in zip(*counts.nonzero(), strict=True):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, str(counts[row, column]), ha="center", va="center", size=8, color=colour)
    _save(figure, path)
