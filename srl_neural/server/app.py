"""The routes, their limits, and running them under uvicorn."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import ClientDisconnect

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.pipeline import Labeller
from srl_neural.render.pages import environment
from srl_neural.server import answers
from srl_neural.server.batcher import Batcher, Documents, Failed, QueueFull

Answer = Callable[[Documents, float], bytes]

MAX_BODY = 2_000_000  # bytes
MAX_TEXTS = 50_000

_EXAMPLES = {
    "vi": {
        "News": "Sáng nay, công ty đã khánh thành một nhà máy ở Bắc Ninh. Giám đốc sẽ tuyển thêm 500 công nhân.",
        "Review": "Shop giao hàng nhanh nhưng hộp bị móp. Tôi không nhận được quà tặng.",
        "Contract": "Bên B không được chuyển nhượng hợp đồng. Bên A phải thanh toán tiền thuê trước ngày 5.",
    },
    "ml": {"Giving": "അമ്മ കുട്ടിക്ക് പുസ്തകം കൊടുത്തു.", "Negation": "അവൾ ഇന്നലെ സ്കൂളിൽ വന്നില്ല."},
}
_SAMPLE = Sentence(
    "Mẹ mua cam.",
    frames=(Frame(Span("mua", 3, 6), (Argument("Arg0", "Mẹ", 0, 2, 0.99), Argument("Arg1", "cam", 7, 10, 0.98))),),
)
_ERRORS: dict[int | str, dict[str, Any]] = {
    413: {"description": f"The body is over {MAX_BODY:,} bytes."},
    422: {"description": "The body is not the JSON above, or a text cannot be labelled. `detail` names the cause."},
    503: {"description": "The queue is full. Try again after `Retry-After` seconds."},
}


class Texts(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    texts: list[str] = Field(max_length=MAX_TEXTS, fail_fast=True, description="Documents of any number of sentences.")
    min_score: float = Field(0.0, ge=0, le=1, description="Leave out arguments with a lower score.")


async def _read(request: Request) -> Texts:
    """The body, whatever its stated type, read no further than the limit."""
    too_large = HTTPException(413, f"the body is over the limit of {MAX_BODY:,} bytes; send the texts in parts")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise too_large
        return Texts.model_validate_json(body.removeprefix(b"\xef\xbb\xbf"))
    except ClientDisconnect:
        raise HTTPException(400, "the body ended early") from None
    except ValidationError as error:
        causes = [f"{'.'.join(map(str, each['loc'])) or 'body'}: {each['msg']}" for each in error.errors()[:3]]
        raise HTTPException(422, f'{"; ".join(causes)}; send {{"texts": ["..."]}}') from None


def _operation(render: Answer) -> dict[str, Any]:
    """A route's description. The routes read their own bodies, so FastAPI cannot work it out."""
    body = {"schema": Texts.model_json_schema(), "example": {"texts": [_SAMPLE.text]}}
    answer = json.loads(render([[_SAMPLE]], 0.0))
    success = {"description": "Success.", "content": {"application/json": {"example": answer}}}
    return {
        "responses": {200: success} | _ERRORS,
        "openapi_extra": {"requestBody": {"required": True, "content": {"application/json": body}}},
    }


def create_app(labeller: Labeller) -> FastAPI:
    batcher = Batcher(labeller)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        worker = asyncio.create_task(batcher.run())
        yield
        worker.cancel()

    app = FastAPI(
        title="srl-neural",
        version=version("srl-neural"),
        description="Semantic role labelling: who did what to whom. No text is stored or logged.",
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages load scripts from other hosts
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )

    async def answer(request: Request, render: Answer) -> Response:
        body = await _read(request)
        try:
            content = await batcher.submit(body.texts, lambda documents: render(documents, body.min_score))
        except QueueFull:
            raise HTTPException(503, "the server is busy; try again shortly", {"Retry-After": "1"}) from None
        except SrlError as error:
            raise HTTPException(413 if isinstance(error, answers.TooLarge) else 422, str(error)) from None
        except Failed:
            raise HTTPException(500, "labelling failed; the server's log says where") from None
        return Response(content, media_type="application/json")

    def page(template: str, **values: Any) -> HTMLResponse:
        return HTMLResponse(environment(__package__).get_template(template).render(language="en", **values))

    @app.post("/label", **_operation(answers.label))
    async def label(request: Request) -> Response:
        """For each text, the JSON Lines records of its sentences. Offsets count Unicode code points."""
        return await answer(request, answers.label)

    @app.post("/events", **_operation(answers.events))
    async def events(request: Request) -> Response:
        """One flat row for each frame. `row` is its text's place; a text with no frame gives an empty `predicate`."""
        return await answer(request, answers.events)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the model is loaded, also while it is busy."""
        return {"status": "ok", "language": labeller.language}

    @app.post("/view", include_in_schema=False)
    async def view(request: Request) -> Response:
        return await answer(request, answers.view)

    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return page("index.html", text_language=labeller.language, examples=_EXAMPLES[labeller.language])

    @app.get("/index.js", include_in_schema=False)
    async def script() -> Response:
        return Response(files(__package__).joinpath("templates/index.js").read_bytes(), media_type="text/javascript")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return page("docs.html", api=app.openapi(), as_json=partial(json.dumps, ensure_ascii=False))

    return app


def listen(host: str, port: int) -> socket.socket:
    """Take the port. Do this first, so that one in use is reported before the model loads."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=2048)
    except OSError as error:
        raise SrlError(f"cannot listen on {host}:{port}: {error.strerror}; choose another --host or --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or an answer's body waits 40 ms behind its head
    return listener


def make_server(labeller: Labeller) -> uvicorn.Server:
    """A server for `run(sockets=[listen(...)])`. It has no access log, as a URL might hold text."""
    config = uvicorn.Config(
        create_app(labeller), access_log=False, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=30
    )
    return uvicorn.Server(config)
