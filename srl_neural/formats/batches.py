"""Cutting input into batches without waiting for input that has not come."""

import threading
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, Queue
from time import monotonic

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.core.workers import scheduled

MAX_SENTENCES = 2048  # the more that are sorted by length together, the less padding
MAX_CHARACTERS = 250_000
_FIRST = 256  # sentences in the first batch, so that results start early
_PAUSE = 0.02  # seconds of silence that end a batch
_PATIENCE = 0.25  # seconds for which a trickle may keep a batch open
_READER = "srl-neural reader"


def reader_is_waiting() -> bool:
    """Whether live input was abandoned before its end."""
    return any(thread.name == _READER for thread in threading.enumerate())


def _read_ahead(sentences: Iterable[Sentence]) -> Iterator[Sentence | None]:
    """The sentences, read on another thread, with None where the caller should not wait for more."""
    queue: Queue[Sentence | BaseException | None] = Queue(MAX_SENTENCES)

    def work() -> None:
        try:
            for sentence in sentences:
                queue.put(sentence)
            queue.put(None)
        except BaseException as error:
            queue.put(error)

    threading.Thread(target=work, name=_READER, daemon=True).start()
    item, deadline = queue.get(), monotonic() + _PATIENCE
    while isinstance(item, Sentence):
        yield item
        try:
            item = queue.get(timeout=_PAUSE if monotonic() < deadline else 0)
        except Empty:
            yield None
            item, deadline = queue.get(), monotonic() + _PATIENCE
    if item is not None:
        raise item


def batches(sentences: Iterable[Sentence], *, live: bool = False) -> Iterator[list[Sentence]]:
    """Batches in order. A pause in `live` input ends one, and an error comes after all that was read before it."""
    batch: list[Sentence] = []
    characters, most = 0, _FIRST
    try:
        for sentence in _read_ahead(sentences) if live else sentences:
            if sentence is not None:
                batch.append(sentence)
                characters += len(sentence.text)
            if batch and (sentence is None or len(batch) == most or characters > MAX_CHARACTERS):
                yield batch
                batch, characters, most = [], 0, MAX_SENTENCES
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _ended_by_pause(batch: list[Sentence]) -> bool:
    return len(batch) < MAX_SENTENCES and sum(len(sentence.text) for sentence in batch) <= MAX_CHARACTERS


def streamed(
    sentences: Iterable[Sentence],
    work: Callable[[list[Sentence]], list[Sentence]],
    flush: Callable[[], object],
    *,
    live: bool = False,
    jobs: int = 1,
) -> Iterator[Sentence]:
    """Yield the `work` on each batch, and `flush` once the caller has taken it, before waiting for more input."""
    for batch, result in scheduled(work, batches(sentences, live=live), jobs, _ended_by_pause if live else None):
        try:
            yield from result()
        except SrlError:  # one sentence was refused: go singly, to keep those before it
            for sentence in batch:
                yield from work([sentence])
        flush()
