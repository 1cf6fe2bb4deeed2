"""Which machine code a kernel runs: the prebuilt library's, or the JIT's.

The library serves whenever it can. A long job moves on to what `fastgrid warmup` has tuned, if anything.
"""

import os
from collections.abc import Iterable
from functools import cache
from importlib.util import source_hash

from fastgrid.core.notices import notify
from fastgrid.native._calling import cpu_suits_library
from fastgrid.native.variants import Variant

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

_STALE = "the sources have changed since the kernels were built"


def digest_of(sources: Iterable[str]) -> str:
    """Return a digest of files in the package."""
    texts = []
    for source in sources:
        with open(os.path.join(PACKAGE, source), "rb") as file:
            texts.append(file.read())
    return source_hash(b"\0".join(texts)).hex()


def wants_checks() -> bool:
    return os.environ.get("NUMBA_BOUNDSCHECK") == "1"


@cache
def why_not_prebuilt() -> str | None:
    """Return why the library cannot serve, or None if it can."""
    if os.environ.get("FASTGRID_KERNELS") == "jit":
        return "FASTGRID_KERNELS is jit"
    if not cpu_suits_library():
        return "this CPU lacks AVX2"
    try:
        from fastgrid.native import _library

        current = digest_of(_library.sources.split()) == _library.digest
    except (ImportError, OSError):
        current = False
    if not current:
        rebuild = f"`pip install -e {os.path.dirname(PACKAGE)}` rebuilds them"
        notify(f"{_STALE}, so the JIT compiles them; {rebuild}")
        return _STALE
    return "NUMBA_BOUNDSCHECK is set" if wants_checks() and not _library.checked else None


def address(variant: Variant) -> int:
    if why_not_prebuilt() is None:
        from fastgrid.native import _library

        if variant.name in _library.entries:
            return _library.entries[variant.name]
    from fastgrid.native import jit

    return jit.address(variant)


def tuned_address(variant: Variant) -> int:
    """Return the address of code that is tuned for this CPU and need not be compiled, or 0."""
    if why_not_prebuilt() or not tuned_for():
        return 0
    from fastgrid.native import jit

    return jit.address(variant, compiling=False)


@cache
def tuned_for() -> str | None:
    """Return the CPU for which `fastgrid warmup` has compiled the library's kernels, if it has."""
    from fastgrid.native import _library, store

    name = store.read(store.user_folders(), f"tuned-{_library.digest}")
    return name.decode() if name and os.environ.get("FASTGRID_KERNELS") != "prebuilt" else None


def in_words() -> str:
    """Say which kernels are in use."""
    if reason := why_not_prebuilt():
        return f"JIT, as {reason}"
    from fastgrid.native import _library

    return f"prebuilt for {_library.cpu}" + (
        f"; long jobs use the JIT's, tuned for {cpu}" if (cpu := tuned_for()) else ""
    )
