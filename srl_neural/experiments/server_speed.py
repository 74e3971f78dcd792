"""The server under many clients that each send one sentence at a time over loopback."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter
from typing import Any

from srl_neural.core.errors import SrlError
from srl_neural.experiments.table_speed import COMMAND
from srl_neural.pipeline import load

_STAGES = 5


@contextmanager
def _server() -> Iterator[tuple[int, int]]:
    """The process id and port of a running `srl-neural serve`."""
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            line = next((line for line in process.stderr or () if line.startswith("Serving on")), None)
            if line is None:
                raise SrlError("srl-neural serve did not start; run it to see why")
            yield process.pid, int(line.strip("/\n").rpartition(":")[2])
        finally:
            process.terminate()


def _send(port: int, texts: Sequence[str], clients: int) -> tuple[float, dict[str, bytes]]:
    """Requests a second, and the last answer to each text."""
    remaining, answers = iter(texts), {}

    def client(_: int) -> None:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            for text in remaining:
                connection.request("POST", "/label", json.dumps({"texts": [text]}).encode())
                response = connection.getresponse()
                answers[text] = response.read()
                if response.status != 200:
                    raise SrlError(f"the server answered {response.status}")

    start = perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(client, range(clients)))
    return len(texts) / (perf_counter() - start), answers


def _megabytes(pid: int) -> float:
    """Resident memory, on Linux."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def _frames(records: Sequence[dict[str, Any]]) -> list[Any]:
    """The frames without their scores, whose last digit depends on the batch."""
    frames = [frame for record in records for frame in record["frames"]]
    return [(f["predicate"], [argument | {"score": None} for argument in f["arguments"]]) for f in frames]


def report(texts: Sequence[str], requests: int, lone_requests: int, clients: int) -> Iterator[str]:
    stream = cycle(texts)
    rates, memory, answers = [], [], {}
    with _server() as (pid, port):
        _send(port, list(islice(stream, lone_requests // 5)), 1)  # warm up
        alone, _ = _send(port, list(islice(stream, lone_requests)), 1)
        for _ in range(_STAGES):
            rate, new = _send(port, list(islice(stream, requests // _STAGES)), clients)
            rates.append(rate)
            answers.update(new)
            memory.append(f"{_megabytes(pid):.0f}")
    together = _STAGES / sum(1 / rate for rate in rates)
    same = sum(
        _frames(json.loads(answer)["documents"][0]) == _frames(document.to_dict()["sentences"])
        for answer, document in zip(answers.values(), load().pipe(list(answers)), strict=True)
    )
    yield "| what | figure |"
    yield "| --- | --- |"
    yield f"| one client | {alone:,.0f} requests a second |"
    yield f"| {clients} clients | {together:,.0f} requests a second, {together / alone:.1f} times as many |"
    yield f"| texts with the same frames as in Python | {same:,} of {len(answers):,} |"
    yield f"| memory after each {requests // _STAGES:,} requests | {', '.join(memory)} MB |"
