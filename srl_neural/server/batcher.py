"""Labelling the texts of concurrent requests together, which costs little more than labelling one."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from traceback import format_tb
from typing import NamedTuple

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.pipeline import Labeller

MAX_WAITING = 512  # requests
MAX_WAITING_CHARACTERS = 8_000_000
_BATCH_CHARACTERS = 50_000  # a request that would pass this waits for the next batch, and so holds up none before it
_LINGER = 0.004  # seconds to wait for one more request

Documents = Sequence[Sequence[Sentence]]
Render = Callable[[Documents], bytes]


class QueueFull(Exception):
    pass


class Failed(Exception):
    """A fault of this package, which has been logged."""


class _Request(NamedTuple):
    texts: Sequence[str]
    characters: int
    render: Render
    answer: asyncio.Future[bytes | Exception]


class Batcher:
    """A queue of requests, served by one thread, so that the event loop stays free to accept and refuse others."""

    def __init__(self, labeller: Labeller) -> None:
        self._labeller = labeller
        self._waiting: deque[_Request] = deque()
        self._characters = 0
        self._arrived = asyncio.Event()

    async def submit(self, texts: Sequence[str], render: Render) -> bytes:
        """`render` of the labelled texts. A text that the labeller refuses fails only its own request."""
        characters = sum(map(len, texts)) + len(texts)
        if len(self._waiting) >= MAX_WAITING or self._characters + characters > MAX_WAITING_CHARACTERS:
            raise QueueFull
        request = _Request(texts, characters, render, asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        self._characters += characters
        self._arrived.set()
        if isinstance(answer := await request.answer, Exception):
            raise answer
        return answer

    async def run(self) -> None:
        clients = 1
        with ThreadPoolExecutor(1, "srl-neural labeller") as thread:
            while True:
                await self._gather(clients)
                clients = await self._serve(thread) + len(self._waiting)

    async def _gather(self, clients: int) -> None:
        """Wait for a request, and briefly for those of the other recent clients. A lone client never waits.

        Starting at once would split steady clients into groups that take turns, each paying a batch's fixed cost.
        """
        with suppress(TimeoutError):
            while len(self._waiting) < clients:
                self._arrived.clear()
                async with asyncio.timeout(_LINGER if self._waiting else None):
                    await self._arrived.wait()

    async def _serve(self, thread: ThreadPoolExecutor) -> int:
        batch = [self._waiting.popleft()]
        characters = batch[0].characters
        while self._waiting and characters + self._waiting[0].characters <= _BATCH_CHARACTERS:
            batch.append(self._waiting.popleft())
            characters += batch[-1].characters
        self._characters -= characters
        answers = await asyncio.get_running_loop().run_in_executor(thread, self._answers, batch)
        for request, answer in zip(batch, answers, strict=True):
            if not request.answer.done():
                request.answer.set_result(answer)
        return len(batch)

    def _answers(self, batch: Sequence[_Request]) -> list[bytes | Exception]:
        try:
            documents = self._labeller.pipe([text for request in batch for text in request.texts])
            return [request.render(list(islice(documents, len(request.texts)))) for request in batch]
        except Exception as error:
            if len(batch) > 1:
                return [answer for request in batch for answer in self._answers([request])]
            if isinstance(error, SrlError):
                return [error.with_traceback(None)]
            # The message is left out, since it may quote the text.
            trace = "".join(format_tb(error.__traceback__))
            logging.getLogger(__name__).error("%s while labelling:\n%s", type(error).__name__, trace)
            return [Failed()]
