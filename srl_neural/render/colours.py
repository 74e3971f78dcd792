"""One colour for each role, the same in a terminal and on a page."""

from functools import lru_cache
from zlib import crc32

from srl_neural.core.roles import standard_role

ANSI = {"red": 31, "green": 32, "yellow": 33, "blue": 94, "magenta": 35, "cyan": 36, "grey": 90}
PREDICATE = "red"

_ROLES = {
    "blue": ("Arg0", "Agent", "Causer", "Experiencer"),
    "green": ("Arg1", "Patient", "Theme"),
    "magenta": ("Arg2", "Arg3", "Arg4", "Beneficiary", "Participant", "Recipient"),
    "cyan": ("ArgM-LOC", "ArgM-DIR", "ArgM-GOL", "Location"),
    "yellow": ("ArgM-TMP", "Time", "Instrument"),
}
_COLOURS = {role: name for name, roles in _ROLES.items() for role in roles}


@lru_cache(maxsize=1024)
def colour(role: str) -> str:
    """A key of `ANSI`. A continued argument or a reference has the colour of its argument."""
    role = standard_role(role).removeprefix("C-").removeprefix("R-")
    if role in _COLOURS:
        return _COLOURS[role]
    return "grey" if role.startswith("ArgM") else list(_ROLES)[crc32(role.encode(errors="replace")) % len(_ROLES)]
