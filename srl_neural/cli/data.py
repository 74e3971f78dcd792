"""`srl-neural data`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, help="Manage the corpora.")


@app.command()
def fetch(
    from_folder: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="DIR",
            help="Copy from a folder laid out as the data folder is.",
        ),
    ] = None,
) -> None:
    """Put the corpora in the data folder: SRL_NEURAL_DATA, else your cache."""
    from srl_neural.corpora import fetch as download
    from srl_neural.corpora.folder import data_folder
    from srl_neural.corpora.propbank import restoration_counts
    from srl_neural.corpora.sources import OPEN_TEXT

    fetched, wanted = download.fetch(from_folder)
    print(f"{data_folder()}: {fetched} files fetched, {wanted - fetched} already there")
    if not (data_folder() / OPEN_TEXT).exists():
        print(f"{from_folder} has no {OPEN_TEXT}/, which only training on the open text needs")
    restored, damaged = restoration_counts()
    print(f"Names restored from the treebank in {restored:,} of the {damaged:,} PropBank propositions that lost some")
