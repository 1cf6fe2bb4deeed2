"""Turning what a route returns or raises into a response."""

from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from typing import Any

from fastapi import Request, Response

from fastgrid.core.errors import FastgridError, InputError, StoppedError
from fastgrid.formats.records.jsonl import dumps
from fastgrid.server.limits import Refusal

Endpoint = Callable[[Request], Awaitable[Response]]


def replying(route: Callable[[Request], Awaitable[str | bytes]]) -> Endpoint:
    """A route returns JSON as text, or a file as bytes."""

    @wraps(route)
    async def endpoint(request: Request) -> Response:
        try:
            answer = await route(request)
        except Refusal as refused:
            return refusal(refused.status, refused, {"Retry-After": "1"} if refused.status == 503 else None)
        except InputError as error:
            return refusal(400, error, formats=error.formats) if error.formats else refusal(400, error)
        except FastgridError as error:
            return refusal(422, error, code="stopped" if isinstance(error, StoppedError) else "impossible")
        except CancelledError:
            return refusal(503, "the server is stopping")
        except MemoryError:
            return refusal(503, "the server is out of memory")
        if isinstance(answer, bytes):
            return Response(answer, media_type="application/octet-stream")
        return _json(answer, 200, None)

    return endpoint


def refusal(status: int, cause: object, headers: Mapping[str, str] | None = None, **data: Any) -> Response:
    """`cause` is for people, and `data` for programs."""
    return _json(dumps({"error": str(cause), **data}), status, headers)


def _json(text: str, status: int, headers: Mapping[str, str] | None) -> Response:
    return Response(text.encode(errors="backslashreplace"), status, headers, "application/json")
