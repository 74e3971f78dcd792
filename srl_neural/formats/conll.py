"""What the CoNLL formats share: blocks of lines, and the short spelling of roles."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

_SHORT = re.compile(r"^((?:[CR]-)*)(?:A|ARG)(?=\d|M(?:-|$)|A$)")
_LONG = re.compile(r"^((?:[CR]-)*)Arg(?=\d|M(?:-|$)|A$)")
_SYNTAX = re.compile(r"[\s()*|]")


def blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """Each run of lines that are not blank, as line numbers and stripped lines."""
    block: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if line := line.strip():
            block.append((number, line))
        elif block:
            yield block
            block = []
    if block:
        yield block


@lru_cache(maxsize=1024)
def long_role(role: str) -> str:
    """`A0` as `Arg0` and `C-AM-TMP` as `C-ArgM-TMP`. Other names stay."""
    return _SHORT.sub(r"\1Arg", role)


@lru_cache(maxsize=1024)
def short_role(role: str) -> str:
    """The reverse of `long_role`, with `_` for each character that would break a column."""
    return _SYNTAX.sub("_", _LONG.sub(r"\1A", role))
