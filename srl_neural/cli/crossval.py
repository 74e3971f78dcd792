"""`srl-neural crossval`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption, EncodingOption
from srl_neural.cli.corpus_options import (
    CONFIG_HELP,
    FoldsOption,
    JobsOption,
    LabelledInputOption,
    RedoOption,
    Report,
    ReportOption,
    SeedsOption,
)
from srl_neural.cli.train import SetOption
from srl_neural.core.errors import SrlError


def crossval(
    configs: Annotated[list[str], typer.Argument(metavar="CONFIG...", help=CONFIG_HELP)],
    output: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the predictions. Finished folds are kept.")],
    data: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your own labelled file, in place of the PropBank. Repeat it for several."),
    ] = None,
    k: Annotated[int | None, typer.Option("--k", metavar="N", help="Cut --data into N folds, by default 5.")] = None,
    kind: LabelledInputOption = None,
    encoding: EncodingOption = "utf-8",
    folds: FoldsOption = "all",
    settings: SetOption = None,
    seeds: SeedsOption = None,
    jobs: JobsOption = 1,
    device: DeviceOption = "auto",
    baseline: Annotated[bool, typer.Option(help="Run the paper's SVM too, and compare with it.")] = True,
    keep_models: Annotated[bool, typer.Option("--keep-models", help="Keep each fold's model.")] = False,
    overwrite: RedoOption = False,
    report: ReportOption = Report.table,
) -> None:
    """Cross-validate configs on your own corpus, or on the PropBank's ten folds."""
    from srl_neural.corpora.labelled import load_gold
    from srl_neural.experiments import crossval as loop
    from srl_neural.experiments.comparison import BASELINE, compare, comparison_table
    from srl_neural.experiments.folds import CorpusFolds, PropBankFolds, parse_folds
    from srl_neural.training.config import parse_overrides

    if not data and (k is not None or kind):
        raise SrlError("--k and --input go with --data; the PropBank has its own ten folds")
    split = CorpusFolds(load_gold(data, kind, encoding), 5 if k is None else k) if data else PropBankFolds()
    trials = loop.crossval(
        configs,
        output,
        split=split,
        folds=parse_folds(folds, split.count),
        overrides=parse_overrides(settings or ()),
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
