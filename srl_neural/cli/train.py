"""`srl-neural train`."""

from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption, EncodingOption
from srl_neural.cli.corpus_options import CONFIG_HELP, LabelledInputOption, SeedOption
from srl_neural.core.errors import SrlError


def train(
    config: Annotated[str, typer.Argument(help=CONFIG_HELP)],
    output: Annotated[Path, typer.Option(metavar="DIR", help="The model's folder. A killed run resumes from it.")],
    more_data: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="FILE")] = None,
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE...", help="Your own labelled files, in place of the corpora.")
    ] = None,
    kind: LabelledInputOption = None,
    encoding: EncodingOption = "utf-8",
    fold: Annotated[int | None, typer.Option(min=0, max=9, metavar="K", help="Leave out this PropBank fold.")] = None,
    seed: SeedOption = None,
    device: DeviceOption = "auto",
    start_from: Annotated[
        str | None, typer.Option(metavar="PATH", help="Fine-tune this model; 'default' is the embedded one.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a model or another run in DIR.")] = False,
) -> None:
    """Train a model from a config."""
    from srl_neural.corpora.labelled import load_corpus
    from srl_neural.training import run

    if not data and (more_data or kind):
        raise SrlError("train takes one config; name your own labelled files after --data")
    sentences = load_corpus([*data, *(more_data or [])], kind, encoding) if data else None
    run.train(
        config, output, data=sentences, fold=fold, seed=seed, device=device, start_from=start_from, overwrite=overwrite
    )
    typer.echo(f"The model is in {output}", err=True)
