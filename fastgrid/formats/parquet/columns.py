"""Arrow's columns as flat arrays, from which compiled code writes the text of records."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fastgrid.formats.parquet._columns import json_lines

_MOST_DEPTH, _MOST_NUMBER = 3, 10**18


class Flat(NamedTuple):
    lead: bytes
    """A comma, the key and a colon."""
    present: NDArray[np.bool_]
    offsets: list[NDArray[np.int64]]
    """For each level of lists, where each list's items start, and the end."""
    numbers: NDArray[np.int64]
    """The innermost values or, if there are `starts`, which text each is."""
    starts: NDArray[np.int64] | None = None
    texts: Any = b""
    quoted: bool = False
    """Whether the texts are strings, rather than JSON."""


def text_of(rows: Any, as_json: Collection[str]) -> bytes | None:
    """Return a record batch as JSON Lines, or None if it holds something that JSON cannot."""
    try:
        named = zip(rows.schema.names, rows.columns, strict=True)
        columns = [_flat(name, column, name in as_json) for name, column in named]
    except (ValueError, TypeError, RecursionError, NotImplementedError):
        return None
    return json_lines(len(rows), columns)


def _flat(name: str, column: Any, is_json: bool) -> Flat:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    lead, offsets = f",{json.dumps(name)}:".encode(), list[NDArray[np.int64]]()
    present = column.is_valid().to_numpy(zero_copy_only=False) if column.null_count else None
    head = lead, np.ones(len(column), np.bool_) if present is None else present, offsets
    while pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        offsets.append(column.offsets.to_numpy().astype(np.int64))
        column = column.values
        if column.null_count or len(offsets) > _MOST_DEPTH:
            raise ValueError("a list holds nulls, or is nested deeply")
    is_text = pa.types.is_string(column.type) or pa.types.is_large_string(column.type)
    if is_text and not (is_json and not offsets):
        _, starts, texts = (column := column.cast(pa.large_string())).buffers()
        ends = np.frombuffer(starts, np.int64)[column.offset : column.offset + len(column) + 1]
        return Flat(*head, np.arange(len(column)), ends, np.frombuffer(texts or b"", np.uint8), True)
    if pa.types.is_integer(column.type):
        numbers = (column.fill_null(0) if column.null_count else column).to_numpy()
        if int(numbers.min(initial=0)) > -_MOST_NUMBER and int(numbers.max(initial=0)) < _MOST_NUMBER:
            return Flat(*head, numbers.astype(np.int64))
    # Python spells each distinct value of any other sort, such as a score or a palette.
    coded = column.dictionary_encode()
    values = [json.loads(value) if is_text else value for value in coded.dictionary.to_pylist()]
    if column.null_count < len(column) and None in values:
        raise ValueError("a null is spelt out")
    spelt = [json.dumps(value, allow_nan=False) for value in values or [None]]
    starts = np.cumsum([0, *map(len, spelt)])
    return Flat(
        *head, coded.indices.fill_null(0).to_numpy().astype(np.int64), starts, "".join(spelt).encode()
    )
