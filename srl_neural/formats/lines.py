"""One sentence a line, never split further."""

from collections.abc import Iterable, Iterator

from srl_neural.core.sentence import Sentence


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return (Sentence(text) for text in map(str.strip, lines) if text)
