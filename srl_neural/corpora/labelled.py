"""A user's own labelled corpus, from files, records or sentences."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from srl_neural.core.collector import collector_paused
from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.files import read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.formats.guessing import guess_kind
from srl_neural.formats.jsonl import from_record
from srl_neural.formats.kinds import WITH_ROLES, InputKind
from srl_neural.formats.reading import read_files

Corpus = str | PathLike[str] | Iterable[str | PathLike[str] | Sentence | Mapping[str, Any]]
"""A file, several files, sentences, or JSON Lines records such as the rows of a `datasets.Dataset`."""


def _kind_of(path: Path, encoding: str) -> str:
    kind: str | None = InputKind.by_ending(path)
    if not kind and (path.is_file() or not path.exists()) and str(path) != "-":  # a pipe cannot be read twice
        kind = guess_kind(read_lines(path, encoding), [])
    if not kind or kind not in WITH_ROLES:
        raise InputError(str(path), None, f"cannot tell that this has roles; name its --input: {', '.join(WITH_ROLES)}")
    return kind


def _from_files(paths: list[Path], kind: str | None, encoding: str) -> Iterator[Sentence]:
    for own_kind, group in groupby(paths, key=lambda path: kind or _kind_of(path, encoding)):
        yield from read_files(list(group), own_kind, encoding)


def _sentence(item: object, number: int) -> Sentence:
    if isinstance(item, Sentence):
        return item
    if not isinstance(item, Mapping):
        raise SrlError(f"item {number} of the corpus is neither a Sentence nor a record")
    try:
        return from_record(item)
    except ValueError as error:
        raise SrlError(f"record {number} of the corpus: {error}") from None


def load_corpus(corpus: Corpus, kind: str | None = None, encoding: str = "utf-8") -> list[Sentence]:
    """Read a corpus. Without `kind`, a file's ending or first lines tell its format."""
    if isinstance(corpus, Mapping):
        raise SrlError(f"the corpus is a mapping; give one of its splits: {', '.join(map(str, corpus))}")
    items = [corpus] if isinstance(corpus, str | PathLike) else list(corpus)
    paths = [Path(item) for item in items if isinstance(item, str | PathLike)]
    if len(paths) == len(items):
        with collector_paused():
            return list(_from_files(paths, kind, encoding))
    return [_sentence(item, number) for number, item in enumerate(items, 1)]


def load_gold(corpus: Corpus, kind: str | None = None, encoding: str = "utf-8") -> list[Sentence]:
    """Read a corpus to train on or score against, which must have roles."""
    sentences = load_corpus(corpus, kind, encoding)
    if not any(frame.arguments for sentence in sentences for frame in sentence.frames):
        name = corpus if isinstance(corpus, str | PathLike) else "the corpus"
        raise SrlError(f"{name}: has no labelled argument; the formats that hold roles are {', '.join(WITH_ROLES)}")
    return sentences
