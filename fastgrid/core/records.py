"""Records: puzzles as plain JSON values. `Puzzle.as_record` is the way back."""

import json
import re
from collections.abc import Collection, Mapping
from copy import deepcopy
from datetime import date, time
from reprlib import repr as short
from typing import Any

import numpy as np

from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.kinds import KINDS, kind_named, puzzle_class
from fastgrid.core.puzzle import COLOUR_VERSION, GRID_KEYS, Puzzle

TYPES_KEY = "fastgrid.types"
"""A table's column that says, as JSON, which others hold JSON text and which whole numbers.

A file's own metadata would not do, as other programs drop that when they rewrite the file."""

PuzzleLike = Puzzle | Mapping[str, Any]
"""A puzzle, or its record."""

_OWN_KEYS = {"kind", "version", "width", "height", "palette", *GRID_KEYS}


def as_puzzle(value: Any) -> Puzzle:
    """Return a puzzle as it is, or the puzzle of a record."""
    if isinstance(value, Puzzle):
        return value
    if not isinstance(value, Mapping):
        raise InputError(f"expected a puzzle or its record, not {short(value)}")
    return build(decoded(value))


def from_record(record: Mapping[str, Any]) -> Puzzle:
    """Return the puzzle of a record: a line of JSON Lines once it is parsed, or a row of a table."""
    if not isinstance(record, Mapping):
        raise InputError(f"a record must be a JSON object, not {short(record)}")
    puzzle = build(decoded(record))
    puzzle._meta = deepcopy(puzzle._meta)  # the caller may go on to change the record
    return puzzle


def decoded(row: Mapping[str, Any], as_json: Collection[str] = ()) -> dict[str, Any]:
    """Undo what a table does to a record: it has arrays, dates, and some values as JSON text."""
    record = {key: _plain(value) for key, value in row.items()}
    types = column_types(record.pop(TYPES_KEY, None))
    for key, value in record.items():
        if isinstance(value, str):
            listed = value.startswith("[") and (key in ("palette", "steps") or is_clue_key(key))
            if listed or key in as_json or types.get(key) == "json":
                record[key] = _parsed(value, key)
        elif isinstance(value, float) and value.is_integer() and types.get(key) == "int":
            record[key] = int(value)
    return record


def was_a_row(record: Mapping[str, Any]) -> bool:
    """Whether a record of ours has been through a table, and needs to be `decoded`."""
    texts = (key for key, value in record.items() if isinstance(value, str) and value.startswith("["))
    return TYPES_KEY in record or (
        "kind" in record and any(key == "palette" or is_clue_key(key) for key in texts)
    )


def column_types(text: Any) -> dict[str, Any]:
    """Read a cell of the column `TYPES_KEY`."""
    types = _parsed(text, TYPES_KEY) if isinstance(text, str) else {}
    if not isinstance(types, dict):
        raise InputError(f'"{TYPES_KEY}" must be a JSON object')
    return types


def is_clue_key(key: object) -> bool:
    return any(key in puzzle_class(kind)._CLUES for kind in KINDS)


def is_null(value: Any) -> bool:
    """pandas has NaN, NaT or NA where other tables have null."""
    return (
        value is None
        or (isinstance(value, (float, date)) and value != value)
        or type(value).__name__ == "NAType"
    )


def without_nulls(record: Mapping[str, Any]) -> dict[str, Any]:
    """A null under one of our own keys is an absent key. Under any other, it is metadata."""
    return {
        key: value
        for key, value in record.items()
        if not (is_null(value) and (key in _OWN_KEYS or is_clue_key(key)))
    }


def check_version(record: Mapping[str, Any]) -> None:
    if (version := _count(record.get("version", 1), "version")) > COLOUR_VERSION:
        raise InputError(
            f"the record is version {version}, but this fastgrid reads up to version {COLOUR_VERSION}"
        )


def build(record: Mapping[str, Any]) -> Puzzle:
    """Return the puzzle of a record that has our keys, and plain JSON values."""
    meta = without_nulls(record)
    check_version(meta)
    kind = kind_named(meta.pop("kind")) if "kind" in meta else _kind_by_keys(meta)
    cls = puzzle_class(kind)
    for key in cls._CLUES:
        if key not in meta:
            raise InputError(f'a {kind} record needs "{key}"')
    sizes: dict[str, int] = {key: _count(meta.pop(key), key) for key in ("width", "height") if key in meta}
    keys = (*cls._CLUES, *GRID_KEYS, *["palette"] * cls._HAS_COLOUR)
    puzzle = cls(**{key: meta.pop(key) for key in keys if key in meta}, meta=meta)
    if puzzle.palette is not None:
        puzzle._meta.pop("version", None)
    for key, lines in (("width", "columns"), ("height", "rows")):
        if sizes.get(key, getattr(puzzle, key)) != getattr(puzzle, key):
            raise InputError(
                f"the {key} is {short(sizes[key])}, but the clues have {getattr(puzzle, key)} {lines}"
            )
    return puzzle


def _plain(value: Any) -> Any:
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]")
    if isinstance(value, (np.ndarray, np.generic)):
        nested = value.dtype == object and value.ndim
        value = [_plain(item) for item in np.asarray(value)] if nested else value.tolist()
    return value.isoformat() if isinstance(value, (date, time)) else value


def _parsed(text: str, key: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f'"{key}" is not valid JSON') from None


def _count(value: Any, key: str) -> int:
    typed = key != "version" and isinstance(value, str) and re.fullmatch(r" ?[0-9]{1,9} ?", value)
    whole = typed or (isinstance(value, float) and value.is_integer())
    return whole_number(int(value) if whole else value, f"the {key}", 1)


def _kind_by_keys(record: Mapping[str, Any]) -> str:
    for kind in KINDS:
        if any(key in record for key in puzzle_class(kind)._CLUES):
            return kind
    raise InputError(f'the record needs a "kind" ({" or ".join(KINDS)}) and its clues')
