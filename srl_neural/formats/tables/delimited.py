"""CSV and TSV."""

import csv
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TextIO

from srl_neural.core.errors import InputError
from srl_neural.core.files import MAX_LINE
from srl_neural.formats.tables import grid
from srl_neural.formats.tables.table import Columns, Row, Table, as_text

Lines = Callable[[], Iterable[str]]

# The first is in no text. It reads a table of one column, whose commas Excel does not quote if it separates by `;`.
_SEPARATORS = "\x1f,;\t|"
_FORMULA_STARTS = frozenset("=+-@\t\r\n ")
_FORMULA = re.compile(r"\s*+(?![+-][\d .,]*(?:[eE][+-]?\d+|%)?\Z)[=+\-@]")  # a signed number is none


def _grid(lines: Lines, source: str, separator: str, quoted: bool = True) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_LINE)
    reader = csv.reader(lines(), delimiter=separator, strict=True, quotechar='"' if quoted else None)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f'a quoted cell does not end where it should ({error}); inside one, write " as ""'
        raise InputError(source, line, cause) from None


def _top(rows: grid.Grid) -> grid.Grid:
    """The first rows, as far as they can be read with a separator that may be the wrong one."""
    top = []
    with suppress(InputError):
        for row in islice(rows, grid.TOP):
            top.append(row)
    return top


def read(lines: Lines, source: str, column: str) -> Table:
    list(islice(lines(), grid.TOP))  # a wrong encoding is reported as that, and not as a missing column
    headers = {each: grid.find_header(_top(_grid(lines, source, each)), column) for each in _SEPARATORS}
    separator = max(headers, key=lambda each: _evidence(headers[each]))
    header = headers[separator]
    try:
        return grid.read(partial(_grid, lines, source, separator), header, source, column)
    except InputError as error:
        if separator == "\t" and "quoted cell" in error.cause:  # many programs write TSV with no quoting at all
            return grid.read(partial(_grid, lines, source, separator, False), header, source, column)
        raise


def _evidence(header: grid.Header) -> tuple[bool, int]:
    """How well a separator fits. When none finds the column, the message lists the names nearest the top."""
    return header.has_column, header.width if header.has_column or header.place < 5 else 0


def _cell(value: Any) -> Any:
    """The cell, with an apostrophe before text that a spreadsheet would run as a formula."""
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) in (int, float) and value == value:
        return value
    text = as_text(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _starts_a_file(stream: TextIO) -> bool:
    with suppress(OSError):
        status = os.fstat(stream.fileno())
        return stat.S_ISREG(status.st_mode) and status.st_size == 0
    return False


def write(rows: Iterable[Row], columns: Columns, stream: TextIO, separator: str = ",", mark: bool = False) -> None:
    """A file, or any stream with `mark`, starts with a byte-order mark: without it Excel garbles the accents."""
    if mark or _starts_a_file(stream):
        stream.write("\ufeff")
    writer = csv.writer(stream, delimiter=separator)
    writer.writerow(map(_cell, columns))
    for row in rows:
        cells = map(row.get, columns)
        writer.writerow([v if type(v) is str and v[:1] not in _FORMULA_STARTS else _cell(v) for v in cells])
