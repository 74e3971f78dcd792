"""Excel workbooks. A workbook is held in memory while it is read."""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from functools import partial
from typing import Any, BinaryIO
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from srl_neural.core.errors import InputError, SrlError
from srl_neural.formats.tables import grid
from srl_neural.formats.tables.table import Columns, Row, Table, as_text, is_missing

MAX_UNPACKED = 1_000_000_000
MAX_ROWS, MAX_CELL = 1_048_576, 32_767  # Excel's own limits
_EXACT = 10**15  # Excel keeps 15 digits of a number

# XML cannot hold control characters, so a workbook spells them as `_x001B_`.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_SPELLED = re.compile("_x(00[01][0-9A-F]|FFF[EF])_")

Cells = list[list[Any]]


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _SPELLED.sub(lambda match: chr(int(match[1], 16)), value)
    if type(value) is int and len(digits := cell.number_format) > 1 and not digits.strip("0"):
        return str(value).zfill(len(digits))  # the number 7 in the format 000, which the user sees as 007
    return value


def _read_sheet(sheet: Any, results: Any) -> Cells:
    """The values that Excel shows. `results` is the same sheet with each formula's result in its place."""
    sheet.reset_dimensions()  # some programs store a wrong size, which would hide rows
    rows: Cells = []
    formulas: set[tuple[int, int]] = set()
    for cells in sheet.iter_rows():
        formulas.update((len(rows), place) for place, cell in enumerate(cells) if cell.data_type == "f")
        rows.append([_value(cell) for cell in cells])
        while rows[-1] and rows[-1][-1] is None:
            rows[-1].pop()
    if formulas:
        results.reset_dimensions()
        for number, cells in enumerate(results.iter_rows()):
            for place, cell in enumerate(cells):
                # A formula that no spreadsheet has computed has no result, and stays as it was written.
                if (number, place) in formulas and (cell.value is not None or cell.data_type != "n"):
                    rows[number][place] = _value(cell)
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _read_sheets(file: BinaryIO, source: str) -> dict[str, Cells]:
    try:
        if sum(part.file_size for part in ZipFile(file).infolist()) > MAX_UNPACKED:
            raise InputError(source, None, f"the workbook unpacks to over {MAX_UNPACKED:,} bytes; save it as CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no cells
            book, results = (load_workbook(file, read_only=True, data_only=only) for only in (False, True))
            return {sheet.title: _read_sheet(sheet, results[sheet.title]) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(source, None, f"not an .xlsx workbook, or a damaged or locked one ({error})") from None


def _grid(rows: Cells) -> Iterator[tuple[int, list[Any]]]:
    return ((line, cells or [None]) for line, cells in enumerate(rows, 1))


def read(file: BinaryIO, source: str, column: str) -> list[Table]:
    """A table for each sheet that has the column."""
    sheets = _read_sheets(file, source)
    headers = {name: grid.find_header(_grid(rows), column) for name, rows in sheets.items()}
    widest = max(headers, key=lambda name: headers[name].width)
    tables = []
    for name in [name for name in sheets if headers[name].has_column] or [widest]:
        rows, header = sheets[name], headers[name]
        header.names.extend([""] * (max(map(len, rows[header.place :]), default=0) - len(header.names)))
        tables.append(grid.read(partial(_grid, rows), header, source, column, name))
    return tables


def _cell(sheet: Any, value: Any) -> Any:
    if is_missing(value) or value == "":
        return None
    if isinstance(value, int | float) and abs(value) < _EXACT:
        return value
    if isinstance(value, date | time | timedelta) and getattr(value, "tzinfo", None) is None:
        return value
    text = _CONTROL.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))
    if len(text) > MAX_CELL:
        raise SrlError(f"{text[:30]!r}... is over Excel's limit of {MAX_CELL:,} characters a cell; write .csv instead")
    if text[0] not in "=#":
        return text
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # or openpyxl stores it as a formula or an error value
    return cell


def write(rows: Iterable[Row], columns: Columns, file: BinaryIO) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("events")
    sheet.freeze_panes = "A2"
    header = []
    for number, (name, types) in enumerate(columns.items(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = 10 if types <= {int, float, bool} else 20
        header.append(cell := WriteOnlyCell(sheet, _CONTROL.sub(" ", name)))
        cell.data_type, cell.font = "s", Font(bold=True)
    try:
        sheet.append(header)
        for number, row in enumerate(rows, 2):
            if number > MAX_ROWS:
                raise SrlError(f"the result is over Excel's limit of {MAX_ROWS:,} rows; write .csv or .parquet instead")
            sheet.append([_cell(sheet, row.get(name)) for name in columns])
    except BaseException:
        sheet.close()  # or its unfinished XML complains when it is collected
        raise
    book.save(file)
