"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.core.splitting import LineBreaks
from srl_neural.formats.kinds import InputKind as InputKind


class Language(StrEnum):
    vi = "vi"
    ml = "ml"


INPUT_HELP = f"The kind of input: {', '.join(InputKind)}."

InputOption = Annotated[InputKind, typer.Option("--input", metavar="KIND", help=INPUT_HELP)]
EncodingOption = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="The input's encoding, such as utf-16.")
]
DeviceOption = Annotated[str, typer.Option("--device", metavar="DEVICE", help="auto, cpu, cuda, cuda:N or mps.")]
LanguageOption = Annotated[Language, typer.Option("--language", help="Vietnamese or Malayalam.")]
ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="PATH", help="A model's folder or Hugging Face Hub name. The default is the embedded model."
    ),
]
LexiconOption = Annotated[
    Path | None, typer.Option("--lexicon", metavar="FILE", help="Words to keep whole, one a line.")
]
LineBreaksOption = Annotated[
    LineBreaks,
    typer.Option("--line-breaks", help="Whether a line break ends a sentence: as the words suggest, always, or never."),
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", metavar="FILE", readable=False, help="Write here, and only if the whole run succeeds."),
]
