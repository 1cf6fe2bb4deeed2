"""How compiled code is declared. Nothing here imports Numba, and nothing is compiled on import.

Compiled code releases the GIL, counts no references and so cannot allocate: its caller does that.
"""

from collections.abc import Callable
from typing import Any, ClassVar

from fastgrid.native import choice
from fastgrid.native._calling import Caller
from fastgrid.native.variants import Variant


class Kernel(Caller):
    """A compiled function that Python calls. It finds its machine code on the first call."""

    every: ClassVar[list["Kernel"]] = []

    def __init__(self, function: Callable[..., Any], arguments: tuple[str, ...]) -> None:
        super().__init__(arguments)
        widths = (32, 64) if any("clue" in argument for argument in arguments) else (0,)
        self.variants = [Variant(function, arguments, bits) for bits in widths]
        self.every.append(self)

    def address(self, variant: int) -> int:
        return choice.address(self.variants[variant])


def kernel(*arguments: str) -> Callable[[Callable[..., Any]], Any]:
    """Declare a function for Python or the engine to call, at the top level of a module named `*_kernels.py`.

    An argument is a Numba scalar's name, with `[]` for a flat array and `const ` before one that is
    only read. `clue[]` is an array of packed clues: the kernel is compiled both for int32 and for the
    int64 of colour puzzles. It returns None, a bool, an int or a tuple of ints.
    """
    return lambda function: Kernel(function, arguments)


def inner(function: Any) -> Any:
    """Mark a function that compiled code calls. Called from Python, it runs as plain Python."""
    function.always_inlined = False
    return function


def inline(function: Any) -> Any:
    """As `inner`, for a function that is always copied into its callers."""
    function.always_inlined = True
    return function


def builtin(declaration: Any) -> Any:
    """Mark an operation that only compiled code has. The `compiler` package implements it."""
    return declaration
