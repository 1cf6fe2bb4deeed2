"""Grids as lists of lists, in the records of other programs."""

from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.grids import is_text
from fastgrid.parsing.labels import meaning
from fastgrid.parsing.words import is_number

_BLANKS = (None, "", ".")


def is_table(value: Any) -> bool:
    """Whether it is rows of plain cells."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(row, list) and row for row in value)
        and not any(isinstance(cell, (list, dict)) for row in value for cell in row)
    )


def key_of(record: dict[str, Any], role: str) -> str | None:
    """Return the key with this meaning that holds a table, or rows of text in 1 and 0."""
    keys = [
        key
        for key, value in record.items()
        if meaning(key) == role and (is_table(value) or (is_text(value) and {*"".join(value)} == {*"10"}))
    ]
    return keys[-1] if keys else None


def cells_of(record: dict[str, Any], key: str) -> list[list[Any]]:
    """Return a table's cells, with 0 for a blank. Refuse one in which 0 may be a colour."""
    rows = [
        [int(c) if isinstance(c, str) and is_number(c) and len(c) < 10 else c for c in row]
        for row in record[key]
    ]
    coloured = any(
        meaning(name) == "palette" and isinstance(value, (list, dict)) for name, value in record.items()
    )
    two_blanks = any(0 in row for row in rows) and any(cell in _BLANKS for row in rows for cell in row)
    if coloured or two_blanks:
        raise InputError(
            f"it is ambiguous whether 0 in {short(key)} is a blank cell or a colour; give a record with the "
            'clues under "rows" and "columns", or under "clues"'
        )
    return [[0 if cell in _BLANKS else cell for cell in row] for row in rows]
