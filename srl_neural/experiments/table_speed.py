"""What the table job costs beside a bare `pipe` over the same texts, and whether its memory grows."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from srl_neural.core.errors import SrlError
from srl_neural.formats.tables.writing import write_table

COMMAND = [sys.executable, "-c", "from srl_neural.cli.main import main; main()"]
"""`srl-neural` under this interpreter."""

_PIPE = """
import sys, srl_neural
for _ in srl_neural.load().pipe(line.rstrip("\\n") for line in open(sys.argv[1], encoding="utf-8")): pass
"""


def _measure(command: Sequence[str | Path]) -> tuple[float, float]:
    """The seconds and peak megabytes of a whole process."""
    start = perf_counter()
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SrlError("the command that was being measured failed")
    return perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _table_job(texts: Sequence[str], rows: int, source: Path) -> tuple[float, float]:
    cells = ({"id": f"{n:07}", "shop": "web", "text": text} for n, text in enumerate(islice(cycle(texts), rows)))
    with source.open("w", encoding="utf-8", newline="\n") as stream:
        write_table(cells, {name: {str} for name in ("id", "shop", "text")}, stream, source.suffix)
    options = "--column", "text", "--format", "events", "--output", source.with_stem("events")
    return _measure([*COMMAND, "label", source, *options])


def report(texts: Sequence[str], rows: int, fewer_rows: int, kinds: Sequence[str]) -> Iterator[str]:
    """A Markdown table, a line at a time. Each rate is that of a whole process, which includes loading the model."""
    yield f"| job | rows a second | of `pipe`'s rate | MB for {rows:,} rows | MB for {fewer_rows:,} |"
    yield "| --- | --- | --- | --- | --- |"
    with TemporaryDirectory() as folder:
        lines = Path(folder, "texts.txt")
        with lines.open("w", encoding="utf-8") as stream:
            stream.writelines(f"{text}\n" for text in islice(cycle(texts), rows))
        bare, memory = _measure([sys.executable, "-c", _PIPE, lines])
        yield f"| `pipe` | {rows / bare:,.0f} | | {memory:.0f} | |"
        for kind in kinds:
            source = Path(folder, f"texts.{kind}")
            (_, less), (seconds, memory) = (_table_job(texts, count, source) for count in (fewer_rows, rows))
            yield f"| {kind} | {rows / seconds:,.0f} | {bare / seconds:.0%} | {memory:.0f} | {less:.0f} |"
