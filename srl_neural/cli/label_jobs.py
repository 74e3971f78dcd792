"""The two jobs of `srl-neural label`: a stream of sentences, and tables of documents."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TextIO

from srl_neural.core.editing import confident, cut
from srl_neural.core.errors import SrlError
from srl_neural.core.files import STDIN
from srl_neural.core.sentence import Sentence
from srl_neural.formats.batches import streamed
from srl_neural.formats.events import events
from srl_neural.formats.inputs import Inputs
from srl_neural.formats.kinds import WITH_TREES, InputKind, OutputKind
from srl_neural.formats.reading import STANDARD_INPUT, Splitter, find_partners
from srl_neural.formats.tables import EVENTS
from srl_neural.formats.tables.job import EVENT_COLUMNS, TableJob, labelled, renamed
from srl_neural.formats.tables.reading import open_tables
from srl_neural.formats.tables.table import Columns, Row, survey
from srl_neural.formats.tables.writing import write_table
from srl_neural.formats.writing import open_output
from srl_neural.pipeline import Labeller
from srl_neural.render.progress import tracked
from srl_neural.render.terminal import escaped
from srl_neural.render.writing import write

_BARE = (InputKind.text, InputKind.lines, InputKind.words)  # their records have no ids or other keys


@dataclass(frozen=True)
class Output:
    """What to write, and where."""

    path: Path | None
    form: str
    min_score: float
    words: bool
    trees: bool

    @property
    def needs_trees(self) -> bool:
        return self.form != EVENTS and (self.trees or self.form in WITH_TREES)

    def write_sentences(self, sentences: Iterable[Sentence], stream: TextIO, language: str, offsets: bool) -> None:
        kept = (confident(sentence, self.min_score) for sentence in sentences)
        write(kept, stream, self.form, words=self.words, trees=self.trees, offsets=offsets, language=language)

    def write_rows(self, rows: Iterable[Row], columns: Columns, stream: TextIO) -> None:
        ending = ".jsonl" if self.form == OutputKind.jsonl else self.path.suffix.lower() if self.path else ""
        write_table(rows, columns, _Escaping(stream) if stream.isatty() else stream, ending)  # type: ignore[arg-type]


class _Escaping:
    """A terminal, which must not obey the control characters in a cell."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self.fileno, self.buffer = stream, stream.fileno, stream.buffer

    def write(self, text: str) -> None:
        self._stream.write(escaped(text.replace("\r\n", "\n")))


def label_tables(
    files: Sequence[Path], column: str, encoding: str, load: Callable[[], Labeller], out: Output, jobs: int
) -> None:
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise SrlError("nothing to read: give the table's file")
    paths = files or [STANDARD_INPUT]
    with open_tables(paths, column, encoding) as tables, open_output(out.path, paths) as stream:
        labeller = load()
        job = TableJob(tables, out.form == EVENTS, out.min_score, out.words, out.trees)
        job.check_script(labeller.language)
        pipe = partial(labeller.pipe, trees=out.needs_trees, jobs=jobs)
        with closing(tracked(labelled(job.items(), pipe), "rows", job.size, stream)) as documents:
            if out.form in (EVENTS, OutputKind.jsonl):
                out.write_rows((row for pair in documents for row in job.results(*pair)), job.columns, stream)
            else:
                sentences = (sentence for _, document in documents for sentence in document)
                out.write_sentences(sentences, stream, labeller.language, offsets=True)


def _read(inputs: Inputs, split: Splitter) -> Iterator[Sentence]:
    """The sentences. When they come from several files, each gains the key `file`."""
    partners = find_partners(inputs.paths) if inputs.kind == InputKind.conllu else {}
    paths = [path for path in inputs.paths if path not in partners.values()]
    if len(paths) < 2:
        yield from inputs.read(split)
        return
    for path in paths:
        name = STDIN if path == STANDARD_INPUT else str(path)
        for sentence in replace(inputs, paths=(path, partners[path]) if path in partners else (path,)).read(split):
            names = renamed(sentence.extra, ["file"])
            yield replace(sentence, extra={"file": name} | {names[key]: sentence.extra[key] for key in names})


def _keys(sentence: Sentence) -> Row:
    """A record's own keys, as the cells that come before its events."""
    keys = {**sentence.extra} if sentence.id is None else {"id": sentence.id, **sentence.extra}
    keys.pop("offset", None)  # it is counted into `start` and `end`
    return {new: keys[old] for old, new in renamed(keys, EVENT_COLUMNS).items()}


def label_inputs(inputs: Inputs, load: Callable[[], Labeller], out: Output, jobs: int) -> None:
    with open_output(out.path, inputs.files) as stream:
        labeller = load()
        split = inputs.kind == InputKind.jsonl
        read: Callable[[], Iterable[Sentence]] = partial(_read, inputs, labeller.split)
        columns: Columns = {"file": {str}} if len(inputs.paths) > 1 else {}
        if out.form == EVENTS and inputs.kind not in _BARE:  # the header needs the keys of all the records
            read = list(read()).copy if inputs.live else read
            columns, _ = survey(map(_keys, read()))
        work = partial(labeller.label_batch, trees=out.needs_trees, split=split)
        results = streamed(read(), work, stream.flush, live=inputs.live, jobs=jobs)
        with closing(tracked(results, "sentences", None, stream)) as records:
            if out.form != EVENTS:
                out.write_sentences(records, stream, labeller.language, offsets=inputs.kind == InputKind.text)
                return
            rows = (
                keys | event
                for row, record in enumerate(records)
                for keys in [_keys(record)]
                for event in events(cut(record, labeller.split) if split else [record], row, out.min_score)
            )
            out.write_rows(rows, columns | EVENT_COLUMNS, stream)
