"""Unlabelled text to train on: the open text's sources, and a user's plain files."""

import json
import lzma
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from srl_neural.core.errors import InputError
from srl_neural.core.files import read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.corpora.folder import corpus_path
from srl_neural.corpora.open_text import SOURCES
from srl_neural.formats.reading import read_file


def source_paragraphs(kind: str) -> Iterator[str]:
    """All the text of one kind's fetched sources, which holds the dev and test sentences too."""
    for path in sorted(corpus_path(SOURCES).glob(f"{kind}/*")):
        if path.suffix == ".json":
            for record in json.loads(path.read_bytes()):
                yield from (record["data"]["text"], record["data"]["meta"].get("description") or "")
        else:
            for line in read_lines(path):
                yield line.split("\t")[1] if path.stem == "tatoeba" else re.sub(r"__label__\S+", "", line)


def _unpacked_lines(path: Path, encoding: str) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        unpacked = Path(folder, "unpacked.txt")
        try:
            with lzma.open(path) as packed, unpacked.open("wb") as target:
                shutil.copyfileobj(packed, target)
            yield from read_lines(unpacked, encoding)
        except (lzma.LZMAError, EOFError):
            raise InputError(str(path), None, "this is not a whole .xz file") from None
        except InputError as error:
            raise InputError(str(path), error.line, error.cause) from None


def plain_paragraphs(paths: Iterable[Path], encoding: str = "utf-8") -> Iterator[str]:
    """The lines of text files, plain or `.xz`."""
    for path in paths:
        yield from (_unpacked_lines if path.suffix == ".xz" else read_lines)(path, encoding)


def listed_sentences(paths: Iterable[Path]) -> Iterator[Sentence]:
    """The sentences of files that have one a line, or JSON Lines."""
    return (s for path in paths for s in read_file(path, "jsonl" if path.suffix == ".jsonl" else "lines"))
