"""What `jsonl.write` and `answers` would give for each of many puzzles, written all at once."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.columns import Coded, Column, Texts, offsets
from fastgrid.core.engine import GradedBlock, SolvedBlock
from fastgrid.core.errors import InputError
from fastgrid.core.grids import PLAIN, Grid
from fastgrid.core.kinds import engine_named
from fastgrid.core.palette import as_json
from fastgrid.core.puzzle import COLOUR_VERSION, GRID_KEYS
from fastgrid.core.puzzles import Puzzles
from fastgrid.core.result import Status
from fastgrid.core.steps import LEVELS
from fastgrid.formats.io.located import Located
from fastgrid.formats.records._templates import Fill, fill
from fastgrid.formats.records.jsonl import dumps, line_of


class Written(NamedTuple):
    """The finished lines of some records."""

    data: memoryview
    records: int


Pieces = Iterator[Written | int]
"""Lines in order, with its index in place of each puzzle that is left to Python."""


class Slot(NamedTuple):
    """A place in each record's text. Where its span is empty, `before` and `after` are left out too."""

    before: str
    fill: Fill = Fill.NOTHING
    values: NDArray[Any] | None = None
    spans: NDArray[np.int64] | None = None
    """For each record, where its share of the values, or of the lines, starts and ends."""
    starts: NDArray[np.int32] | None = None
    """As in `Lines`."""
    after: str = ""


def records(puzzles: Puzzles) -> Written:
    palette, (heights, widths) = puzzles.palette, puzzles.shapes.T
    slots = [
        Slot(f'{{"kind":"{puzzles.kind}",' + (f'"version":{COLOUR_VERSION},' if palette else "")),
        *_id(puzzles),
        _number('"width":', widths),
        _number(',"height":', heights),
        *([Slot(f',"palette":{dumps(as_json(palette))}')] if palette else []),
        *(_lines(f',"{key}":', Fill.LISTS, puzzles, key) for key in puzzles.layouts),
        *(
            Slot(f',"{key}":', Fill.GRID, puzzles.grids[key].cells, _spans(puzzles.offsets(key)))
            for key in GRID_KEYS
            if key in puzzles.grids
        ),
        *(_value(f",{dumps(key)}:", column) for key, column in puzzles.meta.items() if key != "id"),
        Slot("}\n"),
    ]
    return Written(_filled(slots, puzzles.shapes, puzzles.chars).data.data, len(puzzles))


def record(item: Located) -> Written:
    """As `records`, for one puzzle that was read from a file."""
    try:
        return Written(memoryview(line_of(item.puzzle).encode(errors="backslashreplace")), 1)
    except InputError as error:
        raise InputError(error.cause, item.source, item.line) from None


def solved(puzzles: Puzzles, block: SolvedBlock, limit: int | None, more: dict[str, Any]) -> Pieces:
    """Write the puzzles that a quick pass settled. `more` has the keys that end each line."""
    methods, method, counters = engine_named(puzzles.kind).stats_table(block.work)
    statuses = [Status.SOLVED if limit == 1 else Status.UNIQUE, Status.MULTIPLE]
    spans, several = _spans(offsets(puzzles.areas)), block.found > 1
    # Where every solution is found, what is known is what they agree on.
    agreed = np.where(block.cells == block.second, block.cells, np.int8(-1)) if several.any() else block.cells

    def grid(before: str, cells: Grid, present: NDArray[np.bool_]) -> Slot:
        return Slot(before, Fill.GRID, cells, spans * present[:, None])

    slots = [
        _value('"status":', Coded(statuses, several.astype(np.int64))),
        Slot(',"solutions":[', Fill.GRID, block.cells, spans),
        grid(",", block.second, several),
        _value('],"complete":', Coded([False, True], block.complete.astype(np.int64))),
        grid(',"known":', block.cells, block.complete & ~several),
        grid(',"known":', agreed, block.complete & several),
        grid(',"known":', block.known, ~block.complete),
        _value(',"reason":null,"stats":{"method":', Coded(methods, method)),
        *(_number(f',"{name}":', counts) for name, counts in counters.items()),
        Slot("}" + (f",{dumps(more)[1:-1]}" if more else "")),
    ]
    return _answers(puzzles, slots, block.found > 0)


def checked(puzzles: Puzzles, right: NDArray[np.bool_]) -> Pieces:
    """Write the positions that are solved: every line, run and island of theirs is done."""
    runs = [key for key, layout in puzzles.layouts.items() if layout != "numbers"]
    slots = [
        Slot('"solved":true,"faults":[]'),
        *(_lines(f',"{key}":', Fill.ALL_DONE, puzzles, key) for key in runs),
        *(_lines(f',"{key[:-1]}_numbers":', Fill.ALL_TRUE, puzzles, key) for key in runs),
        *(_lines(',"islands":', Fill.ISLANDS, puzzles, key) for key in puzzles.layouts if key not in runs),
    ]
    return _answers(puzzles, slots, right)


def graded(puzzles: Puzzles, grades: GradedBlock) -> Pieces:
    """Write the puzzles that a quick pass graded."""
    scores, places = np.unique(grades.scores * grades.done, return_inverse=True)
    slots = [
        _value('"score":', Coded(scores.tolist(), places)),
        _value(',"level":', Coded(LEVELS, grades.levels * grades.done)),
        _value(',"technique":', Coded([None, *grades.names], (grades.techniques + 1) * grades.done)),
        Slot(f',"guessing":false,"status":"{Status.UNIQUE}","lower_bound":false'),
    ]
    return _answers(puzzles, slots, grades.done)


def numbered(prefix: str, numbers: NDArray[np.int64]) -> Texts:
    """Return a column of strings, each a number after the prefix."""
    return _filled([_number(dumps(prefix)[:-1], numbers), Slot('"')], np.zeros((len(numbers), 2), np.int64))


def texts_of(puzzles: Puzzles, key: str) -> Texts:
    """Return a clue field as JSON."""
    return _filled([_lines("", Fill.LISTS, puzzles, key)], puzzles.shapes)


def as_texts(column: Column) -> Texts:
    if isinstance(column, Texts) and column.exact:
        return column
    values, codes = column.coded()
    whole = "".join(values) if set(map(type, values)) == {str} else '"'
    if whole.isprintable() and '"' not in whole and "\\" not in whole:  # strings with nothing to escape
        lines = '"' + '"\n"'.join(values) + '"\n'
    else:
        lines = "".join([dumps(value) + "\n" for value in values])
    return split_lines(lines.encode(errors="backslashreplace"), codes)


def split_lines(lines: bytes, codes: NDArray[np.int64]) -> Texts:
    """Return the column that has the line `codes[i]` for puzzle i, or nothing if that is -1."""
    data = np.frombuffer(lines, np.uint8)
    ends = np.flatnonzero(data == ord("\n"))
    spans = np.zeros((len(ends) + 1, 2), np.int64)  # the last stays empty
    spans[1:-1, 0], spans[:-1, 1] = ends[:-1] + 1, ends
    return Texts(data, spans.take(codes, axis=0))


def _spans(bounds: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.column_stack((bounds[:-1], bounds[1:]))


def _id(puzzles: Puzzles) -> list[Slot]:
    return [_value('"id":', puzzles.meta["id"], ",")] if "id" in puzzles.meta else []


def _number(before: str, numbers: NDArray[Any]) -> Slot:
    return Slot(before, Fill.NUMBER, np.ascontiguousarray(numbers, np.int64))


def _value(before: str, column: Column, after: str = "") -> Slot:
    if isinstance(column, Coded) and len(column.values) == 1 and not column.codes.any():
        return Slot(before + dumps(column.values[0]) + after)
    return Slot(before, Fill.TEXT, *as_texts(column)[:2], after=after)


def _lines(before: str, how: Fill, puzzles: Puzzles, key: str) -> Slot:
    starts, numbers = puzzles.fields()[key]
    return Slot(before, how, numbers, _spans(puzzles.offsets(key)), starts)


def _filled(slots: Sequence[Slot], shapes: NDArray[np.int64], chars: str = PLAIN) -> Texts:
    return Texts(*fill(list(slots), shapes, chars.encode(), np.ones(len(shapes), np.bool_)))


def _answers(puzzles: Puzzles, slots: list[Slot], chosen: NDArray[np.bool_]) -> Pieces:
    slots = [Slot("{"), *_id(puzzles), *slots, Slot("}\n")]
    data, spans = fill(slots, puzzles.shapes, puzzles.chars.encode(), chosen)
    first = 0
    for left in [*np.flatnonzero(~chosen).tolist(), len(puzzles)]:
        if left > first:
            yield Written(data[spans[first, 0] : spans[left - 1, 1]].data, left - first)
        if left < len(puzzles):
            yield left
        first = left + 1
