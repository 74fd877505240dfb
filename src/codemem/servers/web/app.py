"""The web application: one page, its files, and a route that makes the page's calls."""

import mimetypes
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError, validate_call
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from codemem.schema.errors import CodememError, ConflictError, NotFoundError
from codemem.servers.web.guard import STATIC, Guard, Keys
from codemem.servers.web.messages import answer_with_warnings, refusal
from codemem.servers.web.page import STATIC_FOLDER, live_page

_STATUS_OF_ERROR: dict[type, int] = {NotFoundError: 404, ConflictError: 409}


def build_app(title: str, calls: Mapping[str, Callable[..., Any]], keys: Keys) -> Starlette:
    # Windows' registry may call scripts plain text, and a browser then refuses to run them.
    mimetypes.add_type("text/javascript", ".js")
    checked = {name: validate_call(call) for name, call in calls.items()}

    async def page(request: Request) -> Response:
        return HTMLResponse(live_page(title))

    async def call(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in checked:
            raise NotFoundError(f"The viewer has no call named {name!r}. Reload the page.")
        arguments = await _arguments(request)
        work = partial(checked[name], **arguments)
        return await run_in_threadpool(lambda: JSONResponse(answer_with_warnings(work)))

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/{name}", call, methods=["POST"]),
            Mount(STATIC, StaticFiles(directory=STATIC_FOLDER)),
        ],
        middleware=[Middleware(Guard, keys)],
        exception_handlers={CodememError: _refused, ValidationError: _malformed},
    )


async def _arguments(request: Request) -> dict[str, Any]:
    try:
        arguments = await request.json()
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        raise CodememError("A call's arguments must be a JSON object.")
    return arguments


def _refused(request: Request, error: Exception) -> Response:
    return JSONResponse(refusal(error), _STATUS_OF_ERROR.get(type(error), 400))


def _malformed(request: Request, error: Exception) -> Response:
    assert isinstance(error, ValidationError)
    problem = error.errors()[0]
    return JSONResponse({"error": f"{problem['loc'][0]}: {problem['msg']}."}, 400)
