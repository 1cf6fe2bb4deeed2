"""The application: routes, the OpenAPI document and the pages."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware

from fastgrid import __version__
from fastgrid.server import schemas
from fastgrid.server.declared import kinds_script
from fastgrid.server.limits import Limits
from fastgrid.server.origins import OriginGuard
from fastgrid.server.replies import Endpoint, refusal, replying
from fastgrid.server.routes import Routes

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGES = {"index.html": "/"}
_PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'", "Cache-Control": "no-cache"}


def make_app(limits: Limits, origins: Sequence[str] = (), loopback_name: str | None = None) -> FastAPI:
    """Pages from `origins` may call the routes from a browser. `OriginGuard` explains `loopback_name`."""
    app = FastAPIOffline(
        title="fastgrid",
        version=__version__,
        description=schemas.description(limits),
        redoc_url=None,
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    )
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
    app.add_middleware(OriginGuard, origins=origins, loopback_name=loopback_name)
    routes = Routes(limits)
    paths: dict[str, Any] = {}
    for name, declared in schemas.ROUTES.items():
        # These read their own requests, as FastAPI's way of passing arguments takes longer than a solve.
        route, method = getattr(routes, name), "post" if declared.body else "get"
        app.add_route(f"/{name}", replying(route), [method.upper()])
        paths[f"/{name}"] = {method: schemas.operation(name, route.__doc__, limits)}
    for file in files("fastgrid.server").joinpath("page").iterdir():
        if kind := _TYPES.get(PurePath(file.name).suffix):
            app.add_route(_PAGES.get(file.name, f"/page/{file.name}"), _sending(cache(file.read_bytes), kind))
    app.add_route(
        "/page/kinds.js", _sending(cache(lambda: kinds_script(limits.side).encode()), _TYPES[".js"])
    )
    app.add_route("/page/formats", replying(routes.formats), ["POST"])
    app.add_route("/page/write/{format}", replying(routes.write), ["POST"])
    app.add_exception_handler(HTTPException, _no_such_route)
    document = app.openapi() | {"paths": paths, "components": {"schemas": schemas.COMPONENTS}}
    app.openapi = lambda: document  # type: ignore[method-assign]
    return app


def _sending(content: Callable[[], bytes], kind: str) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return Response(content(), headers=_PAGE_HEADERS, media_type=kind)

    return endpoint


async def _no_such_route(request: Request, error: Any) -> Response:
    return refusal(error.status_code, f"{str(error.detail).lower()}; /docs lists the routes", error.headers)
