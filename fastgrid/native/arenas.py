"""Arenas: one array, dealt out to the fields of a kernel's state.

A layout is declared once, as a function that calls `take` for each field. Given `arena(span)` it opens
the state, and given `measuring()` it leaves in `words_taken` the size of the array that it needs.
"""

from typing import Any, TypeAlias

from fastgrid.native.kernels import builtin
from fastgrid.native.spans import Span

Arena: TypeAlias = Any


@builtin
def arena(memory: Span) -> Arena:
    """Start at the beginning of a span. The arena ends with the function that makes it."""


@builtin
def measuring() -> Arena:
    """An arena over no memory. What is taken from it must not be read or written."""


@builtin
def take(room: Arena, item: Any, count: int) -> Span:
    """The next `count` items of a type such as `np.int32`. Each field takes whole 64-bit words."""


@builtin
def words_taken(room: Arena) -> Any:
    """How many 64-bit words have been taken so far."""
