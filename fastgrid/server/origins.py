"""Refusing what a page on another site can make a browser send.

A browser lets any page POST anywhere, and only hides the reply. A site can also point its own name at
127.0.0.1 (DNS rebinding), and may then read the replies: only the Host header gives that away.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from fastgrid.server.replies import refusal


class OriginGuard:
    """Middleware. `loopback_name` is what the server was told to listen on, if that is a loopback address."""

    def __init__(self, app: ASGIApp, origins: Sequence[str], loopback_name: str | None) -> None:
        self._app, self._origins = app, set(origins)
        self._hosts = (
            None if loopback_name is None else {loopback_name.lower(), *map(_name_in, origins)} - {""}
        )
        self._objection = lru_cache(64)(self._objection_to)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        origin = headers.get(b"origin") if scope.get("method") == "POST" else None
        cause = self._objection(headers.get(b"host"), origin)
        await (refusal(403, cause) if cause else self._app)(scope, receive, send)

    def _objection_to(self, host_header: bytes | None, origin_header: bytes | None) -> str | None:
        """A missing header is no objection, as a browser always sends both with a POST."""
        if "*" in self._origins:
            return None
        host, origin = ((header or b"").decode("latin-1").lower() for header in (host_header, origin_header))
        name = _name_in(f"//{host}")
        if host and self._hosts is not None and name not in self._hosts and not is_loopback(name):
            return (
                f"the host {host} is not this server's; behind a proxy, start it with "
                f"--allow-origin https://{host} (or http://), which also admits that origin's host"
            )
        # The scheme is not compared, as a proxy may have taken TLS off.
        own = f"http://{host.removesuffix(':80')}", f"https://{host.removesuffix(':443')}"
        if origin_header is not None and origin not in (*own, *self._origins):
            return f"a page from {origin} is refused unless the server has --allow-origin {origin}"
        return None


def is_loopback(name: str) -> bool:
    with suppress(ValueError):
        address = ip_address(name)
        return (getattr(address, "ipv4_mapped", None) or address).is_loopback
    return name.removesuffix(".").rpartition(".")[2] == "localhost"


def _name_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
