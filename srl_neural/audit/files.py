"""Opening the files of a corpus, each in its own format, and keeping the line that each word came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from srl_neural.core.files import STDIN, read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.formats import conllu, reading
from srl_neural.formats.guessing import guess_kind
from srl_neural.formats.kinds import InputKind


class File(NamedTuple):
    name: str
    lines: Iterable[str]
    kind: str | None  # None if neither its ending nor its first lines tell


@dataclass(frozen=True)
class PlacedSentence:
    sentence: Sentence
    file: str
    number: int  # in its file, from 1
    lines: Sequence[int]  # the lines that it was read from

    @cached_property
    def word_starts(self) -> list[int]:
        """Character offsets. In a sentence that is not segmented, every space separates words."""
        segmented = [word.start for word in self.sentence.words]
        return segmented or [match.start() for match in re.finditer(r"\S+", self.sentence.text)]

    def word_at(self, offset: int) -> int:
        return max(0, bisect_right(self.word_starts, offset) - 1)

    def line(self, word: int) -> int:
        """The word's line in a format with one word a line, or else the sentence's first line."""
        return self.lines[word if len(self.lines) == len(self.word_starts) else 0]


def open_file(path: Path, kind: str | None, encoding: str) -> File:
    """`-` is standard input. Without `kind`, the file's ending or first lines tell its format."""
    piped = path == reading.STANDARD_INPUT
    lines = read_lines(None if piped else path, encoding)
    taken: list[str] = []
    kind = InputKind.named(kind) if kind else InputKind.by_ending(path) or guess_kind(lines, taken)
    return File(STDIN if piped else str(path), chain(taken, lines), kind)


def placed_sentences(file: File, words: File | None = None) -> Iterator[PlacedSentence]:
    """Read a file of a known kind. `words` is the CoNLL-U file that holds the words of a `.conllup`."""
    taken: list[tuple[int, str]] = []

    def lines() -> Iterator[str]:
        for number, line in enumerate(file.lines, 1):
            if line.strip():
                taken.append((number, line))
            yield line

    if words:
        sentences = conllu.read(lines(), file.name, (words.lines, words.name))
    else:
        sentences = reading.read(lines(), file.name, str(file.kind))
    numbers = [1]
    # Readers are lazy, so the lines taken since the last sentence are this one's.
    for count, sentence in enumerate(sentences, 1):
        comments = len(taken) > len(sentence.words)  # otherwise a line that starts with # is a word's
        numbers = [number for number, line in taken if not (comments and line.startswith("#"))] or numbers[-1:]
        taken.clear()
        yield PlacedSentence(sentence, file.name, count, numbers)
