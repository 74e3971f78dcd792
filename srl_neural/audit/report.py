"""What every check returns, and its three forms: text tables, JSON Lines and a web page."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TextIO

from srl_neural.render.pages import environment
from srl_neural.render.terminal import cell, console

Record = dict[str, Any]

PLACE = {"place": "{file}:{line}"}


class Table(NamedTuple):
    """`columns` gives each heading a format string over a record. `total` counts the rows left out too."""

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
    warnings: Sequence[str] = ()  # notes that must not be missed, even where the format has no place for notes


def write_table(report: Report, stream: TextIO) -> None:
    from rich import box
    from rich.table import Table as Grid

    screen = console(stream)
    for line in (report.title, *report.notes, *report.warnings):
        screen.print(cell(line))
    for table in report.tables:
        screen.print()
        screen.print(cell(table.caption, "bold"))
        if table.records:
            grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            for heading in table.columns:
                grid.add_column(heading, overflow="fold")
            for row in table.rows():
                grid.add_row(*map(cell, row))
            screen.print(grid)


def write_jsonl(report: Report, stream: TextIO) -> None:
    for table in report.tables:
        for record in table.records:
            stream.write(json.dumps({"kind": table.kind, **record}, ensure_ascii=False) + "\n")


def write_html(report: Report, stream: TextIO) -> None:
    stream.writelines(environment("srl_neural.audit").get_template("report.html").generate(report=report))


WRITERS = {"table": write_table, "jsonl": write_jsonl, "html": write_html}
