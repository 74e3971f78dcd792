"""The table job: each row's text is labelled, and its other columns come through beside the result."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, tee
from typing import NamedTuple

from srl_neural.core.editing import confident
from srl_neural.core.errors import InputError
from srl_neural.core.sentence import Sentence
from srl_neural.formats import events
from srl_neural.formats.prose import script_cause
from srl_neural.formats.python_input import ItemError
from srl_neural.formats.tables.table import Columns, Row, Table, document_text, unused

Pipe = Callable[[Iterable[str]], Iterator[Sequence[Sentence]]]
"""`Labeller.pipe`, with its options set."""

_SAMPLE = 40  # texts

EVENT_COLUMNS: Columns = {name: {kind} for name, kind in events.COLUMNS.items()}


class Item(NamedTuple):
    """A row of the input, with all that a process needs to label it."""

    source: str
    line: int
    row: int
    text: str
    cells: Row


def renamed(names: Iterable[str], reserved: Iterable[str]) -> dict[str, str]:
    """Each input column's name in the output. One that the results need, such as `score`, becomes `input_score`."""
    names, reserved = list(names), set(reserved)
    return {name: unused(f"input_{name}", names) if name in reserved else name for name in names}


@dataclass(frozen=True)
class TableJob:
    """With `as_events` the result has a row for each event. Otherwise each row gains `sentences`, a list of records."""

    tables: Sequence[Table]
    as_events: bool = True
    min_score: float = 0.0
    words: bool = False
    trees: bool = False

    @property
    def size(self) -> int:
        return sum(table.size for table in self.tables)

    @property
    def _results(self) -> Columns:
        return EVENT_COLUMNS if self.as_events else {"sentences": {str}}

    def _origin(self, table: Table) -> Row:
        """The cells that tell one table's rows from another's."""
        files = len({each.source for each in self.tables})
        sheets = len({(each.source, each.sheet) for each in self.tables})
        return ({"file": table.source} if files > 1 else {}) | ({"sheet": table.sheet} if sheets > files else {})

    def _carried(self, table: Table) -> dict[str, str]:
        # An event has its sentence, so the whole text is not repeated in each.
        names = [name for name in table.columns if not self.as_events or name != table.text_column]
        return renamed(names, [*self._origin(table), *self._results])

    @cached_property
    def columns(self) -> Columns:
        columns: Columns = {name: {str} for name in self._origin(self.tables[0])}
        for table in self.tables:
            for old, new in self._carried(table).items():
                columns[new] = columns.get(new, set()) | table.columns[old]
        return columns | self._results

    def items(self, tables: Iterable[Table] | None = None) -> Iterator[Item]:
        """The rows of all the tables, or of some."""
        for table in self.tables if tables is None else tables:
            origin, carried = self._origin(table), self._carried(table).items()
            for number, (line, row) in enumerate(table.rows()):
                cells = origin | {new: row[old] for old, new in carried if old in row}
                yield Item(table.source, line, number, document_text(row.get(table.text_column)), cells)

    def check_script(self, language: str) -> None:
        """Refuse a table whose first texts are in another script or a legacy encoding."""
        for table in self.tables:
            first = list(
                islice((item for item in self.items([table]) if item.text and isinstance(item.text, str)), _SAMPLE)
            )
            if cause := script_cause([item.text for item in first], language):
                raise InputError(table.source, first[0].line, cause)

    def results(self, item: Item, sentences: Sequence[Sentence]) -> list[Row]:
        if self.as_events:
            return [item.cells | event for event in events.events(sentences, item.row, self.min_score)]
        kept = (confident(sentence, self.min_score) for sentence in sentences)
        records = [sentence.to_dict(words=self.words, tree=self.trees, offset=True) for sentence in kept]
        return [item.cells | {"sentences": records}]


def labelled(items: Iterable[Item], pipe: Pipe) -> Iterator[tuple[Item, Sequence[Sentence]]]:
    """Each row with its sentences. A text that the labeller refuses is an error with the file and line."""
    behind, ahead = tee(items)
    try:
        for sentences in pipe(item.text for item in ahead):
            yield next(behind), sentences
    except ItemError as error:
        item = next(behind)
        raise InputError(item.source, item.line, error.cause) from None
