"""What every check returns, and its three forms: text tables, JSON Lines and a web page."""

import json
import shutil
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TextIO

from srl_neural.render.pages import environment
from srl_neural.render.terminal import cell, console, printable

Record = dict[str, Any]

PLACE = {"place": "{file}:{line}"}


class Table(NamedTuple):
    """`columns` maps each heading to a format string for a record. `total` counts the records before `--top`."""

    title: str
    kind: str  # the `kind` of its JSON records
    columns: Mapping[str, str]
    records: Sequence[Record]
    total: int = 0

    @property
    def caption(self) -> str:
        if self.total > len(self.records):
            return f"{self.title}: the first {len(self.records):,} of {self.total:,} (--top sets how many)"
        return self.title if self.records else f"{self.title}: none"

    def rows(self) -> list[list[str]]:
        shown = ({key: _shown(value) for key, value in record.items()} for record in self.records)
        return [[form.format_map(record).strip() for form in self.columns.values()] for record in shown]


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{key} ×{count}" for key, count in counts.items())


def _shown(value: Any) -> Any:
    if isinstance(value, dict):
        return listed(value)
    return "; ".join(map(str, value)) if isinstance(value, list) else "-" if value is None else value


@dataclass(frozen=True)
class Report:
    title: str
    notes: Sequence[str]
    tables: Sequence[Table]
    warnings: Sequence[str] = ()  # unlike notes, shown beside JSON Lines too, on standard error


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Lines that break at spaces only, so that words and paths can still be searched for."""
    return textwrap.wrap(text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _block(headings: Iterable[str], row: Sequence[str], width: int) -> Iterator[str]:
    """A row as its first cell, and under it `heading: cell` for the others, as many to a line as fit."""
    lines: list[str] = []
    for heading, text in list(zip(headings, row, strict=True))[1:]:
        if not text:
            continue
        field = f"  {heading}: {text}"
        if lines and len(lines[-1]) + 1 + len(field) <= width:
            lines[-1] += f" {field}"
        else:
            lines.append(field)
    for line in (row[0], *lines):
        yield from _wrapped(line, width, "    ")


def write_table(report: Report, stream: TextIO) -> None:
    """Each table as a grid if that fits the terminal, or else as a block of lines for each row."""
    from rich import box
    from rich.cells import cell_len
    from rich.table import Table as Grid

    screen, width = console(stream), shutil.get_terminal_size().columns

    def say(text: str, style: str = "") -> None:
        for line in _wrapped(printable(text), width):
            screen.print(cell(line, style), soft_wrap=True)

    for note in (report.title, *report.notes, *report.warnings):
        say(note)
    for table in report.tables:
        screen.print()
        say(table.caption, "bold")
        if not (rows := [list(map(printable, row)) for row in table.rows()]):
            continue
        if sum(max(map(cell_len, column)) + 2 for column in zip(table.columns, *rows, strict=True)) > width:
            for row in rows:
                print("", *_block(table.columns, row, width), sep="\n", file=stream)
            continue
        grid = Grid(*table.columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in rows:
            grid.add_row(*map(cell, row))
        screen.print(grid)


def write_jsonl(report: Report, stream: TextIO) -> None:
    for table in report.tables:
        for record in table.records:
            stream.write(json.dumps({"kind": table.kind, **record}, ensure_ascii=False) + "\n")


def write_html(report: Report, stream: TextIO) -> None:
    stream.writelines(environment("srl_neural.audit").get_template("report.html").generate(report=report))


WRITERS = {"table": write_table, "jsonl": write_jsonl, "html": write_html}
