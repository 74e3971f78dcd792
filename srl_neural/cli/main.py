"""The `srl-neural` command: its subcommands, and how each way of failing ends."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from srl_neural.cli import audit, clusters, convert, crossval, data, evaluate, label, serve, train
from srl_neural.core.errors import SrlError
from srl_neural.formats.batches import reader_is_waiting
from srl_neural.render.terminal import printable

_EXTRAS = {
    "gensim": "clusters",
    "scipy": "train",
    "sklearn": "train",
    "transformers": "pretrained",
    "datasets": "datasets",
    "matplotlib": "plots",
    "accelerate": "train",
    "seqeval": "train",
    "tensorboard": "tensorboard",
    "pyarrow": "tables",
    "openpyxl": "tables",
    "fastapi": "serve",
    "uvicorn": "serve",
    "ray": "ray",
    "underthesea": "peers",
}

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(label.label)
app.command()(serve.serve)
app.command()(convert.convert)
app.add_typer(data.app, name="data")
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(crossval.crossval)
app.command()(clusters.clusters)
app.add_typer(audit.app, name="audit")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"srl-neural {version('srl-neural')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Semantic role labelling for Vietnamese and Malayalam: who did what to whom."""


def _fail(message: str) -> NoReturn:
    print(f"srl-neural: {printable(message)}", file=sys.stderr)
    sys.exit(1)


def run(arguments: Sequence[str] | None = None, application: typer.Typer = app, name: str = "srl-neural") -> None:
    """Run one command and raise SystemExit. A fault that the user can mend is one line on standard error."""
    try:
        try:
            application(arguments, prog_name=name)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        raise
    except SrlError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package not in _EXTRAS:
            raise
        extra = _EXTRAS[package]
        _fail(f"this needs {package}, from the '{extra}' extra: in the checkout, run pip install '.[{extra}]'")


def _status(application: typer.Typer, name: str) -> int:
    try:
        run(None, application, name)
    except KeyboardInterrupt:
        return 130
    except (SystemExit, BrokenPipeError) as ending:
        if isinstance(ending, SystemExit) and not isinstance(ending.__context__, BrokenPipeError):
            return int(ending.code or 0)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the last flush at exit complains
        return 141
    return 0


def main(application: typer.Typer = app, name: str = "srl-neural") -> None:
    """The entry point, which alone may set up the process."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(100_000)  # sentences and trees hold no cycles, and looking for some took half of reading them
    # Unwind on `kill` as on Ctrl-C, so that no scratch file stays behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    status = _status(application, name)
    if status and reader_is_waiting():
        os._exit(status)  # Python aborts if it closes standard input while another thread reads it
    sys.exit(status)
