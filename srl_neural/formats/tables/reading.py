"""Opening tables of any kind. Each is read twice: once to check it and learn its columns, and once to label it."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from srl_neural.core.errors import InputError
from srl_neural.core.files import STDIN, read_lines
from srl_neural.formats.tables import OTHER_SPREADSHEETS, delimited, json_rows
from srl_neural.formats.tables.table import Table


def read_table(path: Path, column: str, encoding: str = "utf-8", source: str | None = None) -> list[Table]:
    """The file's table, or one for each sheet of a workbook. Its first bytes tell its kind, so a pipe can be any."""
    source, ending = source or str(path), path.suffix.lower()
    if ending in OTHER_SPREADSHEETS:
        raise InputError(source, None, f"{ending} files cannot be read; save the table as .xlsx or CSV")
    with path.open("rb") as file:
        start = file.read(4)
        if start == b"PK\x03\x04" or ending == ".xlsx":
            from srl_neural.formats.tables import xlsx

            return xlsx.read(file, source, column)
    if start == b"PAR1" or ending == ".parquet":
        from srl_neural.formats.tables import parquet

        return [parquet.read(path, source, column)]
    lines = partial(_lines, path, encoding, source)
    first = next((line for line in lines() if line.strip()), "")
    is_json = ending in (".jsonl", ".ndjson", ".json") or first.lstrip().startswith('{"')
    return [(json_rows if is_json else delimited).read(lines, source, column)]


def _lines(path: Path, encoding: str, source: str) -> Iterator[str]:
    try:
        yield from read_lines(path, encoding)
    except InputError as error:
        raise InputError(source, error.line, error.cause) from None


@contextmanager
def open_tables(paths: Sequence[Path], column: str, encoding: str = "utf-8") -> Iterator[list[Table]]:
    """The tables of the files, where `-` is standard input. What can be read only once is copied to a scratch file."""
    with TemporaryDirectory(prefix="srl-neural-") as scratch:
        tables = []
        for number, path in enumerate(paths):
            piped = str(path) == "-"
            if not piped and path.is_file():
                tables += read_table(path, column, encoding)
                continue
            copy = Path(scratch, f"{number}{path.suffix}")
            with sys.stdin.buffer if piped else path.open("rb") as stream, copy.open("wb") as file:
                shutil.copyfileobj(stream, file)
            tables += read_table(copy, column, encoding, STDIN if piped else str(path))
        yield tables
