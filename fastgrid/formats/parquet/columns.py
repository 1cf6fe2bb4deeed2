"""Arrow's columns as `Puzzles`, with no Python object for each record.

It takes only rows that `jsonl.from_row` is sure to accept and to read alike, so it has no messages.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fastgrid.core import records
from fastgrid.core.columns import Coded, Column, Grids, Lines
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, puzzle_class
from fastgrid.core.palette import as_palette
from fastgrid.core.puzzle import COLOUR_VERSION, GRID_KEYS, MAX_RUN
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.parquet import MOST_VALUES
from fastgrid.formats.records.block_lines import as_texts

SHARED = ("kind", "palette", records.TYPES_KEY)
"""The columns that have one value for all the rows of a `Puzzles`. They are read as dictionaries."""


class _OddError(Exception):
    """Some row is for Python's reader."""


def _require(condition: Any) -> None:
    if not condition:
        raise _OddError


def with_times_as_text(rows: Any) -> Any:
    """JSON has no dates, times or decimals, so they become strings: a timestamp as in ISO 8601."""
    for at, field in enumerate(rows.schema):
        if pa.types.is_temporal(field.type) or pa.types.is_decimal(field.type):
            from pyarrow.compute import replace_substring  # only now, as it is slow to import

            rows = rows.set_column(
                at, field.name, replace_substring(rows.column(at).cast(pa.string()), " ", "T")
            )
    return rows


def largest_cell(column: Any) -> int:
    """Return the most values that any row of a column has in its lists."""
    bounds = np.arange(len(column) + 1)
    while pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        bounds, column = column.offsets.to_numpy()[bounds], column.values
    return int(np.diff(bounds).max())


def runs_of(rows: Any) -> list[int]:
    """Return where each run of rows starts that agree in the `SHARED` columns, and then the end."""
    changes = np.zeros(len(rows) - 1, np.bool_)
    for key in set(SHARED) & set(rows.schema.names):
        if pa.types.is_dictionary(rows[key].type):
            codes = np.nan_to_num(rows[key].indices.to_numpy(zero_copy_only=False), nan=-1)
            changes |= codes[1:] != codes[:-1]
    return [0, *(np.flatnonzero(changes) + 1).tolist(), len(rows)]


def puzzles_of(rows: Any, as_json: Collection[str]) -> Puzzles | None:
    """Return one such run, or None if it holds anything unusual."""
    named = zip(rows.schema.names, rows.columns, strict=True)
    try:
        return _puzzles({key: column for key, column in named if column.null_count < len(rows)}, as_json)
    except (_OddError, InputError, ValueError, TypeError, OverflowError, pa.ArrowException):
        return None


def _puzzles(columns: dict[str, Any], as_json: Collection[str]) -> Puzzles:
    _require(all(pa.types.is_dictionary(columns[key].type) for key in SHARED if key in columns))
    shared = {key: columns.pop(key)[0].as_py() for key in SHARED if key in columns}
    types = {records.TYPES_KEY: shared.get(records.TYPES_KEY)}
    shared = records.decoded(shared, as_json)
    _require(shared.get("kind") in KINDS)
    cls = puzzle_class(shared["kind"])
    palette = as_palette(shared["palette"]) if "palette" in shared else None
    colours = len(palette) - 1 if palette else 0
    _require((cls._HAS_COLOUR or not palette) and all(key in columns for key in cls._CLUES))

    fields, shapes = {}, np.zeros((len(columns[next(iter(cls._CLUES))]), 2), np.int64)
    for key, layout in cls._CLUES.items():
        column = columns.pop(key)
        if not pa.types.is_nested(column.type):  # it is JSON text where colour is mixed with black and white
            column = pa.array([records.decoded({key: text})[key] for text in column.to_pylist()])
        counts, starts, numbers = _lists(column, pairs=colours > 0)
        least, most = (-1, 2**31 - 1) if layout == "numbers" else (1, MAX_RUN)
        _require(least <= numbers.min(initial=1) and numbers.max(initial=1) <= most)
        _require(not colours or numbers[:, 1].max(initial=0) <= colours)
        fields[key] = Lines(starts, numbers.astype(np.int32, copy=False))
        shapes[:, int(layout == "column runs")] = counts
        if layout == "numbers":
            shapes = _shapes(counts, starts)
    _require(shapes.min() >= 1 and shapes.max() <= cls._MAX_SIDE)
    _require(palette or "version" not in columns)
    for key, expected in (("height", shapes[:, 0]), ("width", shapes[:, 1]), ("version", COLOUR_VERSION)):
        if (column := columns.pop(key, None)) is not None:
            _require(pa.types.is_integer(column.type) or pa.types.is_floating(column.type))
            _require((column.to_numpy(zero_copy_only=False) == expected).all())

    grids = {key: _grids(columns.pop(key), shapes, max(colours, 1)) for key in GRID_KEYS if key in columns}
    puzzles = Puzzles(cls.kind, palette, shapes, fields, grids, {})
    if "givens" in grids:  # Python drops givens that give nothing
        present, cells = grids["givens"]
        _require(np.maximum.reduceat(cells, puzzles.offsets("givens")[:-1][present]).min() >= 0)
    _require(not any(map(records.is_clue_key, columns)))
    puzzles.meta = {key: _metadata(key, column, types, as_json) for key, column in columns.items()}
    return puzzles


def _level(lists: Any) -> tuple[NDArray[np.int32], Any]:
    """Return where each list starts among its items, and the items."""
    _require(pa.types.is_list(lists.type) or pa.types.is_large_list(lists.type))
    starts = lists.offsets.to_numpy()
    items = lists.values.slice(starts[0], starts[-1] - starts[0])
    _require(not items.null_count)
    return (starts - starts[0]).astype(np.int32, copy=False), items


def _lists(column: Any, pairs: bool) -> tuple[NDArray[Any], NDArray[np.int32], NDArray[Any]]:
    """Return how many lines each row has, where each line starts, and the whole numbers in them."""
    _require(largest_cell(column) <= MOST_VALUES)
    firsts, lines = _level(column)
    starts, items = _level(lines)
    if pairs:
        bounds, items = _level(items)
        _require((np.diff(bounds) == 2).all())
    _require(pa.types.is_integer(items.type))
    return np.diff(firsts), starts, items.to_numpy().reshape(-1, 2) if pairs else items.to_numpy()


def _shapes(counts: NDArray[Any], starts: NDArray[np.int32]) -> NDArray[np.int64]:
    """Return the (height, width) of each grid."""
    _require(counts.min() > 0)
    lengths = np.diff(starts)
    widths = lengths[np.cumsum(counts) - 1]
    _require((np.repeat(widths, counts) == lengths).all())
    return np.column_stack((counts, widths)).astype(np.int64)


def _grids(column: Any, shapes: NDArray[np.int64], most: int) -> Grids:
    counts, starts, cells = _lists(column, pairs=False)
    present = counts > 0
    _require(len(counts) - present.sum() == column.null_count)
    _require((_shapes(counts[present], starts) == shapes[present]).all())
    _require(cells.min() >= -1 and cells.max() <= most)
    return Grids(present, cells.astype(np.int8))


def _metadata(key: str, column: Any, types: dict[str, Any], as_json: Collection[str]) -> Column:
    _require(not pa.types.is_nested(column.type) or largest_cell(column) <= MOST_VALUES)
    values = column.to_pylist()
    stated = key in as_json or key in records.column_types(types[records.TYPES_KEY])
    if not stated and not column.null_count and set(map(type, values)) <= {str, int, bool}:
        return Coded.each(values)
    absent = np.fromiter(map(records.is_null, values), np.bool_, len(values))
    values = [records.decoded({key: value} | types, as_json)[key] for value in values]
    coded = Coded(values, np.where(absent, -1, np.arange(len(values))))
    return as_texts(coded) if set(map(type, values)) - {str, int, float, bool, type(None)} else coded
