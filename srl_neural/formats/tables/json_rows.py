"""JSON Lines as a table: each line is an object, and its keys are the columns."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TextIO

from srl_neural.core.errors import InputError
from srl_neural.formats.jsonl import escaped_line
from srl_neural.formats.tables.delimited import Lines
from srl_neural.formats.tables.table import Row, Table, as_text, find_column, survey

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=as_text).encode


def _rows(lines: Lines, source: str) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(lines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if "\\ud" in line or "\\uD" in line:  # JSON can spell half of a surrogate pair, which no output can hold
                json.dumps(row, ensure_ascii=False).encode()
        except (ValueError, RecursionError) as error:
            raise InputError(source, number, f"not one JSON object a line: {getattr(error, 'msg', error)}") from None
        if not isinstance(row, dict):
            raise InputError(source, number, "not one JSON object a line")
        yield number, row


def read(lines: Lines, source: str, column: str) -> Table:
    rows = partial(_rows, lines, source)
    columns, size = survey(row for _, row in rows())
    names = list(columns)
    return Table(source, columns, names[find_column(names, column, source)], size, rows)


def write(rows: Iterable[Row], stream: TextIO) -> None:
    for row in rows:
        line = _encode({k: None if type(v) is float and v != v else v for k, v in row.items()})  # JSON has no NaN
        stream.write(escaped_line(line))
