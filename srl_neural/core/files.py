"""Reading lines with their limits, writing so that a failure harms nothing, and finding the shipped files."""

import codecs
import io
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

import webencodings

from srl_neural.core.errors import InputError

MAX_LINE = 10_000_000
"""Characters in one line of any input."""

STDIN = "<stdin>"
COLUMN_ADVICE = "label one of its columns with srl-neural label --column NAME"

_CHUNK = 1 << 16
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # undecodable bytes become lone surrogates, so that their line is known
_BINARY = {
    b"PAR1\x15": f"this is a Parquet table: {COLUMN_ADVICE}",
    b"PK\x03\x04": f"this is an Office or zip file: save it as text or, for a workbook, {COLUMN_ADVICE}",
    b"\xd0\xcf\x11\xe0": "this is an old Office file: save it as text, or as CSV or xlsx to use --column NAME",
    b"%PDF-": "this is a PDF: extract its text first, as pdftotext does",
    b"\x1f\x8b": "this is compressed with gzip: unpack it first",
    b"\xfd7zXZ": "this is compressed with xz: unpack it first",
}


def _chunks(path: Path | None, source: str) -> Iterator[bytes]:
    """The bytes as they arrive."""
    try:
        opened: Any = nullcontext(sys.stdin.buffer) if path is None else path.open("rb")
    except OSError as error:
        raise InputError(source, None, error.strerror or str(error)) from None
    with opened as file:
        chunk = file.read1(_CHUNK)
        for signature, cause in _BINARY.items():
            if chunk.startswith(signature):
                raise InputError(source, None, cause)
        while chunk:
            yield chunk
            chunk = file.read1(_CHUNK)


def _decoded(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    if codecs.lookup(encoding).name != "utf-8":
        return codecs.iterdecode(chunks, encoding, "surrogateescape")
    texts: Iterator[str] = webencodings.iter_decode(chunks, "utf-8", "surrogateescape")[0]  # obeys a byte-order mark
    return texts


def _split(texts: Iterator[str]) -> Iterator[list[str]]:
    """The whole lines that each piece of text completes. A line past the limit comes as soon as it is."""
    held: list[str] = []
    length = 0
    for text in texts:
        held.append(text)
        length += len(text)
        if "\n" in text or "\r" in text or length > MAX_LINE:
            lines = io.StringIO("".join(held), newline="").readlines()
            held = [] if lines[-1][-1] == "\n" or len(lines[-1]) > MAX_LINE else [lines.pop()]
            length = sum(map(len, held))
            if lines:
                yield lines
    if held:
        yield io.StringIO("".join(held), newline="").readlines()


def read_line_groups(path: Path | None, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The lines of `read_lines` in groups that arrived together: looking over a group never waits for a pipe."""
    source = STDIN if path is None else str(path)
    number = 1
    try:
        for lines in _split(_decoded(_chunks(path, source), encoding)):
            text, good = "".join(lines), len(lines)
            if len(text) > MAX_LINE or _NOT_TEXT.search(text):
                good = next((i for i, line in enumerate(lines) if len(line) > MAX_LINE or _NOT_TEXT.search(line)), good)
            if good:
                yield [line.removeprefix("\ufeff") for line in lines[:good]] if "\ufeff" in text else lines[:good]
            number += good
            if good < len(lines):
                if len(lines[good]) > MAX_LINE:
                    raise InputError(source, number, f"the line is longer than the limit of {MAX_LINE:,} characters")
                raise UnicodeError
    except LookupError:
        raise InputError(source, None, f"unknown encoding {encoding!r}") from None
    except UnicodeError:
        cause = f"this is not {encoding.upper()} text; name its encoding with --encoding, such as utf-16-le or cp1258"
        raise InputError(source, number, cause) from None


def read_lines(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a file, or of standard input, each with its own line ending and no byte-order mark."""
    return chain.from_iterable(read_line_groups(path, encoding))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder that takes the place of `path` only if the block succeeds."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
        if scratch.is_dir() and path.is_dir():  # a rename cannot replace a folder that has files
            old = path.rename(scratch.with_suffix(".old"))
            scratch.rename(path)
            shutil.rmtree(old)
        else:
            scratch.replace(path)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        else:
            scratch.unlink(missing_ok=True)


_PACKAGE = Path(__file__).parent.parent


def shipped(folder: str) -> Path:
    """`checkpoints` or `configs`: beside the package in a checkout, inside it in a wheel."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def embedded_model() -> Path:
    return shipped("checkpoints") / "default"
