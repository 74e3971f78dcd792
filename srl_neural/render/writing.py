"""Writing sentences in any `--format`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TextIO

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.formats import conll2005, conllup, jsonl, vnsrl
from srl_neural.render import graph, html, table
from srl_neural.render.terminal import escaped, wants_colour

WITH_TREES = ("conll2005", "vnsrl", "html")
"""The formats that always show a tree, so that a labeller should be asked for one."""


def write(
    sentences: Iterable[Sentence],
    stream: TextIO,
    kind: str,
    *,
    words: bool = False,
    trees: bool = False,
    offsets: bool = False,
    language: str = "vi",
) -> None:
    """Write each sentence before asking for the next. `words`, `trees` and `offsets` add to `table` and `jsonl`."""
    writers: dict[str, Callable[[Iterable[Sentence]], Iterator[str]]] = {
        "table": partial(map, partial(table.dumps, coloured=wants_colour(stream), words=words, tree=trees)),
        "jsonl": partial(map, partial(jsonl.dumps, words=words, tree=trees, offset=offsets)),
        "conll2005": partial(map, conll2005.dumps),
        "props": partial(map, conll2005.dumps_props),
        "conllup": conllup.write,
        "vnsrl": partial(map, vnsrl.dumps),
        "html": partial(html.page, language=language),
        "graph": partial(map, graph.linear),
        "dot": graph.dot,
    }
    if kind not in writers:
        raise SrlError(f"unknown format {kind!r}; choose from {', '.join(writers)}")
    parts = writers[kind](sentences)
    # Corpus formats have no escapes: a file gets the user's characters, but a terminal must not obey them.
    for part in map(escaped, parts) if kind != "table" and stream.isatty() else parts:
        stream.write(part)
