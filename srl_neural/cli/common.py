"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.formats.kinds import InputKind as InputKind


class Language(StrEnum):
    vi = "vi"
    ml = "ml"


INPUT_HELP = f"The kind of input: {', '.join(InputKind)}."

InputOption = Annotated[InputKind, typer.Option("--input", metavar="KIND", help=INPUT_HELP)]
EncodingOption = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="The input's encoding, such as utf-16.")
]
DeviceOption = Annotated[str, typer.Option("--device", metavar="DEVICE", help="auto, cpu, cuda or cuda:N.")]
LanguageOption = Annotated[Language, typer.Option("--language", help="Vietnamese or Malayalam.")]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="PATH", help="A model's folder. The default is the embedded model.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", metavar="FILE", readable=False, help="Write here, and only if the whole run succeeds."),
]
