"""The table job on Ray Data: tasks read the files in parts, and actors label each part and write its file."""

import atexit
import os
import shutil
import site
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.files import replacing
from srl_neural.formats.kinds import InputKind
from srl_neural.formats.tables import TABLE_ENDINGS
from srl_neural.formats.tables.job import Item, TableJob, labelled
from srl_neural.formats.tables.reading import read_table
from srl_neural.formats.tables.table import Row, Table, as_text
from srl_neural.formats.tables.writing import write_table
from srl_neural.pipeline import Labeller

PART_ROWS = 2048
_ENDINGS = (*TABLE_ENDINGS, *InputKind.jsonl.endings, ".json")

Batch = dict[str, Any]


def local_options(workers: int) -> dict[str, Any]:
    """Prepare for a Ray that talks to this machine alone. Ray reads these variables when it is imported."""
    # Even with statistics off, Ray asks cloud metadata services where it runs, unless its home has a cluster config.
    home = tempfile.mkdtemp(prefix="srl-neural-ray-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
    os.environ.update(
        PYTHONUSERBASE=site.getuserbase(),  # so that the workers still find packages under the real home
        HOME=home,
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # on Linux too, this keeps the node on loopback
    )
    # The actors hold their cores to the end, so reading needs one more.
    return {"num_cpus": workers + 1, "include_dashboard": False}


def _with_cells(table: Table, cells: Row) -> Iterator[tuple[int, Row]]:
    return ((line, cells | row) for line, row in table.rows())


def find_tables(source: Path, column: str) -> list[Table]:
    """The tables of a file, or of a folder's files. A subfolder such as `year=2024` is a column, as in Hive."""
    source = source.resolve()
    if not source.is_dir():
        return read_table(source, column)
    tables = []
    for path in sorted(source.rglob("*")):
        parts = path.relative_to(source).parts
        if path.is_dir() or any(part.startswith((".", "_")) for part in parts):  # such as Spark's `_SUCCESS`
            continue
        cells = dict(unquote(part).split("=", 1) for part in parts[:-1] if "=" in part)
        for table in read_table(path, column):
            columns = table.columns | {name: {str} for name in cells if name not in table.columns}
            tables.append(replace(table, columns=columns, rows=partial(_with_cells, table, cells)))
    if not tables:
        raise InputError(str(source), None, "the folder has no tables")
    return tables


def _parts(batch: Batch, job: TableJob) -> Iterator[Batch]:
    """One row for each part of a table. Its items stay Python objects, as Arrow would change their types."""
    for number in batch["id"]:
        items, part = job.items([job.tables[number]]), 0
        while chunk := list(islice(items, PART_ROWS)):
            yield {"name": [f"part-{number:05}-{part:06}"], "items": np.array([_Part(chunk)])}
            part += 1


class _Part:
    def __init__(self, items: list[Item]) -> None:
        self.items = items


class _Worker:
    """Ray builds one for each actor, so each loads the model once."""

    def __init__(self, job: TableJob, load: Callable[[], Labeller], folder: Path, ending: str) -> None:
        self.job, self.load, self.folder, self.ending = job, load, folder, ending

    @cached_property
    def labeller(self) -> Labeller:
        return self.load()

    def _rows(self, items: list[Item]) -> Iterator[Row]:
        for item, sentences in labelled(items, self.labeller.pipe):
            for row in self.job.results(item, sentences):
                # A JSON string gives every part the same column type, even a part without frames.
                yield row if self.job.as_events else row | {"sentences": as_text(row["sentences"])}

    def __call__(self, batch: Batch) -> Batch:
        """The user's mistakes are returned, since Ray would bury them in its tracebacks."""
        try:
            for name, part in zip(batch["name"], batch["items"], strict=True):
                with (self.folder / f"{name}{self.ending}").open("w", encoding="utf-8", newline="\n") as stream:
                    write_table(self._rows(part.items), self.job.columns, stream, self.ending)
        except SrlError as error:
            return {"error": [str(error)]}
        return {"error": [""]}


def label_tables(job: TableJob, output: Path, load: Callable[[], Labeller], workers: int = 1, gpus: float = 0) -> None:
    """Run the job on the Ray that has been started, into a folder of files of the same kind as the first table's.

    In the order of their names, the files hold the rows in order. The folder appears only if the whole job succeeds.
    """
    import ray

    ending = Path(job.tables[0].source).suffix.lower()
    with replacing(output) as folder:
        folder.mkdir()
        outcomes = (
            ray.data.range(len(job.tables), override_num_blocks=len(job.tables))
            .map_batches(partial(_parts, job=job), batch_size=None)
            .repartition(target_num_rows_per_block=1)
            .map_batches(
                _Worker,
                fn_constructor_args=(job, load, folder, ending if ending in _ENDINGS else ".jsonl"),
                compute=ray.data.ActorPoolStrategy(size=workers),
                batch_size=1,
                num_cpus=1,
                num_gpus=gpus,
            )
        )
        for outcome in outcomes.iter_rows():
            if outcome["error"]:
                raise SrlError(outcome["error"])
