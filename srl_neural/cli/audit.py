"""`srl-neural audit`."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from srl_neural.cli.common import EncodingOption, OutputOption
from srl_neural.render.terminal import printable

if TYPE_CHECKING:
    from srl_neural.audit.report import Report

app = typer.Typer(
    help="Find annotation errors in a corpus, and judge tagsets.", no_args_is_help=True, rich_markup_mode=None
)

_TABLE_ROWS = 50


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    html = "html"


class Column(StrEnum):
    upos = "upos"
    xpos = "xpos"


Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE...", readable=False, help="The files of one corpus; none or - is standard input."),
]
Kind = Annotated[str, typer.Option("--input", metavar="KIND", help="tagged, trees or conllu.")]
WordKind = Annotated[str, typer.Option("--input", metavar="KIND", help="tagged, trees, conllu or words.")]
RoleKind = Annotated[str, typer.Option("--input", metavar="KIND", help="columns, xml, conll2005 or jsonl.")]
FormatOption = Annotated[Format, typer.Option("--format", help="A table, JSON Lines for programs, or a web page.")]
ColumnOption = Annotated[Column, typer.Option("--column", help="The tag column of CoNLL-U.")]
Top = Annotated[
    int | None,
    typer.Option(
        "--top", metavar="N", min=0, help=f"List the first N. The default is {_TABLE_ROWS} in a table, else all."
    ),
]
Mappings = Annotated[
    list[str] | None,
    typer.Option(
        "--mapping",
        metavar="FILE",
        help="A file with a tag and its new tag on each line, or one of treebank-basic, treebank-universal, "
        "vnqtag-40, vnqtag-25, vnqtag-treebank and vnqtag-basic. May be repeated.",
    ),
]


def _emit(
    check: Callable[[int | None], "Report"],
    top: int | None,
    form: Format,
    output: Path | None,
    files: list[Path] | None,
    mappings: list[str] | None = None,
) -> None:
    """Open the output first, so that a bad --output fails before the work."""
    from srl_neural.audit.report import WRITERS
    from srl_neural.formats.writing import open_output

    with open_output(output, [*(files or [Path("-")]), *map(Path, mappings or [])]) as stream:
        report = check(_TABLE_ROWS if top is None and form is Format.table else top)
        WRITERS[form](report, stream)
    if form is Format.jsonl:
        for warning in report.warnings:
            typer.echo(printable(warning), err=True)


@app.command()
def variation(
    files: Files = None,
    kind: Kind = "tagged",
    form: FormatOption = Format.table,
    top: Top = None,
    context: Annotated[int, typer.Option(metavar="N", min=1, help="The shortest n-gram that marks an error.")] = 5,
    fringe: Annotated[bool, typer.Option("--fringe", help="Also trust a nucleus at the end of its n-gram.")] = False,
    tagger: Annotated[bool, typer.Option(help="Add the doubts of a cross-validated tagger.")] = True,
    counts: Annotated[bool, typer.Option("--counts", help="Give only the table of counts by n.")] = False,
    column: ColumnOption = Column.upos,
    encoding: EncodingOption = "utf-8",
    output: OutputOption = None,
) -> None:
    """Rank likely tagging errors, from variation n-grams and a tagger."""
    from srl_neural.audit.corpus import read_corpus
    from srl_neural.audit.variation import counts_report, report

    def check(rows: int | None) -> "Report":
        corpus = read_corpus(files or [], kind, encoding, column)
        if counts:
            return counts_report(corpus, context=context, fringe=fringe)
        return report(corpus, top=rows, context=context, fringe=fringe, tagger=tagger, counts=form is not Format.jsonl)

    _emit(check, top, form, output, files)


@app.command()
def segmentation(
    files: Files = None,
    kind: WordKind = "tagged",
    form: FormatOption = Format.table,
    top: Top = None,
    context: Annotated[int, typer.Option(metavar="N", min=0, help="Syllables that must match on each side.")] = 1,
    encoding: EncodingOption = "utf-8",
    output: OutputOption = None,
) -> None:
    """Find the same syllables in the same context, split into words in different ways."""
    from srl_neural.audit.corpus import read_corpus
    from srl_neural.audit.segmentation import report

    def check(rows: int | None) -> "Report":
        return report(read_corpus(files or [], kind, encoding, None), top=rows, context=context)

    _emit(check, top, form, output, files)


@app.command()
def roles(
    files: Files = None,
    kind: RoleKind = "columns",
    form: FormatOption = Format.table,
    top: Top = None,
    labeller: Annotated[bool, typer.Option(help="Add a cross-validated labeller; needs the train extra.")] = True,
    encoding: EncodingOption = "utf-8",
    output: OutputOption = None,
) -> None:
    """Rank likely role errors, from phrases that recur under a predicate and a labeller."""
    from srl_neural.audit.roles import read_propositions, report

    def check(rows: int | None) -> "Report":
        return report(read_propositions(files or [], kind, encoding), top=rows, labeller=labeller)

    _emit(check, top, form, output, files)


@app.command()
def purity(
    files: Files = None,
    kind: Kind = "tagged",
    form: FormatOption = Format.table,
    top: Top = None,
    mappings: Mappings = None,
    threshold: Annotated[
        float, typer.Option(metavar="PERCENT", min=0, max=100, help="A frequent frame's share of all frames.")
    ] = 0.03,
    column: ColumnOption = Column.upos,
    encoding: EncodingOption = "utf-8",
    output: OutputOption = None,
) -> None:
    """Measure how well frequent frames predict the tag, in the tagset and in each reduction."""
    from srl_neural.audit.corpus import read_corpus
    from srl_neural.audit.mapping import load_mapping
    from srl_neural.audit.purity import report

    def check(rows: int | None) -> "Report":
        loaded = [load_mapping(name) for name in mappings or []]
        return report(read_corpus(files or [], kind, encoding, column), loaded, top=rows, threshold=threshold)

    _emit(check, top, form, output, files, mappings)


@app.command()
def convert(
    files: Files = None,
    kind: Kind = "tagged",
    form: FormatOption = Format.table,
    top: Top = None,
    mappings: Mappings = None,
    column: ColumnOption = Column.upos,
    encoding: EncodingOption = "utf-8",
    output: OutputOption = None,
) -> None:
    """Count the words whose tags a mapping merges. The default mappings are the treebank's two."""
    from srl_neural.audit.convert import report
    from srl_neural.audit.corpus import read_corpus
    from srl_neural.audit.mapping import load_mapping

    def check(rows: int | None) -> "Report":
        loaded = [load_mapping(name) for name in mappings or ["treebank-basic", "treebank-universal"]]
        return report(read_corpus(files or [], kind, encoding, column), loaded, top=rows)

    _emit(check, top, form, output, files, mappings)
