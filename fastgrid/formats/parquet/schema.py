"""The columns that some records need. A first look at them all settles those, for every file of a set."""

from collections import Counter
from typing import Any

import numpy as np

from fastgrid.core.columns import Coded, Column, Texts
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, puzzle_class
from fastgrid.core.palette import as_json
from fastgrid.core.puzzle import COLOUR_VERSION, GRID_KEYS
from fastgrid.core.puzzles import Puzzles
from fastgrid.core.records import TYPES_KEY
from fastgrid.formats.parquet import ALWAYS_JSON
from fastgrid.formats.records.block_lines import as_texts

MOST_COLUMNS = 1000

_OWN_TYPES = {"kind": "text", "version": "int8", "width": "int16", "height": "int16", "palette": "json"}
_WHOLE = {"natural", "negative", "past floats", "past int64"}


def for_tables(puzzles: Puzzles) -> Puzzles:
    """Return the same records with their metadata ready for a table, and with no nulls in it.

    A column stays `Texts` only if it needs no decoding: it is all lists and objects, or ids with no escapes.
    """
    meta: dict[str, Column] = {}
    for key, column in puzzles.meta.items():
        if isinstance(column, Texts) and column.exact:
            starts, ends = column.spans.T
            openings = column.data.take(starts[starts < ends]).tobytes()
            plain = key == "id" and not openings.translate(None, b'"') and b"\\" not in column.data.tobytes()
            if openings and (plain or not openings.translate(None, b"[{")):
                meta[key] = column
                continue
        values, codes = column.coded()
        types = set(map(type, values))
        if types - {str, int, float, bool}:
            values = [value.tolist() if isinstance(value, np.generic) else value for value in values]
            nulls = np.array([value is None for value in [*values, None]])
            codes = np.where(nulls[codes], -1, codes)
        meta[key] = Coded(values, codes)
        if types - {str, int, float, bool, type(None)}:
            texts = as_texts(meta[key])  # which refuses what JSON cannot hold, before anything is written
            meta[key] = texts if types <= {list, dict} else meta[key]
    return Puzzles(puzzles.kind, puzzles.palette, puzzles.shapes, puzzles.fields(), puzzles.grids, meta)


def own_columns(puzzles: Puzzles) -> dict[str, Column]:
    """Return the keys of the records that are neither lists nor metadata."""
    same: dict[str, Any] = {"kind": puzzles.kind}
    if puzzles.palette:
        same |= {"version": COLOUR_VERSION, "palette": as_json(puzzles.palette)}
    columns: dict[str, Column] = {key: Coded.constant(value, len(puzzles)) for key, value in same.items()}
    for key, sides in zip(("height", "width"), puzzles.shapes.T, strict=True):
        least = int((sides := sides.copy()).min())
        columns[key] = Coded(range(least, sides.max() + 1), sides - least)
    return columns


def holds_strings(column: Texts) -> bool:
    """Tell the two sorts of `Texts` that `for_tables` leaves apart."""
    return bool(column.data[column.spans[column.spans[:, 1].argmax(), 0]] == ord('"'))


class Schema:
    """The sorts of value that each key has, in the records seen so far."""

    def __init__(self) -> None:
        self._sorts = {key: {_OWN_TYPES[key]} for key in ("kind", "width", "height")}
        self._counts, self._records = Counter[str](), 0
        self._wide = False  # whether a clue is too large for 16 bits

    def add(self, puzzles: Puzzles) -> None:
        """Take note of what `for_tables` has returned."""
        self._records += len(puzzles)
        for key in list(_OWN_TYPES) if puzzles.palette else ["kind", "width", "height"]:
            self._note(key, {_OWN_TYPES[key]}, len(puzzles))
        for key, (_, numbers) in puzzles.fields().items():
            self._note(key, {"pairs" if numbers.ndim == 2 else "numbers"}, len(puzzles))
            self._wide |= bool(int(numbers.max(initial=0)) >= 1 << 15)
        for key, (present, _) in puzzles.grids.items():
            self._note(key, {"cells"}, present.sum())
        for key, column in puzzles.meta.items():
            if isinstance(column, Texts):
                sorts = {"text" if holds_strings(column) else "json"}
                self._note(key, sorts, np.count_nonzero(column.spans[:, 1]))
            else:
                sorts = {_sort_of(value) for value in column.values if value is not None}
                self._note(key, sorts, np.count_nonzero(column.codes >= 0))

    def _note(self, key: str, sorts: set[str], count: Any) -> None:
        if count:
            self._sorts.setdefault(key, set()).update(sorts)
            self._counts[key] += int(count)

    def names(self) -> list[str]:
        """Ours come first, as in a record."""
        clues = [key for kind in KINDS for key in puzzle_class(kind)._CLUES]
        first = ["kind", "version", "id", "width", "height", "palette", *clues, *GRID_KEYS]
        return [key for key in dict.fromkeys([*first, *self._sorts]) if key in self._sorts]

    def check(self) -> None:
        """Refuse records that Parquet cannot hold."""
        if len(self._sorts) > MOST_COLUMNS:
            raise InputError(f"the records have more keys than the limit of {MOST_COLUMNS:,} Parquet columns")
        for key in self._sorts:
            if key == TYPES_KEY or _sort_of(key) != "text":
                raise InputError(f"the key {key!a} cannot name a Parquet column")

    def is_optional(self, key: str) -> bool:
        return self._counts[key] < self._records

    @property
    def clue_type(self) -> str:
        return "int32" if self._wide else "int16"

    def type_of(self, key: str) -> str:
        """Return one of `pages.TYPES`, `cells`, `numbers` or `pairs`; or `json` for any mixture."""
        sorts = self._sorts[key]
        if key in ALWAYS_JSON:
            return "json"
        if not sorts <= _WHOLE:
            return next(iter(sorts)) if len(sorts) == 1 else "json"
        # pandas turns whole numbers that have nulls among them into floats, which would round large ones.
        if (self.is_optional(key) and sorts - {"natural", "negative"}) or {"negative", "past int64"} <= sorts:
            return "json"
        return "uint64" if "past int64" in sorts or (key == "seed" and "negative" not in sorts) else "int64"

    def stated_types(self) -> dict[str, str]:
        """Return what the column `TYPES_KEY` must say for the rest to be read back as they were."""
        types = {}
        for key, sorts in self._sorts.items():
            if self.type_of(key) == "json" and key not in ALWAYS_JSON and sorts != {"numbers", "pairs"}:
                types[key] = "json"
            elif sorts <= _WHOLE and self.is_optional(key):
                types[key] = "int"
        return dict(sorted(types.items()))

    def features(self) -> list[dict[str, Any]]:
        """Describe the records as JSON Lines, for Hugging Face's `datasets`, if they are not all alike.

        It would otherwise take the first shard's keys and types for those of all.
        """
        if len(self._sorts) > MOST_COLUMNS or not any(
            len(sorts) > 1 or self.is_optional(key) for key, sorts in self._sorts.items()
        ):
            return []
        lists = {"cells": "string", "numbers": {"list": "int64"}, "pairs": {"list": {"list": "int64"}}}
        names = {"text": "string", "float": "float64"}
        types = {key: self.type_of(key) for key in self.names()}
        return [
            {"name": key} | ({"list": lists[sort]} if sort in lists else {"dtype": names.get(sort, sort)})
            for key, sort in types.items()
        ]


def _sort_of(value: Any) -> str:
    if isinstance(value, str):  # half of a surrogate pair has no UTF-8
        return "text" if value.isascii() or value == value.encode(errors="replace").decode() else "json"
    if type(value) is int and -(1 << 53) <= value < 1 << 64:
        return "negative" if value < 0 else "natural" if value <= 1 << 53 else _large(value)
    return {float: "float", bool: "bool"}.get(type(value), "json")


def _large(value: int) -> str:
    return "past floats" if value < 1 << 63 else "past int64"
