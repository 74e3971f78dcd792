"""`srl-neural train`."""

from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption, EncodingOption
from srl_neural.cli.corpus_options import CONFIG_HELP, LabelledInputOption, SeedOption
from srl_neural.core.errors import SrlError

SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Replace a value of the config, as in training.epochs=3."),
]


def train(
    config: Annotated[str, typer.Argument(help=CONFIG_HELP)],
    output: Annotated[Path, typer.Option(metavar="DIR", help="The model's folder. A killed run resumes from it.")],
    more_data: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="FILE")] = None,
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE...", help="Your own labelled files, in place of the corpora.")
    ] = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Labelled sentences that choose the epoch and the threshold."),
    ] = None,
    settings: SetOption = None,
    kind: LabelledInputOption = None,
    encoding: EncodingOption = "utf-8",
    fold: Annotated[int | None, typer.Option(min=0, max=9, metavar="K", help="Leave out this PropBank fold.")] = None,
    seed: SeedOption = None,
    device: DeviceOption = "auto",
    start_from: Annotated[
        str | None, typer.Option(metavar="PATH", help="Fine-tune this model; 'default' is the embedded one.")
    ] = None,
    tensorboard: Annotated[Path | None, typer.Option(metavar="DIR", help="Write TensorBoard's logs here.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a model or another run in DIR.")] = False,
) -> None:
    """Train a model from a config."""
    from srl_neural.training import run
    from srl_neural.training.config import parse_overrides

    if not data and (more_data or (kind and not dev)):
        raise SrlError("train takes one config; name your own labelled files after --data")
    if more_data and dev:
        # The parser forgets which option a bare name followed, and a development file must never be trained on.
        raise SrlError(f"with --dev, put --data or --dev before each file, also before {more_data[0]}")
    run.train(
        config,
        output,
        data=[*data, *(more_data or [])] if data else None,
        dev=dev or None,
        kind=kind,
        encoding=encoding,
        fold=fold,
        seed=seed,
        overrides=parse_overrides(settings or ()),
        device=device,
        start_from=start_from,
        tensorboard=tensorboard,
        overwrite=overwrite,
    )
    typer.echo(f"The model is in {output}", err=True)
