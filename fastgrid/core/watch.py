"""Timeouts and cancellation."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Protocol


class Cancel(Protocol):
    """Anything like a `threading.Event`."""

    def is_set(self) -> bool: ...


class Watch:
    """Tells long work when to stop. The clock starts when the watch is made.

    An engine calls `stopped` every few hundredths of a second at most. That is also when Ctrl-C
    arrives, as a KeyboardInterrupt which the engine lets through. A watch decides only when work
    stops, never what is tried next.
    """

    __slots__ = ("_cancel", "_clock", "_deadline")

    def __init__(
        self, timeout: float | None = None, cancel: Cancel | None = None, clock: Callable[[], float] = monotonic
    ) -> None:
        self._cancel, self._clock = cancel, clock
        self._deadline = inf if timeout is None else clock() + timeout

    def stopped(self) -> str | None:
        """Return why the work must stop, or None if it may go on."""
        if self._cancel is not None and self._cancel.is_set():
            return CANCELLED
        return TIMED_OUT if self._clock() >= self._deadline else None


CANCELLED = "cancelled"
TIMED_OUT = "time ran out"
