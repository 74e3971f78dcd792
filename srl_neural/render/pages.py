"""HTML templates. Every value is escaped, and a page may load or run nothing."""

from functools import cache
from typing import TYPE_CHECKING

from srl_neural.render.terminal import printable

if TYPE_CHECKING:
    from jinja2 import Environment


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


@cache
def environment(*packages: str) -> "Environment":
    """Templates from the `templates` folder of each package, which may extend `base.html`."""
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, "srl_neural.render")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
