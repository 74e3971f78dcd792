"""`scripts/benchmark.py splitting`."""

from typing import Annotated

import typer


def splitting(
    dev: Annotated[
        bool, typer.Option("--dev", help="Use the open text's dev sentences, not its test sentences.")
    ] = False,
    timing: Annotated[bool, typer.Option(help="Also time splitting against labelling, on the CPU.")] = True,
) -> None:
    """Wrap, stack and run together the open text's sentences, and count those that come out whole."""
    from srl_neural.corpora import open_text
    from srl_neural.experiments.splitting import report

    for line in report([sentence.text for sentence in open_text.load("dev" if dev else "test")], timing=timing):
        print(line)
