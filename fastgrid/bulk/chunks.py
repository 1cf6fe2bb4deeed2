"""Turning whatever a batch call is given into `Puzzles`, each the size for one compiled call."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from functools import partial
from itertools import accumulate
from reprlib import repr as short
from typing import Any

import numpy as np

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.stacks import as_pictures, of_grids
from fastgrid.core.columns import Coded
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, PICTURE_KIND, puzzle_class
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Puzzles, columns_of
from fastgrid.formats.collection import Reading
from fastgrid.formats.records.jsonl import from_row

_CELLS_A_CHUNK = 100_000
_LANES, _SMALL_AREA = 256, 1024  # boards up to this area are solved so many at once


class Chunk:
    """Puzzles whose columns are made only when one of the driver's threads takes them up."""

    def __init__(self, size: int, parsed: Callable[[], list[Puzzles]]) -> None:
        self._size, self.parsed = size, parsed

    def __len__(self) -> int:
        return self._size


def chunks_of(puzzles: Any) -> Iterable[Chunk | Puzzles]:
    """Return the clues and givens of a batch, a stack of pictures, a file, columns, or puzzles."""
    if isinstance(puzzles, np.ndarray) and puzzles.dtype != object:
        palette, pictures = as_pictures(puzzles)
        size = _chunk_size(pictures.shape[1:])
        return (
            of_grids(PICTURE_KIND, palette, pictures[at : at + size]) for at in range(0, len(pictures), size)
        )
    if isinstance(puzzles, Batch):
        return (Chunk(len(part), part._clues) for part in puzzles._parts(_chunk_size(puzzles._shape)))
    items = puzzles._blocks(bare=True) if isinstance(puzzles, Reading) else puzzles_in(puzzles)
    return gathered(items, whole=False)


def paired(puzzles: Any, values: Any, name: str) -> list[Chunk]:
    """As `chunks_of`, with one of the values for each puzzle as its metadata under `name`."""
    chunks = list(chunks_of(puzzles))
    if not _is_collection(values):
        raise InputError(f"expected one {name} for each puzzle, not {short(values)}")
    listed = np.atleast_1d(values) if isinstance(values, np.ndarray) else list(values)
    if (count := sum(map(len, chunks))) != len(listed):
        raise InputError(f"there are {len(listed):,} {name}s for {count:,} puzzles")

    def columns(chunk: Chunk | Puzzles, start: int) -> list[Puzzles]:
        (block,) = chunk.parsed()
        block.meta = {name: Coded.each(listed[start : start + len(chunk)])}
        return [block]

    starts = accumulate(map(len, chunks), initial=0)
    return [Chunk(len(each), partial(columns, each, at)) for each, at in zip(chunks, starts, strict=False)]


def puzzles_in(collection: Any, others: Any = (), read: Callable[[Any], Puzzle] = from_row) -> Iterator[Any]:
    """Yield the puzzles of a collection or of a dict of columns. Items of the type `others` stay.

    `read` makes the puzzle of each record in a collection.
    """
    if isinstance(collection, Mapping):
        collection, read = _rows(collection), from_row
    elif not _is_collection(collection):
        raise InputError(f"expected a collection of puzzles, not {short(collection)}")
    known = set(map(puzzle_class, KINDS))  # which is quicker to ask than an abstract class
    return (
        item if type(item) in known or isinstance(item, (Puzzle, others)) else _numbered(read, item, number)
        for number, item in enumerate(collection, 1)
    )


def gathered(items: Iterable[Any], whole: bool) -> Iterator[Puzzles]:
    """Put each run of like puzzles into columns, as `columns_of` does. `Puzzles` stay as they are."""
    run: list[Puzzle] = []
    last, cells = None, 0
    for item in items:
        sort = None if type(item) is Puzzles else (item.kind, item._palette if whole else not item._palette)
        if run and (sort != last or cells >= _CELLS_A_CHUNK):
            yield columns_of(run, whole)
            run, cells = [], 0
        if sort is None:
            yield item
        else:
            run.append(item)
            last, cells = sort, cells + item._shape[0] * item._shape[1]
    if run:
        yield columns_of(run, whole)


def _chunk_size(shape: tuple[int, ...]) -> int:
    size = max(_CELLS_A_CHUNK // (area := shape[0] * shape[1]), 1)
    return size + -size % _LANES if area <= _SMALL_AREA else size


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping))


def _numbered(read: Callable[[Any], Puzzle], row: Any, number: int) -> Puzzle:
    if not isinstance(row, Mapping):
        raise InputError(f"expected a puzzle or its record, not {short(row)}")
    try:
        return read(row)
    except InputError as error:
        raise InputError(f"record {number}: {error.cause}") from None


def _rows(columns: Mapping[Any, Any]) -> Iterator[dict[Any, Any]]:
    """Turn a dict of columns into records."""
    for key, column in columns.items():
        if not _is_collection(column) or not isinstance(column, Sized):
            cause = f"{short(key)} must list a value for each puzzle, not {short(column)}"
            raise InputError(f"in a dict of columns, {cause}; put a single record in a list")
    if len(sizes := {len(column) for column in columns.values()}) != 1:
        raise InputError(f"the columns must have one length, but they have {sorted(sizes) or 'none'}")
    listed = [_listed(key, column) for key, column in columns.items()]
    return (dict(zip(columns, row, strict=True)) for row in zip(*listed, strict=True))


def _listed(key: Any, column: Any) -> Iterable[Any]:
    """An array of runs is padded with zeros, as `Batch.clues` is."""
    are_runs = any(puzzle_class(kind)._CLUES.get(key, "numbers") != "numbers" for kind in KINDS)
    if are_runs and isinstance(column, np.ndarray) and column.ndim >= 3:
        return ([_unpadded(line) for line in clues.tolist()] for clues in column)
    values: Iterable[Any] = column.to_pylist() if hasattr(column, "to_pylist") else column
    return values


def _unpadded(line: list[Any]) -> list[Any]:
    while line and line[-1] in (0, [0, 0]):
        line.pop()
    return line
