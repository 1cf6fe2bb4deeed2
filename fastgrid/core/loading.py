"""Importing and compiling on first use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import PathFinder
from threading import Condition, get_ident
from typing import Any

loaded: dict[str, Any] = {}
"""Unlike sys.modules, it never holds a module that is half imported."""

lock = Condition()
"""For short work that a fork must not cut in two."""

_loaders: list[int] = []


def load(module: str) -> Any:
    """Import a module, at the cost of a dictionary look-up once that is done."""
    if module not in loaded:
        with holding_off_forks():
            loaded[module] = import_module(module)
    return loaded[module]


def require_build(package: str) -> None:
    """Refuse a checkout with no compiled modules: in its folder, Python takes it over an installed copy."""
    checkout, built = os.path.dirname(package), os.path.join(package, "nonogram")
    if os.path.exists(os.path.join(checkout, "setup.py")) and not PathFinder.find_spec("_packing", [built]):
        raise ImportError(
            f"fastgrid's checkout in {checkout} is not built: "
            "run `pip install -e .` there, or start Python in another folder"
        )


@contextmanager
def holding_off_forks() -> Iterator[None]:
    """Make another thread's fork wait: its child would inherit the importer's and compiler's locks, held."""
    with lock:
        _loaders.append(get_ident())
    try:
        yield
    finally:
        with lock:
            _loaders.remove(get_ident())
            lock.notify_all()


def _wait_for_loaders() -> None:
    lock.acquire()
    lock.wait_for(lambda: not _loaders or get_ident() in _loaders)


if hasattr(os, "register_at_fork"):
    # These lock themselves for a fork, and a loader may need them. Hooks run in reverse, so ours goes first.
    import_module("logging")
    import_module("concurrent.futures.thread")
    os.register_at_fork(before=_wait_for_loaders, after_in_parent=lock.release, after_in_child=lock.release)
