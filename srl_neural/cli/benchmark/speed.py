"""`scripts/benchmark.py speed`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.benchmark.tables import SentencesArgument, read_sentences
from srl_neural.cli.common import DeviceOption

Part = StrEnum("Part", ["peers", "trees", "agreement", "interfaces", "commands", "plot"])


def speed(
    sentences: SentencesArgument,
    beside: Annotated[
        list[Path] | None, typer.Option(metavar="MODEL", help="Time this model as the embedded one.")
    ] = None,
    model: Annotated[list[Path] | None, typer.Option(metavar="PATH", help="Another model for the plot.")] = None,
    only: Annotated[list[Part] | None, typer.Option(help="Run just this part; repeatable.")] = None,
    device: DeviceOption = "cpu",
    output: Annotated[Path, typer.Option(metavar="DIR", help="For the plot.")] = Path("runs/speed"),
) -> None:
    """Time labelling beside its peers. Needs the `all` extra. OMP_NUM_THREADS sets the threads."""
    from srl_neural.experiments.speed import SpeedBenchmark

    output.mkdir(parents=True, exist_ok=True)
    benchmark = SpeedBenchmark(read_sentences(sentences), beside or (), device, output)
    print("| what | figure |\n| --- | --- |")
    for part in only or Part:
        for what, value, unit in benchmark.plot(model or ()) if part == Part.plot else getattr(benchmark, part)():
            print(f"| {what} | {value:,.{2 if value < 100 else 0}f} {unit} |", flush=True)
