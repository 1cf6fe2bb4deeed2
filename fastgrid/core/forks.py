"""Making `os.fork` safe, though modules are imported and kernels compiled on first use.

A forked child has only the thread that forked. If another was importing or compiling, the child inherits
that thread's locks, held for ever. So a fork waits until no other thread is loading anything for fastgrid.
"""

import _imp
import concurrent.futures.thread  # noqa: F401 (see the foot of this file)
import logging  # noqa: F401
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, get_ident
from types import FrameType

lock = Condition()
"""For short work that a fork must not cut in two."""

_loaders: list[int] = []
_POLL_SECONDS = 0.002


@contextmanager
def holding_off_forks() -> Iterator[None]:
    """Make another thread's fork wait, as for a compile. An `import` in this package needs no such guard."""
    with lock:
        _loaders.append(get_ident())
    try:
        yield
    finally:
        with lock:
            _loaders.remove(get_ident())
            lock.notify_all()


def _imports_for_us(frame: FrameType | None) -> bool:
    """Whether a thread is importing one of our modules, or anything that a call of ours has led to.

    A program's other imports are not waited for: one of them might itself be waiting for the fork.
    """
    importing = False
    while frame is not None:  # from the innermost call outwards
        module = frame.f_globals.get("__name__")
        if frame.f_code.co_name == "_find_and_load":  # importlib's, which holds the module's lock
            importing, module = True, frame.f_locals.get("name")
        if importing and str(module).partition(".")[0] == "fastgrid":
            return True
        frame = frame.f_back
    return False


def _before_fork() -> None:
    """Return with both locks held. The interpreter's keeps any new import from starting before the fork."""
    lock.acquire()
    while True:
        _imp.acquire_lock()
        importers = [thread for thread, frame in sys._current_frames().items() if _imports_for_us(frame)]
        busy = _loaders + importers
        if not busy or get_ident() in busy:  # a loader that forks cannot wait: others may be waiting for it
            return
        _imp.release_lock()
        lock.wait(_POLL_SECONDS)


def _after_fork() -> None:
    _imp.release_lock()
    lock.release()


if hasattr(os, "register_at_fork"):
    # `logging` and `concurrent.futures.thread` take locks of their own before a fork, which a loader may
    # need. These hooks run in reverse order, so ours goes first only because both are already imported.
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
