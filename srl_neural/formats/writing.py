"""The writer of each file format, and where results go: standard output, a pipe, or a file replaced on success."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO

from srl_neural.core.errors import SrlError
from srl_neural.core.files import replacing
from srl_neural.core.sentence import Sentence
from srl_neural.formats import conll2005, conllup, iob, jsonl, vnsrl
from srl_neural.formats.kinds import OutputKind
from srl_neural.formats.words import with_words

Writer = Callable[[Iterable[Sentence]], Iterator[str]]


def writers(*, words: bool, trees: bool, offsets: bool, labelled: bool) -> dict[OutputKind, Writer]:
    """The formats that programs read. `render.writing` adds those that people look at."""
    by_word: dict[OutputKind, Writer] = {
        OutputKind.conll2005: partial(map, conll2005.dumps),
        OutputKind.props: partial(map, conll2005.dumps_props),
        OutputKind.conllup: conllup.write,
        OutputKind.iob: partial(map, iob.dumps),
        OutputKind.vnsrl: partial(map, vnsrl.dumps),
    }
    records = partial(map, partial(jsonl.dumps, words=words, tree=trees, offset=offsets, labelled=labelled))
    return {OutputKind.jsonl: records} | {kind: partial(_segmented, writer) for kind, writer in by_word.items()}


def _segmented(writer: Writer, sentences: Iterable[Sentence]) -> Iterator[str]:
    return writer(map(with_words, sentences))


def _is_open_as(path: Path, descriptor: int) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    return False


def _refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    for source in inputs:
        if _is_open_as(path, 0) if str(source) == "-" else source.exists() and path.samefile(source):
            raise SrlError(f"{path}: the output would replace an input; choose another --output")


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path] = ()) -> Iterator[TextIO]:
    """Yield a UTF-8 stream for `--output`. None or `-` is standard output, and `-` in `inputs` is standard input."""
    if path is not None and path.is_file():
        _refuse_input(path, inputs)
    if path is None or str(path) == "-" or _is_open_as(path, 1):
        yield sys.stdout
    elif path.is_dir():
        raise SrlError(f"{path}: this is a folder; --output takes a file")
    elif path.exists() and not path.is_file():  # a pipe or a device, which a rename would destroy
        with path.open("w", encoding="utf-8") as stream:
            yield stream
    elif path.exists() and not os.access(path, os.W_OK):
        raise SrlError(f"{path}: the file is read-only")
    else:
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
