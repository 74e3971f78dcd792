"""Running text."""

from collections.abc import Callable, Iterable, Iterator

from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting import LineBreaks, split_sentences


def read(
    lines: Iterable[str],
    source: str,
    split: Callable[[Iterable[str]], Iterator[Sentence]] | None = None,
    line_breaks: LineBreaks = "auto",
) -> Iterator[Sentence]:
    """`split` replaces the Vietnamese splitter, and then it alone says how line breaks are read."""
    return split(lines) if split else split_sentences(lines, line_breaks)
