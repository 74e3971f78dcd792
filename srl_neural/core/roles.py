"""The spellings of a role: `A0`, `ARG0` and `Arg0` are one, as are `AM-TMP`, `ARGM-TMP` and `ArgM-TMP`."""

import re
from functools import lru_cache
from urllib.parse import quote

ROLE_PREFIXES = ("A", "ARG", "Arg")

_PROPBANK = re.compile(rf"^((?:[CR]-)*)({'|'.join(ROLE_PREFIXES)})(?=\d|M(?:-|$)|A$)")
_COLUMN_SYNTAX = re.compile(r"[\s()*|]|%(?=[0-9A-Fa-f]{2})")


@lru_cache(maxsize=1024)
def role_prefix(role: str) -> str | None:
    """Which spelling a PropBank role has; None for any other name."""
    match = _PROPBANK.match(role)
    return match[2] if match else None


@lru_cache(maxsize=1024)
def standard_role(role: str) -> str:
    """`A0` as `Arg0` and `C-ARGM-TMP` as `C-ArgM-TMP`. Other names stay."""
    return _PROPBANK.sub(r"\1Arg", role)


@lru_cache(maxsize=1024)
def column_role(role: str, prefix: str) -> str:
    """A standard role spelled with `prefix`. Characters that would break a column are percent-encoded."""
    if role_prefix(role) == "Arg":
        role = _PROPBANK.sub(rf"\1{prefix}", role)
    return _COLUMN_SYNTAX.sub(lambda match: quote(match[0]), role)
