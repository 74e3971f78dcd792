"""`scripts/benchmark.py server`."""

from typing import Annotated

import typer

from srl_neural.cli.benchmark.tables import SentencesArgument, read_sentences


def server(
    sentences: SentencesArgument,
    requests: Annotated[int, typer.Option(min=5, help="Requests from all the concurrent clients.")] = 20_000,
    lone_requests: Annotated[int, typer.Option(min=5, help="Requests from the single client.")] = 2000,
    clients: Annotated[int, typer.Option(min=1)] = 16,
) -> None:
    """Time `serve` with one client and with many, check its frames against Python's, and watch its memory."""
    from srl_neural.experiments.server_speed import report

    print("\n".join(report(read_sentences(sentences), requests, lone_requests, clients)))
