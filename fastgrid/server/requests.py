"""Reading a request, within the limits."""

import asyncio
import json
import re
from contextlib import suppress
from math import isfinite
from reprlib import repr as short
from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.engine.catalogue import languages
from fastgrid.formats.records.jsonl import from_record
from fastgrid.server.limits import BODY_SECONDS, Limits, Refusal, at_most
from fastgrid.server.schemas import ROUTES


async def body_of(request: Request, most: int, name: str = "the body") -> bytes:
    parts, size = [], 0
    declared = next((int(value) for key, value in request.scope["headers"] if key == b"content-length"), 0)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while max(size, declared) <= most:
                message = await request.receive()
                if message["type"] != "http.request":
                    raise Refusal(499, "the client has gone")
                parts.append(message.get("body", b""))
                size += len(parts[-1])
                if size <= most and not message.get("more_body"):
                    return b"".join(parts)
    except TimeoutError:
        raise Refusal(408, f"{name} did not arrive within {BODY_SECONDS} seconds") from None
    raise Refusal(413, f"{name} is past the limit of {most >> 20} MiB")


def query_of(request: Request) -> dict[str, Any]:
    """Return the query's parameters. The route must have declared them."""
    known = ROUTES[request.scope["path"].rpartition("/")[2]].query
    query, values = request.scope["query_string"], dict[str, Any]()
    for name, text in parse_qsl(query.decode(errors="replace"), keep_blank_values=True) if query else ():
        if name not in known:
            raise InputError(
                f"there is no parameter {short(name)}; this route takes {', '.join(known) or 'none'}"
            )
        values[name] = _READERS.get(name, _number)(name, text)
    return values


def _number(name: str, text: str) -> int | float:
    with suppress(ValueError):
        if isfinite(number := int(text) if text.isdigit() and len(text) < 19 else float(text)):
            return number
    raise InputError(f"{name} must be a number, not {short(text)}")


def _flag(name: str, text: str) -> bool:
    if text.lower() not in ("true", "1", "", "false", "0"):
        raise InputError(f"{name} must be true or false, not {short(text)}")
    return text.lower() not in ("false", "0")


def language_code(name: str, text: str) -> str:
    """Only a code, perhaps with a region. The calls also take a path, which would open the server's files."""
    found = re.fullmatch(r"([a-z]+)([-_][a-z0-9]+)*", text.lower())
    if not found or found[1] not in languages():
        raise InputError(f"{name} must be one of the codes {', '.join(languages())}, not {short(text)}")
    return found[1]


def _text(name: str, text: str) -> str:
    return text


_READERS = {"name": _text, "from": _text, "givens": _flag, "language": language_code}


def timeout_of(query: dict[str, int | float], limits: Limits) -> float:
    timeout = query.get("timeout", limits.seconds)
    at_most(timeout, limits.seconds, "the timeout")
    return timeout


def json_of(body: bytes) -> Any:
    try:
        return json.loads(body)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(
            f"the body is not valid JSON: {error.msg.removesuffix(' at').lower()} at {place}"
        ) from None
    except (ValueError, RecursionError):
        raise InputError("the body is not text, is nested too deeply, or holds too long a number") from None


def puzzle_of(body: bytes, limits: Limits) -> Puzzle:
    return within(from_record(json_of(body)), limits)


def within(puzzle: Puzzle, limits: Limits) -> Puzzle:
    at_most(max(puzzle._shape), limits.side, "the grid's side")
    return puzzle
