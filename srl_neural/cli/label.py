"""`srl-neural label`."""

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
    ModelOption,
    OutputOption,
)
from srl_neural.formats.kinds import WITH_TREES, OutputKind


def label(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", readable=False, help="Files to label. None, or -, is standard input."),
    ] = None,
    text: Annotated[str | None, typer.Option(metavar="STRING", help="Label this string instead of files.")] = None,
    kind: InputOption = InputKind.text,
    form: Annotated[
        OutputKind, typer.Option("--format", metavar="KIND", help=f"The kind of output: {', '.join(OutputKind)}.")
    ] = OutputKind.table,
    model: ModelOption = None,
    language: LanguageOption = Language.vi,
    device: DeviceOption = "auto",
    output: OutputOption = None,
    encoding: EncodingOption = "utf-8",
    words: Annotated[bool, typer.Option("--words", help="Add words and their POS to table and jsonl.")] = False,
    trees: Annotated[bool, typer.Option("--trees", help="Add the tree to table and jsonl.")] = False,
) -> None:
    """Label files, a string or standard input."""
    import srl_neural
    from srl_neural.formats.batches import streamed
    from srl_neural.formats.inputs import Inputs
    from srl_neural.formats.writing import open_output
    from srl_neural.render.writing import write

    inputs = Inputs.checked(files or [], text, kind.value, encoding)
    parse = trees or form in WITH_TREES
    with open_output(output, inputs.files) as stream:
        labeller = srl_neural.load(model, language=language.value, device=device)
        sentences = streamed(
            inputs.read(labeller.split),
            lambda batch: labeller.label_batch(batch, trees=parse),
            stream.flush,
            live=inputs.live,
        )
        write(sentences, stream, form, words=words, trees=trees, offsets=kind == "text", language=language.value)
