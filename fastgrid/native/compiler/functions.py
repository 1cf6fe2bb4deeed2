"""Numba's dispatchers for the functions that `native.kernels` marks."""

from types import FunctionType
from typing import Any

import numba
from numba import types

from fastgrid.native.compiler import arenas, spans, transposing, vectors, words  # noqa: F401 (they register)
from fastgrid.native.compiler.builtins import IMPLEMENTED
from fastgrid.native.variants import globals_of

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
_dispatchers: dict[Any, Any] = {}


def dispatcher_of(function: Any) -> Any:
    """Return a copy of a function that Numba can compile, as it sees dispatchers for all that it calls."""
    if function not in _dispatchers:
        seen = {"__name__": function.__module__, "__builtins__": __builtins__}
        seen |= {name: _compilable(value) for name, value in globals_of(function).items()}
        copy = FunctionType(function.__code__, seen, argdefs=function.__defaults__)
        compiled = numba.njit(forceinline=getattr(function, "always_inlined", False), **_OPTIONS)(copy)
        resolve = compiled.get_call_template
        # Otherwise the function is compiled again for each constant that it is called with.
        compiled.get_call_template = lambda args, kws: resolve(tuple(map(types.unliteral, args)), kws)
        _dispatchers[function] = compiled
    return _dispatchers[function]


def _compilable(value: Any) -> Any:
    if not isinstance(value, FunctionType):
        return value
    return dispatcher_of(value) if hasattr(value, "always_inlined") else IMPLEMENTED.get(value, value)
