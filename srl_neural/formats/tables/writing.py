"""Writing rows as the kind of table that a file's ending names."""

from collections.abc import Iterable
from importlib import import_module
from typing import TextIO

from srl_neural.formats.kinds import OutputKind
from srl_neural.formats.tables import BINARY_ENDINGS, delimited, json_rows
from srl_neural.formats.tables.table import Columns, Row


def write_table(rows: Iterable[Row], columns: Columns, stream: TextIO, ending: str) -> None:
    """Any ending that is not known gives CSV."""
    if ending in BINARY_ENDINGS:
        import_module(f"srl_neural.formats.tables.{ending[1:]}").write(rows, columns, stream.buffer)
    elif ending in (*OutputKind.jsonl.endings, ".json"):
        json_rows.write(rows, stream)
    else:
        delimited.write(rows, columns, stream, "\t" if ending == ".tsv" else ",")
