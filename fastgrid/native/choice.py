"""Which machine code a kernel runs: the prebuilt library's, or the JIT's.

The library serves whenever it can.
"""

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import source_hash

from fastgrid.core.notices import notify
from fastgrid.native._calling import cpuid
from fastgrid.native.variants import Variant

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

_STALE = "the sources have changed since the kernels were built"

# What x86-64-v3, for which the library is built, adds to x86-64: the bits in each word of `cpuid`.
_FEATURES = (
    {"SSE3": 0, "SSSE3": 9, "FMA": 12, "CX16": 13, "SSE4.1": 19, "SSE4.2": 20, "MOVBE": 22, "POPCNT": 23}
    | {"XSAVE": 26, "AVX": 28, "F16C": 29},
    {"BMI1": 3, "AVX2": 5, "BMI2": 8},
    {"LAHF": 0, "LZCNT": 5},
)


def missing_features(words: Iterable[int]) -> list[str]:
    pairs = zip(words, _FEATURES, strict=True)
    return [name for word, bits in pairs for name, bit in bits.items() if not word >> bit & 1]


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
    if missing := missing_features(cpuid()):
        return f"this CPU lacks {'AVX2' if 'AVX2' in missing else ', '.join(missing)}"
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


def address_named(name: str, wide: bool) -> int:
    """Return the entry point of the kernel `module.function`, for int32 clues or wide ones."""
    module, _, function = name.rpartition(".")
    return address(getattr(import_module(module), function).variants[-1 if wide else 0])


def in_words() -> str:
    """Say which kernels are in use."""
    if reason := why_not_prebuilt():
        return f"JIT, as {reason}"
    from fastgrid.native import _library

    return f"prebuilt for {_library.cpu}"
