"""`srl-neural crossval`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption
from srl_neural.cli.corpus_options import (
    CONFIG_HELP,
    FoldsOption,
    JobsOption,
    RedoOption,
    Report,
    ReportOption,
    SeedsOption,
)


def crossval(
    configs: Annotated[list[str], typer.Argument(metavar="CONFIG...", help=CONFIG_HELP)],
    output: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the predictions. Finished folds are kept.")],
    folds: FoldsOption = "0-9",
    seeds: SeedsOption = None,
    jobs: JobsOption = 1,
    device: DeviceOption = "auto",
    baseline: Annotated[bool, typer.Option(help="Run the paper's SVM too, and compare with it.")] = True,
    keep_models: Annotated[bool, typer.Option("--keep-models", help="Keep each fold's model.")] = False,
    overwrite: RedoOption = False,
    report: ReportOption = Report.table,
) -> None:
    """Cross-validate configs on the PropBank's ten folds."""
    from srl_neural.experiments import crossval as loop
    from srl_neural.experiments.comparison import BASELINE, compare, comparison_table

    trials = loop.crossval(
        configs,
        output,
        folds=loop.parse_folds(folds),
        seeds=seeds or (),
        baselines=[BASELINE] if baseline else [],
        jobs=jobs,
        device=device,
        keep_models=keep_models,
        overwrite=overwrite,
        report=partial(typer.echo, err=True),
    )
    results = compare(trials)
    print(json.dumps(results, ensure_ascii=False) if report == Report.json else comparison_table(results))
