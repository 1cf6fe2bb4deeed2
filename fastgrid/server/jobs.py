"""Running a request's work in a thread, for as long as its client waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, TypeVar

from fastapi import Request

from fastgrid.server.limits import AT_ONCE, LONG_AT_ONCE, LONG_SECONDS, Refusal

_Outcome = TypeVar("_Outcome")
_BUSY = "the server is busy; try again in a moment"


class Jobs:
    """Few jobs may run long, so hard puzzles never take the threads that quick ones need."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(AT_ONCE, "fastgrid-server")
        self.running = self._long = 0

    async def run(self, request: Request, work: Callable[[Event], _Outcome]) -> _Outcome:
        """Return `work(cancel)`. The request's body must have been read."""
        if self.running >= AT_ONCE:
            raise Refusal(503, _BUSY)
        cancel, long = Event(), False
        self.running += 1
        outcome = asyncio.get_running_loop().run_in_executor(self._pool, work, cancel)
        outcome.add_done_callback(self._ended)
        left = asyncio.ensure_future(request.receive())  # all that can come now is that the client has gone
        try:
            either: set[asyncio.Future[Any]] = {outcome, left}
            done, _ = await asyncio.wait(either, timeout=LONG_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if not done:
                if self._long >= LONG_AT_ONCE:
                    raise Refusal(503, _BUSY)
                self._long, long = self._long + 1, True
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not outcome.done():
                raise Refusal(499, "the client has gone")
            return outcome.result()
        finally:
            self._long -= long
            cancel.set()
            left.cancel()

    def _ended(self, outcome: "asyncio.Future[Any]") -> None:
        self.running -= 1
        if not outcome.cancelled():
            outcome.exception()  # so that asyncio does not report one that nobody waits for
