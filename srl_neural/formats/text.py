"""Running text."""

from collections.abc import Callable, Iterable, Iterator

from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting import blocks, split_sentences


def read(
    lines: Iterable[str], source: str, split: Callable[[str], Iterable[Sentence]] = split_sentences
) -> Iterator[Sentence]:
    for offset, block in blocks(lines):
        for sentence in split(block):
            yield Sentence(sentence.text, offset=offset + sentence.offset)
