"""The time that this process has spent compiling kernels, which no timeout or timing counts."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from fastgrid.core.forks import lock

_threads = 0  # those that are compiling now
# The seconds counted so far, and when the clock last started if it runs. One value, so reading needs no lock.
_reading: tuple[float, float | None] = 0.0, None


def seconds_compiling() -> float:
    total, since = _reading
    return total if since is None else total + monotonic() - since


@contextmanager
def compiling_now() -> Iterator[None]:
    """Stop every deadline's clock for as long as any thread is in here."""
    _add_threads(1)
    try:
        yield
    finally:
        _add_threads(-1)


def _add_threads(count: int) -> None:
    global _threads, _reading
    with lock:
        _threads += count
        _reading = seconds_compiling(), monotonic() if _threads else None
