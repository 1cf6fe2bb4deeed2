"""The words and numbers on a line."""

import re

from fastgrid.core.errors import InputError, whole_number

_LONGEST_SIDE = 1024  # of any kind; a puzzle checks its own kind's limit
_SEPARATORS = re.compile(r'[\s,;"]+')


def words_of(text: str) -> list[str]:
    """Split at spaces, tabs, commas, semicolons and a spreadsheet's quotes."""
    return [word for word in _SEPARATORS.split(text) if word]


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def parse_side(text: str, name: str, line: int | None, most: int = _LONGEST_SIDE) -> int:
    """Read a width, a height, or another number from 1 up."""
    try:
        return whole_number(int(text) if re.fullmatch(r"-?[0-9]{1,99}", text) else text, name, 1, most)
    except InputError as error:
        raise InputError(error.cause, line=line) from None
