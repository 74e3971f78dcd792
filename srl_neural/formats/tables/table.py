"""What every kind of table has in common: columns, rows, and the value of a cell."""

import json
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from srl_neural.core.errors import InputError
from srl_neural.core.normalise import normalise

Row = dict[str, Any]
Columns = dict[str, set[Any]]
"""Each column's name, in order, with the types of its values: Python's, or Arrow's from a Parquet file."""

_LISTED = 30  # column names in a message


@dataclass(frozen=True, slots=True)
class Table:
    """A table that has been checked to its end. `rows()` reads it again, and gives each row after its line number."""

    source: str
    columns: Columns
    text_column: str
    size: int
    rows: Callable[[], Iterator[tuple[int, Row]]]
    sheet: str | None = None


def matching(names: Sequence[str], wanted: str) -> list[int]:
    """The places of the name as it was typed, or else of those that differ in case, spacing or Unicode form."""
    exact = [place for place, name in enumerate(names) if name == wanted]
    return exact or [place for place, name in enumerate(names) if normalise(name) == normalise(wanted)]


def find_column(names: Sequence[str], wanted: str, source: str) -> int:
    places = matching(names, wanted)
    if len(places) > 1:
        raise InputError(source, None, f"{len(places)} columns are named {wanted!r}; rename all but one")
    if not places:
        listed = ", ".join(repr(name[:40]) for name in names[:_LISTED] if name) + ", ..." * (len(names) > _LISTED)
        found = f"its columns are {listed}" if listed else "it is empty"
        raise InputError(source, None, f"the table has no column {wanted!r}: {found}")
    return places[0]


def unused(name: str, taken: Container[str]) -> str:
    """`name`, or the first of `name_2`, `name_3`... that is free."""
    return next(free for number in count(1) if (free := f"{name}_{number}" if number > 1 else name) not in taken)


def survey(rows: Iterable[Row], names: Iterable[str] = ()) -> tuple[Columns, int]:
    """The columns of all the rows, and the number of rows."""
    columns: Columns = {name: set() for name in names}
    size = 0
    for row in rows:
        size += 1
        for name, value in row.items():
            types = columns.setdefault(name, set())
            if value is not None:
                # A whole number that a float could not hold exactly must never be stored as one.
                large = type(value) is int and abs(value) > 2**53
                types.add(("int64" if -(2**63) <= value < 2**63 else str) if large else type(value))
    return columns, size


def is_missing(value: Any) -> bool:
    """Whether a cell is null, NaN, or pandas' NA or NaT."""
    return value is None or type(value).__name__ == "NAType" or (value != value) is True


def as_text(value: Any) -> str:
    """A cell for a file that holds only text."""
    if type(value) is str:
        return value
    if is_missing(value):
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    return value.hex() if isinstance(value, bytes) else str(value)


def document_text(value: Any) -> Any:
    """The text to label in a cell. A list or the like is passed on, for the labeller to refuse."""
    if isinstance(value, str) or hasattr(value, "__len__") or hasattr(value, "as_py"):
        return value
    return "" if is_missing(value) or str(value) == "nan" else str(value)
