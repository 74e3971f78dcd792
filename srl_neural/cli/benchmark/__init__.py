"""The parts of `scripts/benchmark.py`. Each module here is one part: the function that bears its name."""

import pkgutil
import sys
from importlib import import_module

import typer

from srl_neural.cli.main import main as run_application

_DEFAULT = "propbank"


def main() -> None:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(help=f"Measure the figures of the manual. With no part named, {_DEFAULT} runs.")(lambda: None)
    parts = [module.name for module in pkgutil.iter_modules(__path__)]
    for part in parts:
        app.command(part)(getattr(import_module(f"{__name__}.{part}"), part))
    if not {*sys.argv[1:2]} & {*parts, "--help"}:
        sys.argv.insert(1, _DEFAULT)
    run_application(app, "benchmark.py")
