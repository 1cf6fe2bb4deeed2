"""Timeouts and cancellation."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Protocol

from fastgrid.core.compile_time import seconds_compiling
from fastgrid.core.errors import StoppedError


class Cancel(Protocol):
    """Anything like a `threading.Event`."""

    def is_set(self) -> bool: ...


class Deadline:
    """Tells long work when to stop. The clock starts when the deadline is made.

    An engine calls `stopped` every few hundredths of a second at most. That is also when Ctrl-C
    arrives, as a KeyboardInterrupt which the engine lets through. A deadline decides only when work
    stops, never what is tried next.
    """

    __slots__ = ("_cancel", "_clock", "_compiled_before", "_end", "cpu_elsewhere", "stage")

    def __init__(
        self,
        timeout: float | None = None,
        cancel: Cancel | None = None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self._cancel, self._clock = cancel, clock
        self._end = inf if timeout is None else clock() + timeout
        self._compiled_before = seconds_compiling()
        self.cpu_elsewhere = 0.0
        """What to add to the calling thread's CPU time: that of other threads and processes."""
        self.stage = ""
        """What a long solve is doing now, in words for a progress display."""

    @property
    def loading(self) -> float:
        """The seconds since the start in which the JIT was at work. They do not count."""
        return seconds_compiling() - self._compiled_before

    def stopped(self) -> str | None:
        """Return why the work must stop, or None if it may go on."""
        if self._cancel is not None and self._cancel.is_set():
            return CANCELLED
        late = self._clock() - self._end
        return TIMED_OUT if late >= 0 and late >= self.loading else None

    def is_set(self) -> bool:
        """So a deadline can be the `cancel` of a call that is made under it."""
        return self.stopped() is not None

    def until(self, cancel: Cancel) -> "Deadline":
        """Return a deadline that ends at the same time, with another cancel signal."""
        deadline = Deadline(None, cancel, self._clock)
        deadline._end, deadline._compiled_before = self._end, self._compiled_before
        return deadline

    def insist(self) -> None:
        """Raise StoppedError if the work must stop."""
        if reason := self.stopped():
            raise StoppedError(reason)


class PollLimit(Deadline):
    """Ends with another deadline, or after so many calls of `stopped`.

    An engine calls that after fixed amounts of work, so it stops at the same point on every run.
    """

    def __init__(self, deadline: Deadline, polls: int) -> None:
        super().__init__()
        self._outer, self._polls = deadline, polls

    def stopped(self) -> str | None:
        self._polls -= 1
        return self._outer.stopped() or (None if self._polls > 0 else "its budget of work is spent")


class AnyOf:
    """A cancel signal that is set when any of its parts is."""

    def __init__(self, *parts: Cancel | None) -> None:
        self._parts = [part for part in parts if part is not None]

    def is_set(self) -> bool:
        return any(part.is_set() for part in self._parts)


CANCELLED = "cancelled"
TIMED_OUT = "time ran out"
