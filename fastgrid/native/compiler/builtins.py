"""The table of what implements each `@builtin`."""

from collections.abc import Callable
from typing import Any

from numba.extending import intrinsic

IMPLEMENTED: dict[Any, Any] = {}


def implements(declaration: Any) -> Callable[[Callable[..., Any]], None]:
    """Register a Numba intrinsic: a function from argument types to a signature and its code generator."""
    return lambda definition: IMPLEMENTED.update({declaration: intrinsic(definition)})
