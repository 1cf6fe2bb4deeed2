"""Timeouts and cancellation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic, thread_time
from typing import Any, Protocol

from fastgrid.core.errors import StoppedError
from fastgrid.core.loading import load, loaded, lock


class Cancel(Protocol):
    """Anything like a `threading.Event`."""

    def is_set(self) -> bool: ...


class Deadline:
    """Tells long work when to stop. The clock starts when the deadline is made.

    An engine calls `stopped` every few hundredths of a second at most. That is also when Ctrl-C
    arrives, as a KeyboardInterrupt which the engine lets through. A deadline decides only when work
    stops, never what is tried next.
    """

    __slots__ = (
        "_cancel",
        "_clock",
        "_deadline",
        "_paused_at",
        "_pauses",
        "cpu_elsewhere",
        "loading",
        "stage",
    )

    def __init__(
        self,
        timeout: float | None = None,
        cancel: Cancel | None = None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self._cancel, self._clock = cancel, clock
        self._deadline = inf if timeout is None else clock() + timeout
        self._pauses = 0
        self.loading = 0.0
        """Seconds spent `paused`."""
        self.cpu_elsewhere = 0.0
        """What to add to the calling thread's CPU time: other threads and processes, less loading."""
        self.stage = ""
        """What a long solve is doing now, in words for a progress display."""

    def stopped(self) -> str | None:
        """Return why the work must stop, or None if it may go on."""
        if self._cancel is not None and self._cancel.is_set():
            return CANCELLED
        return TIMED_OUT if not self._pauses and self._clock() >= self._deadline else None

    def until(self, cancel: Cancel) -> "Deadline":
        """Return a deadline with the same deadline and another cancel signal."""
        deadline = Deadline(None, cancel, self._clock)
        deadline._deadline = self._deadline
        return deadline

    def insist(self) -> None:
        """Raise StoppedError if the work must stop."""
        if reason := self.stopped():
            raise StoppedError(reason)

    def load(self, module: str) -> Any:
        """Import a module that may compile, without counting the time that it takes."""
        if module not in loaded:
            with self.paused():
                load(module)
        return loaded[module]

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, while code is compiled. Racing threads may do so at once."""
        cpu = thread_time()
        with lock:
            if not self._pauses:
                self._paused_at = self._clock()
            self._pauses += 1
        try:
            yield
        finally:
            with lock:
                seconds = self._clock() - self._paused_at if self._pauses == 1 else 0.0
                self._deadline += seconds
                self.loading += seconds
                self.cpu_elsewhere -= thread_time() - cpu
                self._pauses -= 1


class AnyOf:
    """A cancel signal that is set when any of its parts is."""

    def __init__(self, *parts: Cancel | None) -> None:
        self._parts = [part for part in parts if part is not None]

    def is_set(self) -> bool:
        return any(part.is_set() for part in self._parts)


CANCELLED = "cancelled"
TIMED_OUT = "time ran out"
