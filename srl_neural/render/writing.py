"""Writing sentences in any `--format`."""

from collections.abc import Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TextIO

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.formats.kinds import OutputKind
from srl_neural.formats.writing import Writer, open_output, writers
from srl_neural.render import graph, html, table
from srl_neural.render.terminal import escaped, wants_colour


def write(
    sentences: Iterable[Sentence],
    stream: TextIO,
    kind: str,
    *,
    words: bool = False,
    trees: bool = False,
    offsets: bool = False,
    labelled: bool = True,
    language: str = "vi",
) -> None:
    """Write each sentence before asking for the next. `words`, `trees` and `offsets` add to `table` and `jsonl`.

    Unless the sentences are `labelled`, a record with no frames leaves its predicates for a labeller to find.
    """
    views: dict[OutputKind, Writer] = {
        OutputKind.table: partial(map, partial(table.dumps, coloured=wants_colour(stream), words=words, tree=trees)),
        OutputKind.html: partial(html.page, language=language),
        OutputKind.graph: partial(map, graph.linear),
        OutputKind.dot: graph.dot,
    }
    formats = views | writers(words=words, trees=trees, offsets=offsets, labelled=labelled)
    parts = formats[OutputKind.named(kind)](sentences)
    # Corpus formats have no escapes: a file gets the user's characters, but a terminal must not obey them.
    for part in map(escaped, parts) if kind != "table" and stream.isatty() else parts:
        stream.write(part)


def write_file(
    sentences: Iterable[Sentence],
    target: str | PathLike[str] | TextIO,
    kind: str | None = None,
    *,
    words: bool = True,
    trees: bool = True,
    language: str = "vi",
) -> None:
    """Write sentences to a stream, or to a file that changes only on success.

    Without `kind`, the file's ending tells the format, and a stream gets JSON Lines.
    """
    if isinstance(target, str | PathLike):
        kind = kind or OutputKind.for_output(Path(target))
        with open_output(Path(target)) as stream:
            write_file(sentences, stream, kind, words=words, trees=trees, language=language)
    else:
        kind = kind or OutputKind.jsonl
        write(_flattened(sentences), target, kind, words=words, trees=trees, labelled=False, language=language)


def _flattened(sentences: object) -> Iterator[Sentence]:
    """Also takes one sentence, or the lists of sentences that `pipe` gives."""
    if isinstance(sentences, Sentence):
        yield sentences
    elif isinstance(sentences, Iterable) and not isinstance(sentences, str):
        for item in sentences:
            yield from _flattened(item)
    else:
        raise SrlError(f"write takes sentences first, as read or a labeller gives them, not {str(sentences)[:30]!r}")
