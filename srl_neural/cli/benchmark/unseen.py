"""`scripts/benchmark.py unseen`."""

from pathlib import Path
from typing import Annotated

import typer


def unseen(folders: Annotated[list[Path], typer.Argument(help="Each config's folder of fold-K.jsonl.")]) -> None:
    """Score cross-validated systems on the propositions that played no part in choosing the neural configs."""
    from srl_neural.experiments.errors import score_unseen

    for folder in folders:
        print(score_unseen(folder))
