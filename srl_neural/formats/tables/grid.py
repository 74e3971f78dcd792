"""Finding the table in a grid of cells, as a spreadsheet holds it: under a title, with empty rows and columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from srl_neural.core.errors import InputError
from srl_neural.formats.tables.table import Row, Table, as_text, find_column, matching, survey, unused

Grid = Iterable[tuple[int, Sequence[Any]]]
"""Rows of cells, each after its line number. A blank line is a row of no cells."""

TOP = 50
"""The header is sought in this many rows."""


class Header(NamedTuple):
    has_column: bool
    width: int  # up to the last cell that is filled
    place: int
    names: list[str]


def _width(cells: Sequence[Any]) -> int:
    width = len(cells)
    while width and not as_text(cells[width - 1]).strip():
        width -= 1
    return width


def find_header(grid: Grid, column: str) -> Header:
    """The widest row that names `column` and could be a header; failing that, the widest that could be one.

    The rows above a header, back to an empty one, are titles and so narrower. This keeps a row of data from
    passing for the header when one of its cells happens to be the name.
    """
    best, above = Header(False, 0, 0, []), 0
    for place, (_, cells) in enumerate(islice(grid, TOP)):
        names, width = [as_text(cell) for cell in cells], _width(cells)
        if width > above or above == 1:
            header = Header(bool(matching(names[:width], column)), width, place, names)
            best = max(best, header, key=lambda header: header[:2])
        above = max(above, width) if width else 0
    return best


def _rows(grid: Callable[[], Grid], header: Header, names: list[str], source: str) -> Iterator[tuple[int, Row]]:
    width = len(names)
    for line, cells in islice(grid(), header.place + 1, None):
        if len(cells) > width and (filled := _width(cells)) > width:
            cause = f"this row has {filled} cells, but the header has {width}; quote a cell that holds the separator"
            raise InputError(source, line, cause)
        # An empty row is padding, unless the table has one column: then it is an empty cell.
        if cells and (width == 1 or _width(cells)):
            yield line, dict(zip(names, cells, strict=False))


def read(grid: Callable[[], Grid], header: Header, source: str, column: str, sheet: str | None = None) -> Table:
    place = find_column(header.names, column, source)
    names: dict[str, None] = {}
    for number, name in enumerate(header.names, 1):
        names[unused(name if name.strip() else f"column_{number}", names)] = None
    # A column with no name is kept only if it has a value somewhere.
    unnamed = {new for new, old in zip(names, header.names, strict=True) if not old.strip()}
    rows = partial(_rows, grid, header, list(names), source)
    filled = ({name: value for name, value in row.items() if value != ""} for _, row in rows())
    columns, size = survey(filled, names)
    columns = {name: types for name, types in columns.items() if types or name not in unnamed}
    return Table(source, columns, list(names)[place], size, rows, sheet)
