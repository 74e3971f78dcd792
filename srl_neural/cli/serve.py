"""`srl-neural serve`."""

import os
from typing import Annotated

import typer

from srl_neural.cli.common import (
    DeviceOption,
    Language,
    LanguageOption,
    LexiconOption,
    LineBreaksOption,
    ModelOption,
)


def serve(
    host: Annotated[
        str, typer.Option("--host", metavar="HOST", help="The address to listen on. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 takes any free port.")] = 8000,
    model: ModelOption = None,
    language: LanguageOption = Language.vi,
    device: DeviceOption = "auto",
    lexicon: LexiconOption = None,
    line_breaks: LineBreaksOption = "auto",
) -> None:
    """Serve labelling over HTTP, with a page to try text on."""
    import srl_neural
    from srl_neural.server.app import listen, make_server

    # torch keeps a compiled kernel for each shape of batch. Requests bring ever new shapes, and with the usual
    # 1,024 places these caches would grow by hundreds of megabytes. This process is ours, so it may limit them.
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "16")
    with listen(host, port) as listener:
        server = make_server(
            srl_neural.load(model, language=language.value, device=device, lexicon=lexicon, line_breaks=line_breaks)
        )
        address, port = listener.getsockname()[:2]
        typer.echo(f"Serving on http://{f'[{address}]' if ':' in address else address}:{port}/", err=True)
        server.run(sockets=[listener])
