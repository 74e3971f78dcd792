"""`srl-neural convert`."""

from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import EncodingOption, Language, LanguageOption, OutputOption
from srl_neural.formats.kinds import InputKind, OutputKind

_INPUT_HELP = f"{', '.join(InputKind)}. By default each file's ending or first lines tell."
_FORMAT_HELP = f"{', '.join(OutputKind)}. By default the ending of --output tells, and standard output gets jsonl."


def convert(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", readable=False, help="Files to convert. None, or -, is standard input."),
    ] = None,
    kind: Annotated[InputKind | None, typer.Option("--input", metavar="KIND", help=_INPUT_HELP)] = None,
    form: Annotated[OutputKind | None, typer.Option("--format", metavar="KIND", help=_FORMAT_HELP)] = None,
    output: OutputOption = None,
    encoding: EncodingOption = "utf-8",
    language: LanguageOption = Language.vi,
) -> None:
    """Write files in another format, with their own words, trees and roles. No model runs."""
    from srl_neural.formats.inputs import Inputs
    from srl_neural.formats.writing import open_output
    from srl_neural.render.writing import write_file

    form = form or OutputKind.for_output(output)
    inputs = Inputs.checked(files or [], None, kind, encoding)
    with open_output(output, inputs.files) as stream:
        write_file(inputs.read(), stream, form, language=language.value)
