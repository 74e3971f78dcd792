"""`scripts/benchmark.py propbank`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption
from srl_neural.cli.corpus_options import CONFIG_HELP, FoldsOption, JobsOption, RedoOption, SeedsOption


def propbank(
    configs: Annotated[
        list[str] | None, typer.Argument(metavar="[CONFIG]...", help=f"{CONFIG_HELP} The SVMs always run.")
    ] = None,
    output: Annotated[Path, typer.Option(metavar="DIR", help="Finished work in it is kept.")] = Path("runs/benchmark"),
    folds: FoldsOption = "0-9",
    seeds: SeedsOption = None,
    jobs: JobsOption = 1,
    device: DeviceOption = "auto",
    paper: Annotated[bool, typer.Option(help="Reproduce the tables of Pham et al. 2015.")] = True,
    overwrite: RedoOption = False,
) -> None:
    """Cross-validate configs beside the baselines, reproduce the paper, and write tables and plots."""
    from srl_neural.experiments.crossval import crossval
    from srl_neural.experiments.folds import parse_folds
    from srl_neural.experiments.paper import reproduce
    from srl_neural.experiments.report import CLASSIC_CONFIGS, write_report

    report, chosen = partial(typer.echo, err=True), parse_folds(folds)
    trials = crossval(
        configs or (),
        output,
        folds=chosen,
        seeds=seeds or (),
        baselines=CLASSIC_CONFIGS,
        jobs=jobs,
        device=device,
        overwrite=overwrite,
        report=report,
    )
    tables = reproduce(output / "paper-experiments.json", chosen, jobs, report) if paper else None
    print(write_report(output, trials, chosen, tables), end="")
