"""`srl-neural clusters`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer


def clusters(
    texts: Annotated[list[Path], typer.Argument(help="Text files, plain or .xz, segmented or not.")],
    output: Annotated[Path, typer.Option(help="Folder for the vectors and clusters.")],
    lexicon: Annotated[Path | None, typer.Option(help="Words to join in the text, one a line.")] = None,
    corpus_words: Annotated[
        bool, typer.Option("--corpus-words", help="Also join the fetched corpora's words.")
    ] = False,
    max_words: Annotated[int, typer.Option(min=128, help="Most words to keep.")] = 32_000,
    epochs: Annotated[int, typer.Option(min=1, help="Passes of the skip-gram model.")] = 5,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Random seed.")] = 1,
    encoding: Annotated[str, typer.Option(help="Encoding of the files.")] = "utf-8",
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a model in the output folder.")] = False,
) -> None:
    """Train 50-dimension skip-gram vectors and group them into 128 clusters."""
    from srl_neural.core.files import read_lines
    from srl_neural.corpora import lexicon as corpora
    from srl_neural.models.word_clusters import save_clusters
    from srl_neural.training.clusters import train_clusters
    from srl_neural.training.run import refuse_existing_model

    if not overwrite:
        refuse_existing_model(output)
    words = corpora.corpus_words() if corpus_words else set()
    if lexicon:
        words.update(line.strip() for line in read_lines(lexicon, encoding))
    report = partial(typer.echo, err=True)
    trained = train_clusters(
        texts, lexicon=words, max_words=max_words, epochs=epochs, seed=seed, encoding=encoding, report=report
    )
    save_clusters(trained, output)
    report(f"Saved {len(trained.words):,} words in {output}")
