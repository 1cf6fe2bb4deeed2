"""Pickles of the public classes: a class's public name, a version, and its constructor's arguments.

The arguments are plain data: numbers, strings, containers, arrays and other public values. So a pickle says
nothing of where a class is defined, or of how it is laid out. `core/moved.py` opens older pickles.
"""

from collections.abc import Callable
from dataclasses import fields
from importlib import import_module
from typing import Any, TypeVar

from fastgrid.core import moved
from fastgrid.core.errors import InputError

VERSION = 1
"""Raise it when a constructor can no longer take what is stored, and let `restore` convert."""

Class = TypeVar("Class", bound=type)


def stored(cls: Class) -> Class:
    """Give a public class its pickle. The arguments are its `_arguments()`, or else a dataclass's fields."""

    def reduce(self: Any) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        ours = type(self).__module__.startswith("fastgrid.")  # and not a user's subclass
        if hasattr(self, "_arguments"):
            arguments = self._arguments()
        else:
            arguments = {field.name: getattr(self, field.name) for field in fields(self)}
        return restore, (cls.__name__ if ours else type(self), VERSION, arguments)

    def take_old_state(self: Any, state: Any) -> None:
        cls.__init__(self, **moved.arguments_of(cls.__name__, state))  # type: ignore[misc]

    cls.__reduce__, cls.__setstate__ = reduce, take_old_state  # type: ignore[attr-defined, assignment, method-assign]
    return cls


def restore(cls: Any, version: int, arguments: dict[str, Any]) -> Any:
    """Pickles call this function by its module and name, so neither may change."""
    if version > VERSION:
        raise InputError(f"the pickle is version {version}, but this fastgrid reads up to version {VERSION}")
    return (getattr(import_module("fastgrid"), cls) if isinstance(cls, str) else cls)(**arguments)
