"""Options that the training and scoring commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from srl_neural.formats.kinds import WITH_ROLES, InputKind


class Report(StrEnum):
    table = "table"
    json = "json"


CONFIG_HELP = "A TOML file, or the name of a shipped config such as svm."
LABELLED_HELP = f"{', '.join(WITH_ROLES)}. By default the file's ending or first lines tell."

LabelledInputOption = Annotated[InputKind | None, typer.Option("--input", metavar="KIND", help=LABELLED_HELP)]
ReportOption = Annotated[Report, typer.Option("--format", help="A table, or JSON for programs.")]
SeedOption = Annotated[int | None, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Replace the config's seed.")]
SeedsOption = Annotated[
    list[int] | None,
    typer.Option("--seed", min=0, max=2**32 - 1, metavar="N", help="Replace the configs' seed. Repeat it for several."),
]
FoldsOption = Annotated[str, typer.Option("--folds", metavar="LIST", help="The folds to run, such as 0,3-5.")]
JobsOption = Annotated[int, typer.Option("--jobs", min=1, metavar="N", help="Processes, each with one thread.")]
RedoOption = Annotated[bool, typer.Option("--overwrite", help="Redo the folds of a config that has changed.")]
