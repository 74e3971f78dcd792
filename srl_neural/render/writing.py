"""Writing sentences in any `--format`."""

from collections.abc import Iterable
from functools import partial
from typing import TextIO

from srl_neural.core.sentence import Sentence
from srl_neural.formats.kinds import OutputKind
from srl_neural.formats.writing import Writer, writers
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
