"""The one place that calls `numba.njit`.

Compiled code releases the GIL, counts no references and so cannot allocate: Python does that.
"""

import logging
import os
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, ClassVar

import numba
from numba import types
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from fastgrid.core.deadline import Deadline
from fastgrid.core.loading import holding_off_forks

_PACKAGE = Path(__file__).parent.parent
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_log = logging.getLogger("fastgrid.compile")


def kernel(*arguments: str) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function for Python to call, now, or load it from the cache.

    An argument is a Numba scalar's name, with `[]` for a flat array and `const ` before one that
    is only read. No other signature is ever compiled. A module of kernels is thus a unit of
    compilation: import it where it is first needed.
    """

    def compile_now(function: Callable[..., Any]) -> Any:
        signature = tuple(map(_argument_type, arguments))
        with global_compiler_lock, event.install_listener("numba:compile", _Announcer()):
            # Numba's cache watches only a function's own file, so ours is named for all of them.
            folder, usual = _cache_folder(), numba.config.CACHE_DIR
            numba.config.CACHE_DIR = folder or usual
            try:
                return numba.njit([signature], cache=folder is not None, **_OPTIONS)(function)
            finally:
                numba.config.CACHE_DIR = usual

    return compile_now


class Twins:
    """A kernel for black-and-white puzzles and, from the same source, one for colour puzzles."""

    every: ClassVar[list["Twins"]] = []

    def __init__(self, function: Callable[..., Any], arguments: tuple[str, ...]) -> None:
        self._function, self._arguments = function, arguments
        self._by_size: dict[int, Any] = {}
        self.every.append(self)

    def of(self, clues: Any, deadline: Deadline | None = None) -> Any:
        """Return the twin that reads this array. It is compiled on first use, off the deadline's clock."""
        if (size := clues.itemsize) not in self._by_size:
            with deadline.paused() if deadline else nullcontext(), holding_off_forks(), global_compiler_lock:
                if size not in self._by_size:
                    arguments = (argument.replace("clue", f"int{8 * size}") for argument in self._arguments)
                    self._by_size[size] = kernel(*arguments)(self._function)
        return self._by_size[size]


def twins(*arguments: str) -> Callable[[Callable[..., Any]], Twins]:
    """As `kernel`, where the type `clue` is that of packed clues: int32, or int64 in colour."""
    return lambda function: Twins(function, arguments)


def inner(function: Callable[..., Any], *, forceinline: bool = False) -> Any:
    """Mark a function that only compiled code calls. It is compiled with its first caller."""
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=forceinline, **_OPTIONS)(function)
    resolve = compiled.get_call_template
    # Otherwise each constant argument compiles a twin of its own.
    compiled.get_call_template = lambda args, kws: resolve(tuple(map(types.unliteral, args)), kws)
    return compiled


def inline(function: Callable[..., Any]) -> Any:
    """As `inner`, for a function that is always copied into its callers."""
    return inner(function, forceinline=True)


def spliced(function: Callable[..., Any]) -> Any:
    """As `inline`, but never compiled on its own. For a thin function around large ones, each of which
    would be optimised all over again for it.
    """
    return numba.njit(inline="always", **_OPTIONS)(function)


class _Announcer(event.Listener):
    def on_start(self, started: Any) -> None:
        _log.info("compiling %s", started.data["dispatcher"].py_func.__name__)

    def on_end(self, ended: Any) -> None:
        pass


def _argument_type(text: str) -> Any:
    scalar = getattr(types, text.removeprefix("const ").removesuffix("[]"))
    return types.Array(scalar, 1, "C", readonly=text.startswith("const ")) if text.endswith("[]") else scalar


@cache
def _cache_folder() -> str | None:
    """Return the first place for compiled code that can be written, or None to go uncached."""
    digest = blake2b(b"checked" if numba.config.BOUNDSCHECK else b"", digest_size=8)
    for source in sorted([*_PACKAGE.glob("native/*.py"), *_PACKAGE.glob("nonogram/**/*.py")]):
        text = source.read_bytes()
        if b"fastgrid.native" in text:
            digest.update(text)
    user = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    for root in (numba.config.CACHE_DIR, _PACKAGE / "__pycache__", os.path.join(user, "fastgrid")):
        if root and not str(root).startswith("~"):
            folder = Path(root, f"kernels-{digest.hexdigest()}")
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=folder).close()
                return str(folder)
    return None
