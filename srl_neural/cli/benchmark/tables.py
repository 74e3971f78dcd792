"""`scripts/benchmark.py tables`."""

from pathlib import Path
from typing import Annotated

import typer

SentencesArgument = Annotated[Path, typer.Argument(metavar="FILE", help="One sentence a line, repeated as needed.")]


def read_sentences(path: Path) -> list[str]:
    from srl_neural.formats.reading import read_file

    texts = [sentence.text for sentence in read_file(path, "lines")]
    if not texts:
        raise typer.BadParameter(f"{path} is empty")
    return texts


def tables(
    sentences: SentencesArgument,
    rows: Annotated[int, typer.Option(min=1, help="The size of the table that is timed.")] = 100_000,
    fewer_rows: Annotated[int, typer.Option(min=1, help="The size whose memory it is compared with.")] = 10_000,
    kind: Annotated[
        list[str] | None, typer.Option(help="csv, tsv, jsonl, parquet or xlsx; repeatable. By default csv and parquet.")
    ] = None,
) -> None:
    """Time `label --column` against `pipe`, and compare its memory on a large table and a small one."""
    from srl_neural.experiments.table_speed import report

    for line in report(read_sentences(sentences), rows, fewer_rows, kind or ["csv", "parquet"]):
        print(line, flush=True)
