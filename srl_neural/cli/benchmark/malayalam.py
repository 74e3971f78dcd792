"""`scripts/benchmark.py malayalam`."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer


def malayalam(
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="Instead of the shipped model.")] = None,
    heads: Annotated[Path | None, typer.Option(metavar="FILE", help="JSON Lines with roles on head words.")] = None,
    timing: Annotated[Path | None, typer.Option(metavar="FILE", help="Text to time, one sentence a line.")] = None,
    test: Annotated[bool, typer.Option(help="Score the test sentences.")] = True,
    folds: Annotated[int | None, typer.Option(min=2, help="Also cross-validate on the training sentences.")] = None,
) -> None:
    """Score the Malayalam labeller beside its rules alone, and measure its calibration and speed."""
    from srl_neural.experiments.malayalam import cross_validation, head_scores, phrase_scores, speed

    for line in chain(
        speed(model, timing) if timing else (),
        phrase_scores(model) if test else (),
        head_scores(model, heads) if heads else (),
    ):
        typer.echo(line)
    if folds:
        typer.echo(cross_validation(folds))
