"""`scripts/benchmark.py errors`."""

from pathlib import Path
from typing import Annotated

import typer


def errors(
    folder: Annotated[Path, typer.Argument(help="One config's folder of fold-K.jsonl.")],
    count: Annotated[int, typer.Option(min=0, help="Errors to show.")] = 60,
    seed: Annotated[int, typer.Option(help="Random seed.")] = 1,
) -> None:
    """Print a random sample of the spans on which a cross-validated system and the PropBank disagree."""
    from srl_neural.experiments.errors import sample_errors

    print(sample_errors(folder, count, seed))
