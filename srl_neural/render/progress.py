"""A progress bar on standard error, for jobs that last."""

import sys
from collections.abc import Generator, Iterable
from contextlib import ExitStack
from time import monotonic
from typing import TYPE_CHECKING, TextIO, TypeVar

from srl_neural.render.terminal import console

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")

_DELAY = 1.0  # seconds before the bar appears
_INTERVAL = 0.1


def _bar(unit: str, total: int | None) -> "Progress":
    from rich.progress import BarColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    count = f"{{task.completed:,}} {unit}" if total is None else f"{{task.completed:,}} of {total:,} {unit}"
    clock = TimeElapsedColumn() if total is None else TimeRemainingColumn()
    options = {"auto_refresh": False, "transient": True, "redirect_stdout": False, "redirect_stderr": False}
    bar = Progress(BarColumn(), count, clock, console=console(sys.stderr), **options)  # type: ignore[arg-type]
    bar.add_task(unit, total=total)
    return bar


def tracked(items: Iterable[Item], unit: str, total: int | None, output: TextIO) -> Generator[Item, None, None]:
    """The same items, counted on a terminal. There is no bar where it would mix with results written to `output`."""
    if not sys.stderr.isatty() or output.isatty():
        yield from items
        return
    bar, due = None, monotonic() + _DELAY
    with ExitStack() as stack:
        for done, item in enumerate(items, 1):
            yield item
            if monotonic() >= due:
                bar = bar or stack.enter_context(_bar(unit, total))
                bar.update(bar.task_ids[0], completed=done, refresh=True)
                due = monotonic() + _INTERVAL
