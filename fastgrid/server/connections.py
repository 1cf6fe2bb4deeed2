"""Closing connections that hold a place and do nothing. Uvicorn times only the pause after a reply."""

import asyncio
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol

from fastgrid.server.limits import CONNECTIONS, IDLE_SECONDS

_Protocol: Any = AutoHTTPProtocol


class Connection(_Protocol):
    """Checked every IDLE_SECONDS, and closed if its client has neither sent a request nor read its reply.

    When the server is full, a newcomer takes the place of the one that has waited longest without a request.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:
        if len(self.connections) + 1 >= CONNECTIONS:
            idle = [c for c in self.connections if c.is_idle() and not c.transport.get_write_buffer_size()]
            if idle:
                min(idle, key=lambda other: (other.cycle is not None, other.opened)).drop()
        super().connection_made(transport)
        self.opened = self.loop.time()
        self._check_later()

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(error)

    def is_idle(self) -> bool:
        return self.cycle is None or bool(self.cycle.response_complete)

    def drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()

    def _progress(self) -> tuple[object, bool, int]:
        """The latest request, whether it has been answered, and how many bytes wait to be sent."""
        return self.cycle, self.is_idle(), self.transport.get_write_buffer_size()

    def _check_later(self) -> None:
        self._timer = self.loop.call_later(IDLE_SECONDS, self._check, self._progress())

    def _check(self, before: tuple[object, bool, int]) -> None:
        _, idle, unsent = now = self._progress()
        if now == before and (idle or unsent):
            self.drop()
        else:
            self._check_later()
