"""What a format declares, and the parts that its reader and writer are made from."""

from collections.abc import Callable
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle

Entry = tuple[int, Puzzle | InputError | None]
"""A record's first line, and what was made of it: None if it rightly holds no puzzle."""


def attempt(parse: Callable[..., Puzzle], *arguments: Any) -> Puzzle | InputError:
    """Return a record's puzzle, or the error that stands in its place."""
    try:
        return parse(*arguments)
    except InputError as error:
        return error
