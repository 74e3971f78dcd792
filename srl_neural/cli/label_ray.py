"""`scripts/label_ray.py`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption, Language, LanguageOption, ModelOption
from srl_neural.cli.label import MinScoreOption


class Result(StrEnum):
    sentences = "sentences"
    events = "events"


app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.command()
def label_ray(
    source: Annotated[Path, typer.Argument(exists=True, help="A table, as for label --column, or a folder of them.")],
    output: Annotated[Path, typer.Argument(help="A new folder for files of the same format.")],
    column: Annotated[str, typer.Option(help="The column that holds the text.")] = "text",
    result: Annotated[
        Result, typer.Option("--format", help="Add the column `sentences` to each row, or write a row for each event.")
    ] = Result.sentences,
    min_score: MinScoreOption = 0.0,
    workers: Annotated[int, typer.Option(min=1, help="Actors, each with one core and one copy of the model.")] = 1,
    gpus: Annotated[float, typer.Option(min=0, help="GPUs for each actor.")] = 0,
    address: Annotated[str, typer.Option(help="A Ray cluster to join, instead of starting one here.")] = "local",
    model: ModelOption = None,
    language: LanguageOption = Language.vi,
    device: DeviceOption = "auto",
) -> None:
    """Label a column of texts with Ray Data."""
    import srl_neural
    from srl_neural.formats.tables.job import TableJob
    from srl_neural.integrations.ray import find_tables, label_tables, local_options
    from srl_neural.models.loading import model_folder

    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise typer.BadParameter(f"{output} exists already; name a new folder")
    job = TableJob(find_tables(source, column), result == Result.events, min_score)
    options = local_options(workers) if address == "local" else {}
    import ray

    ray.init(address, **options)
    load = partial(srl_neural.load, model and model_folder(model).resolve(), language=language.value, device=device)
    label_tables(job, output, load, workers, gpus)
