"""Work in several processes, each with one thread."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, as_completed
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from srl_neural.core.errors import SrlError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_worker: dict[str, Any] = {}  # in a worker process, the work that it was started with


def _start_worker(work: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    _worker["work"] = work


def _do_work(batch: object) -> Any:
    return _worker["work"](batch)


@contextmanager
def _pool(processes: int, work: object = None) -> Iterator[Any]:
    """An executor whose processes have one thread each. Unlike the standard one, it never reruns the user's script."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(work,), env=_ONE_THREAD)
    try:
        yield pool
    except BrokenExecutor:
        raise SrlError("a worker process died, perhaps for lack of memory; run again with fewer --jobs") from None
    finally:
        pool.shutdown(kill_workers=True)


def run_jobs(jobs: Sequence[Callable[[], Result]], processes: int) -> Iterator[Result]:
    """Yield results as they finish. With one process the jobs run in this one."""
    if processes == 1:
        yield from (job() for job in jobs)
        return
    with _pool(processes) as pool:
        for future in as_completed([pool.submit(job) for job in jobs]):
            yield future.result()


def scheduled(
    work: Callable[[Batch], Result], batches: Iterable[Batch], jobs: int, urgent: Callable[[Batch], bool] | None = None
) -> Iterator[tuple[Batch, Callable[[], Result]]]:
    """Each batch with a function that returns the `work` on it, or raises its error.

    With several `jobs`, later batches are worked on meanwhile, but none is read past an `urgent` one. The first is
    done in this process, so that a small input starts no other.
    """
    rest = iter(batches)
    for batch in islice(rest, 1) if jobs > 1 else rest:
        yield batch, partial(work, batch)
    if jobs == 1:
        return
    pending: deque[tuple[Batch, Future[Result]]] = deque()

    def finished(keep: int) -> Iterator[tuple[Batch, Callable[[], Result]]]:
        while len(pending) > keep:
            batch, future = pending.popleft()
            if isinstance(error := future.exception(), BrokenExecutor):
                raise error
            yield batch, future.result

    with _pool(jobs, work) as pool:
        try:
            for batch in rest:
                pending.append((batch, pool.submit(_do_work, batch)))
                yield from finished(0 if urgent and urgent(batch) else jobs)
        except Exception:  # bad input comes after the results before it
            yield from finished(0)
            raise
        yield from finished(0)
