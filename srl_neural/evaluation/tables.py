"""Tables as Markdown that also lines up in a terminal."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from srl_neural.evaluation.scores import Counts, Scores
from srl_neural.render.terminal import printable

_MARKUP = re.compile(r"[\\|<\[`*]")


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """The first column is set left and the rest right. Floats get two decimals, and None is blank."""

    def text(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.2f}"
        return "" if value is None else _MARKUP.sub(r"\\\g<0>", printable(str(value)))

    cells = [[text(value) for value in row] for row in (header, *rows)]
    widths = [max(3, *map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    lines = []
    for first, *rest in cells:
        padded = [" " * (width - cell_len(cell)) + cell for cell, width in zip(rest, widths[1:], strict=True)]
        lines.append(f"| {' | '.join([first + ' ' * (widths[0] - cell_len(first)), *padded])} |")
    return "\n".join(lines)


def figures(counts: Counts) -> list[float]:
    return [counts.precision, counts.recall, counts.f1]


def role_table(scores: Scores) -> str:
    named = [*scores.roles.items(), ("all arguments", scores.arguments), ("predicates", scores.predicates)]
    rows = [[name, *figures(counts), *counts] for name, counts in named]
    return markdown_table(["role", "precision", "recall", "F1", "correct", "predicted", "gold"], rows)
