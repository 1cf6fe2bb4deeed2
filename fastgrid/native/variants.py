"""A kernel with its argument types fixed, and the digest of everything that is compiled into it."""

from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np


class Variant(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[str, ...]
    clue_bits: int
    """The width of a `clue`, or 0 if there is none."""

    @property
    def name(self) -> str:
        return f"{self.function.__module__}.{self.function.__name__}/{self.clue_bits}"

    def fingerprint(self) -> bytes:
        """Spell out its code and all that it reaches, so that an edit elsewhere does not recompile it."""
        return repr((self.name, self.arguments, list(_spell(self.function, set())))).encode()


def globals_of(function: Any) -> dict[str, Any]:
    """Return the module's names that a function may use."""
    codes, names = [function.__code__], dict[str, Any]()
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        names |= {name: function.__globals__[name] for name in code.co_names if name in function.__globals__}
    return names


def _spell(value: Any, seen: set[int]) -> Iterator[object]:
    if isinstance(value, FunctionType):
        yield value.__module__, value.__name__
        if id(value) not in seen and (not seen or hasattr(value, "always_inlined")):
            seen.add(id(value))
            yield getattr(value, "always_inlined", None)
            yield from _spell((value.__code__, value.__defaults__, *globals_of(value).items()), seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_argcount, value.co_varnames
        yield from _spell(value.co_consts, seen)
    elif isinstance(value, tuple):
        yield type(value).__name__, getattr(value, "_fields", len(value))
        for item in value:
            yield from _spell(item, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype.str, value.shape, value.tobytes()
    elif isinstance(value, type | ModuleType):
        yield value.__name__, getattr(value, "_fields", None)
    elif isinstance(value, int | float | str | np.generic | None):
        yield value
    else:
        yield type(value).__name__  # an attribute's name that is also a global's: no constant of the code
