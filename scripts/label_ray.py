"""Label a column of texts in Parquet or JSON Lines files with Ray Data.

Each row keeps its columns and gains `sentences`: a JSON list of the records of `srl-neural label --format jsonl`.
"""

import atexit
import json
import os
import shutil
import site
import tempfile
from pathlib import Path
from typing import Annotated, Any

import typer

import srl_neural
from srl_neural.cli.common import DeviceOption, Language, LanguageOption, ModelOption
from srl_neural.formats.jsonl import to_record


class Worker:
    """Ray builds one for each actor, so each loads the model once."""

    def __init__(self, column: str, model: Path | None, language: str, device: str) -> None:
        self.column = column
        self.labeller = srl_neural.load(model, language=language, device=device)

    def __call__(self, batch: Any) -> Any:
        # JSON strings give every block the same Arrow type, even a block without frames.
        labelled = [
            json.dumps([to_record(s, words=False, offset=True) for s in sentences], ensure_ascii=False)
            for sentences in self.labeller.pipe(text or "" for text in batch[self.column].to_pylist())
        ]
        return batch.append_column("sentences", [labelled])


def local_options(workers: int) -> dict[str, Any]:
    """Prepare for a Ray that talks to this machine alone. Ray reads these variables when it is imported."""
    # Even with statistics off, Ray asks cloud metadata services where it runs, unless its home has a cluster config.
    home = tempfile.mkdtemp(prefix="srl-neural-ray-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
    os.environ.update(
        PYTHONUSERBASE=site.getuserbase(),  # so that the workers still find packages under the real home
        HOME=home,
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # on Linux too, this keeps the node on loopback
    )
    # The actors hold their cores to the end, so reading and writing need one more.
    return {"num_cpus": workers + 1, "include_dashboard": False}


def main(
    source: Annotated[Path, typer.Argument(exists=True, help="A Parquet or JSON Lines file, or a folder of them.")],
    output: Annotated[Path, typer.Argument(help="A new folder for files of the same format.")],
    column: Annotated[str, typer.Option(help="The column that holds the text.")] = "text",
    workers: Annotated[int, typer.Option(min=1, help="Actors, each with one core and one copy of the model.")] = 1,
    gpus: Annotated[float, typer.Option(min=0, help="GPUs for each actor.")] = 0,
    address: Annotated[str, typer.Option(help="A Ray cluster to join, instead of starting one here.")] = "local",
    model: ModelOption = None,
    language: LanguageOption = Language.vi,
    device: DeviceOption = "auto",
) -> None:
    """Label a column of texts with Ray Data."""
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise typer.BadParameter(f"{output} exists already; name a new folder")
    options = local_options(workers) if address == "local" else {}
    import ray

    ray.init(address, **options)
    parquet = source.suffix == ".parquet" or any(source.glob("**/*.parquet"))
    rows = (ray.data.read_parquet if parquet else ray.data.read_json)(str(source.resolve()))
    if column not in (names := rows.columns() or []) or "sentences" in names:
        raise typer.BadParameter(f"{source} needs a column {column!r} and none named 'sentences', but has {names}")
    labelled = rows.map_batches(
        Worker,
        fn_constructor_args=(column, model and model.resolve(), language.value, device),
        compute=ray.data.ActorPoolStrategy(size=workers),
        batch_format="pyarrow",
        batch_size=256,
        num_cpus=1,
        num_gpus=gpus,
    )
    if parquet:
        labelled.write_parquet(str(output.resolve()))
    else:
        labelled.write_json(str(output.resolve()), force_ascii=False)


if __name__ == "__main__":
    typer.run(main)
