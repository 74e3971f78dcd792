"""Keeping users' text as text in a terminal."""

import os
import re
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_BREAKS = re.compile("\r\n|[\t\n\r\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    """The text with escape, bidirectional and other control characters spelled out, as in `\\x1b`."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def printable(text: str) -> str:
    """The `escaped` text on one line."""
    return text if text.isprintable() else escaped(_BREAKS.sub(" ", text))


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def cell(text: str, style: str = "") -> "Text":
    """Users' text for a rich table: never read as markup or emoji codes."""
    from rich.text import Text

    return Text(printable(text), style)


def console(stream: TextIO) -> "Console":
    """A rich console that reads no markup, is plain in a pipe, and there folds no line."""
    from rich.console import Console

    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        color_system="auto" if wants_colour(stream) else None,
        width=None if stream.isatty() else 100_000,
    )
