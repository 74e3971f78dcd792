"""`scripts/benchmark.py text`."""

from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption


def text(
    models: Annotated[
        list[Path] | None, typer.Argument(metavar="[MODEL]...", help="Model folders. The default is the embedded one.")
    ] = None,
    gold: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="More labelled text; repeatable.")] = None,
    dev: Annotated[bool, typer.Option("--dev", help="Score on the development sentences, to choose with.")] = False,
    precision: str = "auto",
    device: DeviceOption = "auto",
) -> None:
    """Score models of raw text by kind of text and way of typing, with their calibration, words, POS and trees."""
    import srl_neural
    from srl_neural.corpora.labelled import load_gold
    from srl_neural.experiments.text_accuracy import figures

    more = {path.stem: load_gold(path) for path in gold or ()}
    paths: list[Path | None] = [*models] if models else [None]
    for path in paths:
        print(f"\n| {path or 'embedded'} | F1 |\n| --- | --- |")
        labeller = srl_neural.load(path, device=device, precision=precision)
        for name, value in figures(labeller, "dev" if dev else "test", more):
            print(f"| {name} | {value} |", flush=True)
