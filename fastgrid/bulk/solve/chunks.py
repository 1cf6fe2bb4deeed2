"""Cutting any collection of puzzles into pieces that one compiled call can take."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Stack
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import engine_named, engine_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.collection import Reading
from fastgrid.formats.records.blocks import Records
from fastgrid.formats.records.jsonl import from_row
from fastgrid.native.vectors import LANES
from fastgrid.nonogram.line.simd_kernels import NARROW
from fastgrid.nonogram.stack import as_pictures

Chunk = Stack | Records | list[Puzzle]
"""Puzzles of one kind, all in colour or all not."""

_CELLS_A_CHUNK = 100_000


def chunks_of(puzzles: Any) -> Iterable[Chunk]:
    if isinstance(puzzles, np.ndarray) and puzzles.dtype != object:
        puzzles = as_pictures(puzzles)
    if isinstance(puzzles, Stack):
        area = puzzles._shape[0] * puzzles._shape[1]
        spare = -(_CELLS_A_CHUNK // area) % LANES if max(puzzles._shape) <= NARROW else 0  # fill every lane
        return puzzles._parts(_CELLS_A_CHUNK + spare * area)
    if isinstance(puzzles, Reading):
        return _of_reading(puzzles)
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, (str, bytes, Mapping)):
        raise InputError(f"expected a collection of puzzles, not {short(puzzles)}")
    return _lists(_from_rows(puzzles))


def kind_of(chunk: Chunk) -> str:
    if isinstance(chunk, Records):
        return chunk.kind
    return chunk._kind if isinstance(chunk, Stack) else chunk[0].kind


def shapes_of(chunk: Chunk) -> NDArray[np.int64]:
    if isinstance(chunk, Records):
        return chunk.shapes
    if isinstance(chunk, Stack):
        return np.full((len(chunk), 2), chunk._shape, np.int64)
    return np.array([puzzle._shape for puzzle in chunk], np.int64)


def clues_of(chunk: Chunk) -> NDArray[Any]:
    """As `Engine.pack`."""
    if isinstance(chunk, Records):
        return chunk.clues
    return chunk._packed() if isinstance(chunk, Stack) else engine_named(chunk[0].kind).pack(chunk)


def _of_reading(reading: Reading) -> Iterator[Chunk]:
    for in_blocks, parts in groupby(reading._blocks(), lambda part: isinstance(part, Records)):
        run: Any = parts
        yield from run if in_blocks else _lists(run)


def _from_rows(items: Iterable[Any]) -> Iterator[Any]:
    """Records may stand for puzzles."""
    for number, item in enumerate(items, 1):
        try:
            puzzle = from_row(item) if isinstance(item, dict) else item
        except InputError as error:
            raise InputError(f"record {number}: {error.cause}") from None
        yield puzzle


def _lists(puzzles: Iterable[Any]) -> Iterator[list[Puzzle]]:
    for _, run in groupby(puzzles, lambda puzzle: (type(puzzle), getattr(puzzle, "_palette", None) is None)):
        chunk, cells = list[Puzzle](), 0
        for puzzle in run:
            if not chunk:
                engine_of(puzzle)
            chunk.append(puzzle)
            cells += puzzle._shape[0] * puzzle._shape[1]
            if cells >= _CELLS_A_CHUNK:
                yield chunk
                chunk, cells = [], 0
        if chunk:
            yield chunk
