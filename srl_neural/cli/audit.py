"""`srl-neural audit`."""

from collections.abc import Callable
from enum import StrEnum
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from srl_neural.cli.common import EncodingOption, OutputOption
from srl_neural.formats.kinds import InputKind
from srl_neural.render.terminal import printable

if TYPE_CHECKING:
    from srl_neural.audit.corpus import Corpus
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
Kind = Annotated[
    InputKind | None,
    typer.Option("--input", metavar="KIND", help="The format. By default a file's ending or first lines tell it."),
]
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


class Shared(NamedTuple):
    """The arguments that every check takes."""

    files: Files = None
    kind: Kind = None
    form: FormatOption = Format.table
    top: Top = None
    encoding: EncodingOption = "utf-8"
    output: OutputOption = None

    def corpus(self, column: Column | None) -> "Corpus":
        from srl_neural.audit.corpus import read_corpus

        return read_corpus(self.files or [], self.kind, self.encoding, column)


def _command(check: Callable[..., "Report"]) -> Callable[..., None]:
    """Register a check as a command. It takes the `Shared` arguments before its own, and writes the report."""

    def command(**options: Any) -> None:
        from srl_neural.audit.report import WRITERS
        from srl_neural.formats.writing import open_output

        shared = Shared(*map(options.pop, Shared._fields))
        if shared.top is None and shared.form is Format.table:
            shared = shared._replace(top=_TABLE_ROWS)
        inputs = [*(shared.files or [Path("-")]), *map(Path, options.get("mappings") or [])]
        with open_output(shared.output, inputs) as stream:  # first, so that a bad --output fails before the work
            report = check(shared, **options)
            WRITERS[shared.form](report, stream)
        if shared.form is Format.jsonl:
            for warning in report.warnings:
                typer.echo(printable(warning), err=True)

    _, *parameters = signature(check).parameters.values()
    command.__signature__ = Signature([*signature(Shared).parameters.values(), *parameters])  # type: ignore[attr-defined]
    return app.command(check.__name__, help=check.__doc__)(command)


@_command
def variation(
    shared: Shared,
    context: Annotated[int, typer.Option(metavar="N", min=1, help="The shortest n-gram that marks an error.")] = 5,
    fringe: Annotated[bool, typer.Option("--fringe", help="Also trust a nucleus at the end of its n-gram.")] = False,
    tagger: Annotated[bool, typer.Option(help="Add the tags that a cross-validated tagger disagrees with.")] = True,
    counts: Annotated[bool, typer.Option("--counts", help="Give only the table of counts by n.")] = False,
    column: ColumnOption = Column.upos,
) -> "Report":
    """Rank likely tagging errors, from variation n-grams and a tagger."""
    from srl_neural.audit.variation import counts_report, report

    corpus, with_counts = shared.corpus(column), shared.form is not Format.jsonl
    if counts:
        return counts_report(corpus, context=context, fringe=fringe)
    return report(corpus, top=shared.top, context=context, fringe=fringe, tagger=tagger, counts=with_counts)


@_command
def segmentation(
    shared: Shared,
    context: Annotated[int, typer.Option(metavar="N", min=0, help="Syllables that must match on each side.")] = 1,
) -> "Report":
    """Find the same syllables in the same context, split into words in different ways."""
    from srl_neural.audit.segmentation import report

    return report(shared.corpus(column=None), top=shared.top, context=context)


@_command
def roles(
    shared: Shared,
    labeller: Annotated[bool, typer.Option(help="Add a cross-validated labeller; needs the train extra.")] = True,
) -> "Report":
    """Rank likely role errors, from phrases that recur under a predicate and a labeller."""
    from srl_neural.audit.roles import read_propositions, report

    corpus = read_propositions(shared.files or [], shared.kind, shared.encoding)
    return report(corpus, top=shared.top, labeller=labeller)


@_command
def purity(
    shared: Shared,
    mappings: Mappings = None,
    threshold: Annotated[
        float, typer.Option(metavar="PERCENT", min=0, max=100, help="A frequent frame's share of all frames.")
    ] = 0.03,
    column: ColumnOption = Column.upos,
) -> "Report":
    """Measure how well frequent frames predict the tag, in the tagset and in each reduction."""
    from srl_neural.audit.mapping import load_mapping
    from srl_neural.audit.purity import report

    loaded = [load_mapping(name) for name in mappings or []]
    return report(shared.corpus(column), loaded, top=shared.top, threshold=threshold)


@_command
def convert(shared: Shared, mappings: Mappings = None, column: ColumnOption = Column.upos) -> "Report":
    """Count the words whose tags a mapping merges. The default mappings are the treebank's two."""
    from srl_neural.audit.convert import report
    from srl_neural.audit.mapping import load_mapping

    loaded = [load_mapping(name) for name in mappings or ["treebank-basic", "treebank-universal"]]
    return report(shared.corpus(column), loaded, top=shared.top)
