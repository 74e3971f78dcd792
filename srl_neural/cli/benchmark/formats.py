"""`scripts/benchmark.py formats`."""

from typing import Annotated

import typer


def formats(copies: Annotated[int, typer.Option(min=1, metavar="N", help="Repeat the corpus this often.")] = 4) -> None:
    """Time the readers, the writers and the scorer, which are all that convert and evaluate --predictions run."""
    from srl_neural.evaluation.tables import markdown_table
    from srl_neural.experiments.format_speed import format_rates

    print(markdown_table(["step", "sentences a CPU second"], list(format_rates(copies).items())))
