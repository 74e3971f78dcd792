"""`srl-neural label`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import (
    DeviceOption,
    EncodingOption,
    InputKind,
    InputOption,
    Language,
    LanguageOption,
    LexiconOption,
    LineBreaksOption,
    ModelOption,
    OutputOption,
)
from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.files import COLUMN_ADVICE
from srl_neural.formats.kinds import OutputKind
from srl_neural.formats.tables import BINARY_ENDINGS, EVENTS, OTHER_SPREADSHEETS, TABLE_ENDINGS

Format = StrEnum("Format", [*OutputKind, EVENTS])  # type: ignore[misc]

MinScoreOption = Annotated[
    float, typer.Option("--min-score", metavar="P", min=0, max=1, help="Leave out arguments with a lower score.")
]
_FORMAT_HELP = (
    f"The kind of output: {', '.join(Format)}. By default the ending of --output chooses it; "
    "failing that it is table, or events with --column."
)


def _choose_format(form: str | None, output: Path | None, column: str | None) -> str:
    ending = output.suffix.lower() if output else ""
    if ending in OTHER_SPREADSHEETS:
        raise SrlError(f"{output}: {ending} files cannot be written; use .xlsx or .csv")
    if ending in BINARY_ENDINGS and form not in (None, EVENTS):
        raise SrlError(f"{output}: only --format events can be written as {ending}")
    if ending in TABLE_ENDINGS:
        return form or EVENTS
    by_ending = OutputKind.jsonl if ending == ".json" else OutputKind.by_ending(output)
    return form or by_ending or (OutputKind.table if column is None else EVENTS)


def _check_input(files: list[Path], text: str | None, kind: InputKind, column: str | None) -> None:
    if column is not None and (text is not None or kind not in (InputKind.text, InputKind.jsonl)):
        raise SrlError("--column reads running text from a table, so it goes with neither --text nor --input")
    for path in files:
        is_table = path.suffix.lower() in (*TABLE_ENDINGS, *OTHER_SPREADSHEETS)
        if is_table and column is None and kind == InputKind.text and path.is_file():
            raise InputError(str(path), None, f"this is a table: {COLUMN_ADVICE}")


def label(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", readable=False, help="Files to label. None, or -, is standard input."),
    ] = None,
    text: Annotated[str | None, typer.Option(metavar="STRING", help="Label this string instead of files.")] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Read tables (CSV, TSV, xlsx, Parquet, JSON Lines) and label this column."),
    ] = None,
    kind: InputOption = InputKind.text,
    form: Annotated[Format | None, typer.Option("--format", metavar="KIND", help=_FORMAT_HELP)] = None,
    min_score: MinScoreOption = 0.0,
    model: ModelOption = None,
    language: LanguageOption = Language.vi,
    device: DeviceOption = "auto",
    lexicon: LexiconOption = None,
    line_breaks: LineBreaksOption = "auto",
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="Label in this many processes, one thread each.")] = 1,
    output: OutputOption = None,
    encoding: EncodingOption = "utf-8",
    words: Annotated[bool, typer.Option("--words", help="Add words and their POS to table and jsonl.")] = False,
    trees: Annotated[bool, typer.Option("--trees", help="Add the tree to table and jsonl.")] = False,
) -> None:
    """Label files, tables, a string or standard input."""
    import srl_neural
    from srl_neural.cli.label_jobs import Output, label_inputs, label_tables
    from srl_neural.formats.inputs import Inputs

    files = files or []
    _check_input(files, text, kind, column)
    result = Output(output, _choose_format(form, output, column), min_score, words, trees)

    def load() -> srl_neural.Labeller:
        return srl_neural.load(model, language=language.value, device=device, lexicon=lexicon, line_breaks=line_breaks)

    if column is None:
        label_inputs(Inputs.checked(files, text, kind.value, encoding, language.value), load, result, jobs)
    else:
        label_tables(files, column, encoding, load, result, jobs)
