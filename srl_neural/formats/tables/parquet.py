"""Parquet. Columns keep their Arrow types from one Parquet file to another."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from srl_neural.core.errors import InputError
from srl_neural.formats.tables.table import Columns, Row, Table, as_text, find_column

_READ_ROWS, _GROUP_ROWS = 1024, 8192
_BUFFER = 1 << 20  # without one, a column of a row group is read whole, and a group may be the whole file
_TYPES = {
    str: pa.string(),
    bool: pa.bool_(),
    int: pa.int64(),
    "int64": pa.int64(),
    float: pa.float64(),
    date: pa.date32(),
    time: pa.time64("us"),
    datetime: pa.timestamp("us"),
    timedelta: pa.duration("us"),
}


def _damaged(source: str, error: Exception) -> InputError:
    return InputError(source, None, f"this cannot be read as Parquet: {error}")


def _rows(path: Path, source: str) -> Iterator[tuple[int, Row]]:
    with path.open("rb") as file:
        try:
            batches = pq.ParquetFile(file, buffer_size=_BUFFER, pre_buffer=False).iter_batches(
                _READ_ROWS, use_threads=False
            )
            yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
        except (pa.ArrowException, OSError, ValueError) as error:
            raise _damaged(source, error) from None


def read(path: Path, source: str, column: str) -> Table:
    with path.open("rb") as file:
        try:
            parquet = pq.ParquetFile(file)
        except (pa.ArrowException, OSError) as error:
            raise _damaged(source, error) from None
        schema, size = parquet.schema_arrow, parquet.metadata.num_rows
    columns = {field.name: {field.type} for field in schema}
    if len(columns) < len(schema):
        raise InputError(source, None, "two columns have the same name; rename one")
    name = schema.names[find_column(schema.names, column, source)]
    return Table(source, columns, name, size, partial(_rows, path, source))


def _arrow_type(types: set[Any]) -> Any:
    """The one type that holds all of a column's values, or None if they must be written as text."""
    if types == {int, float}:
        return pa.float64()
    found = {each if isinstance(each, pa.DataType) else _TYPES.get(each) for each in types} - {pa.null()}
    return found.pop() if len(found) == 1 else None


def _array(values: list[Any], arrow_type: Any) -> Any:
    if arrow_type is None:
        return pa.array([None if value is None else as_text(value) for value in values], pa.string())
    if pa.types.is_dictionary(arrow_type):
        return pa.array(values, arrow_type.value_type).dictionary_encode().cast(arrow_type)
    return pa.array(values, arrow_type)


def write(rows: Iterable[Row], columns: Columns, file: BinaryIO) -> None:
    types = {name: _arrow_type(found) for name, found in columns.items()}
    schema = pa.schema({name: pa.string() if each is None else each for name, each in types.items()})
    remaining = iter(rows)
    with pq.ParquetWriter(file, schema) as writer:
        while group := list(islice(remaining, _GROUP_ROWS)):
            arrays = [_array([row.get(name) for row in group], each) for name, each in types.items()]
            writer.write_batch(pa.record_batch(arrays, schema=schema))
