"""A record with its place."""

from typing import NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle


class Located(NamedTuple):
    source: str
    line: int
    puzzle: Puzzle


def placed(source: str, line: int, item: Puzzle | InputError) -> Located | InputError:
    if isinstance(item, InputError):
        return InputError(item.cause, source, item.line or line, formats=item.formats)
    return Located(source, line, item)
