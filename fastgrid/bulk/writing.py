"""Writing puzzles in any format."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from reprlib import repr as short
from typing import Any

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import table
from fastgrid.formats.collection import Reading
from fastgrid.formats.io.sink import Sink, Target
from fastgrid.formats.records import jsonl
from fastgrid.formats.records._steps import encode_steps
from fastgrid.formats.records.block_lines import Written, rewritten
from fastgrid.formats.records.blocks import Records

_CELLS_A_PIECE, _CELLS_A_PIECE_WITH_STEPS = 1 << 19, 1 << 12


def write(
    puzzles: Puzzle | Iterable[Puzzle] | Iterable[Batch], target: Target, *, format: str | None = None
) -> None:
    """Write a puzzle, puzzles or batches to a file, an open stream or `-` (standard output).

    The format is told from the suffix, unless it is named; a stream gets JSON Lines. If anything
    fails, an existing file is left as it was, and the whole records are in FILE.partial.
    """
    format = format_for(target, format)
    if not isinstance(puzzles, (Puzzle, Iterable)):
        raise InputError(f"expected puzzles, not {short(puzzles)}")
    items: Iterator[Any] = iter([puzzles] if isinstance(puzzles, (Puzzle, Batch)) else puzzles)
    if isinstance(puzzles, Reading) and format == "jsonl":
        items = puzzles._blocks()
    head = list(islice(items, 1))  # a lazy reader opens its file before ours is touched
    with Sink(target) as sink:
        write_to(sink.write, chain(head, items), format)


def format_for(target: Target, format: str | None) -> str:
    if str(format or target).lower().rpartition(".")[2] == "parquet":
        raise InputError(
            "Parquet is written only as a folder of shards, by `generate`, `convert` or `pack` with "
            "`-o FOLDER`"
        )
    if isinstance(format, str) and format.lower().endswith(".gz"):
        if not str(target).lower().endswith(".gz"):
            raise InputError(f"for {format}, name a file that ends in .gz")
        format = format[:-3]
    if format is not None:
        return table.named(format, table.WRITABLE)
    if not isinstance(target, (str, os.PathLike)):
        return "jsonl"
    path = os.fspath(target)
    if found := table.by_suffix(path, table.WRITABLE):
        return found
    if os.path.splitext(path.removesuffix(".gz"))[1]:
        suffixes = ", ".join(suffix for name in table.WRITABLE for suffix in table.FORMATS[name].suffixes[:1])
        raise InputError(
            f"cannot tell a format from this suffix; use one of {suffixes}, or name the format", path
        )
    return "jsonl"


def write_to(
    put: Callable[[str | memoryview], None], items: Iterable[Puzzle | Batch], format: str, jobs: int = 1
) -> None:
    writer = table.FORMATS[format].write
    assert writer is not None
    for piece in json_lines(items, jobs) if format == "jsonl" else writer(_held(items, format)):
        put(piece)


def json_lines(items: Iterable[Puzzle | Batch], jobs: int) -> Iterator[str | memoryview]:
    return ordered_map(
        _json_lines, _pieces(items), jobs, light=lambda item: not isinstance(item, Batch) or item._steps
    )


def left_out(puzzle: Puzzle, format: str) -> list[str]:
    """Return the keys of a puzzle's record that a format has no place for."""
    extras = {"solution": puzzle.solution, "state": puzzle.state, **puzzle.meta}
    keeps = table.FORMATS[format].keeps
    return [key for key, value in extras.items() if value is not None and not keeps(key, value)]


def _held(items: Iterable[Puzzle | Batch], format: str) -> Iterator[Puzzle]:
    """Yield the puzzles, up to one that the format cannot hold without changing it."""
    entry = table.FORMATS[format]
    puzzles = (puzzle for item in _pieces(items) for puzzle in (item if isinstance(item, Batch) else [item]))
    for count, puzzle in enumerate(puzzles):
        if count and entry.single:
            raise InputError(f"a {format} file holds one puzzle; use .nonpack, .xml or .jsonl for more")
        if puzzle.givens is not None and not entry.keeps("givens", puzzle.givens):
            raise InputError(
                f"{format} cannot hold givens, and the puzzle would be another without them; use .jsonl"
            )
        if puzzle.palette is not None and not entry.keeps("palette", puzzle.palette):
            raise InputError(f"{format} cannot hold a colour puzzle; use .jsonl, .xml, .non or .g")
        yield puzzle


def _pieces(items: Iterable[object]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, Batch):
            cells = _CELLS_A_PIECE_WITH_STEPS if item._steps else _CELLS_A_PIECE
            yield from item if "title" in item._meta else item._parts(cells)
        elif isinstance(item, Puzzle):
            yield item
        elif isinstance(item, Records):
            yield from (part if isinstance(part, Written) else part.puzzle for part in rewritten(item))
        else:
            raise InputError(f"expected a puzzle, not {short(item)}")


def _json_lines(item: Puzzle | Batch | Written) -> str | memoryview:
    if isinstance(item, Written):
        return item.data
    if isinstance(item, Batch):
        data = jsonl.encode_packed(item)
        if not item._steps:
            return data
        records = zip(bytes(data).splitlines(), map(item._steps_of, range(len(item))), strict=True)
        lines = [b'%b,"steps":%b}\n' % (text[:-1], encode_steps(steps)) for text, steps in records]
        return memoryview(b"".join(lines))
    return next(jsonl.write([item]))
