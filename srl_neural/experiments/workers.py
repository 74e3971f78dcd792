"""Run jobs in several processes. This module imports nothing that starts threads, so a worker can limit them first."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from srl_neural.core.errors import SrlError

Result = TypeVar("Result")


def _start_worker() -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers


def run_jobs(jobs: Sequence[Callable[[], Result]], processes: int) -> Iterator[Result]:
    """Yield results as they finish. With one process the jobs run here; with more, each process has one thread."""
    if processes == 1:
        yield from (job() for job in jobs)
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            for future in as_completed([pool.submit(job) for job in jobs]):
                yield future.result()
        except BrokenProcessPool:
            raise SrlError("a worker process died, perhaps for lack of memory; run again with fewer --jobs") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise
