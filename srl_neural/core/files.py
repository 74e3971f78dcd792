"""Reading lines with their limits, and writing files so that a failure harms nothing."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from srl_neural.core.errors import InputError

MAX_LINE = 10_000_000
"""Characters in one line of any input."""

STDIN = "<stdin>"


def read_lines(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a file, or of standard input, each with its own line ending and no byte-order mark."""
    source = STDIN if path is None else str(path)
    try:
        # Undecodable bytes become lone surrogates, so that the error can name their line.
        file = io.TextIOWrapper(sys.stdin.buffer if path is None else path.open("rb"), encoding, "surrogateescape", "")
    except OSError as error:
        raise InputError(source, None, error.strerror or str(error)) from None
    except LookupError:
        raise InputError(source, None, f"unknown encoding {encoding!r}") from None
    number = 1
    try:
        while line := file.readline(MAX_LINE + 1):
            if len(line) > MAX_LINE:
                raise InputError(source, number, f"the line is longer than the limit of {MAX_LINE:,} characters")
            line.encode()
            if "\0" in line:
                raise UnicodeError
            yield line.removeprefix("\ufeff")
            number += 1
    except UnicodeError:
        cause = f"this is not {encoding.upper()} text; name its encoding with --encoding, such as utf-16 or cp1258"
        raise InputError(source, number, cause) from None
    finally:
        if path is None:
            file.detach()
        else:
            file.close()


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
