"""What `jsonl.write` and `answers` would give for each record of a block, written all at once."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Block, Graded
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import engine_named
from fastgrid.core.palette import as_json
from fastgrid.core.result import Status
from fastgrid.core.steps import LEVELS
from fastgrid.formats.io.located import Located
from fastgrid.formats.records import jsonl
from fastgrid.formats.records._templates import Slot, fill
from fastgrid.formats.records.blocks import Records


class Written(NamedTuple):
    """The finished lines of some records."""

    data: memoryview
    records: int


Pieces = Iterator[Written | Located]
"""A block's lines in order, with the puzzle in place of each that is left to Python."""


def _slot(slot: Slot, argument: int = 0) -> str:
    return f"\0{slot:c}{97 + argument:c}"


_OPENING = "{" + _slot(Slot.ID)
_CLUES = {
    "nonogram": f'"rows":{_slot(Slot.RUNS)},"columns":{_slot(Slot.RUNS, 1)}',
    "nurikabe": f'"clues":{_slot(Slot.NUMBERS)}',
}
_PARTS_DONE = {
    "nonogram": f',"rows":{_slot(Slot.ALL_DONE)},"columns":{_slot(Slot.ALL_DONE, 1)}'
    f',"row_numbers":{_slot(Slot.ALL_TRUE)},"column_numbers":{_slot(Slot.ALL_TRUE, 1)}',
    "nurikabe": _slot(Slot.ISLANDS),
}


def rewritten(records: Records) -> Pieces:
    index, palette = records.index, records.palette
    version = f'"version":{jsonl.VERSION},' if palette else ""
    colours = f'"palette":{jsonl.dumps(as_json(palette))},' if palette else ""
    size = f'"width":{_slot(Slot.NUMBER)},"height":{_slot(Slot.NUMBER, 1)},'
    head = f'{{"kind":"{records.kind}",{version}{_slot(Slot.ID)}{size}{colours}{_CLUES[records.kind]}'
    templates = [
        f"{head}{solution}{state}{_slot(Slot.META)}}}\n"
        for state in ("", f',"state":{_slot(Slot.GRID, 1)}')
        for solution in ("", f',"solution":{_slot(Slot.GRID)}')
    ]
    choices = np.where(index["exact"], (index["solution"] >= 0) + 2 * (index["state"] >= 0), -1)
    grids = [(records.cells, index["solution"]), (records.cells, index["state"])]
    return _pieces(records, templates, choices, [index["width"], index["height"]], grids)


def solved(records: Records, block: Block, limit: int | None, more: dict[str, Any]) -> Pieces:
    """Write the puzzles that a quick pass settled. `more` has the keys that end each line."""
    methods, method, counters = engine_named(records.kind).stats_table(block.work)
    first, second, known = (_slot(Slot.GRID, number) for number in range(3))
    one = Status.SOLVED if limit == 1 else Status.UNIQUE
    verdicts = [
        f'"{one}","solutions":[{first}],"complete":false,"known":{known}',
        f'"{one}","solutions":[{first}],"complete":true,"known":{first}',
        f'"{Status.MULTIPLE}","solutions":[{first},{second}],"complete":false,"known":{known}',
        f'"{Status.MULTIPLE}","solutions":[{first},{second}],"complete":true,"known":{known}',
    ]
    counts = "".join(f',"{name}":{_slot(Slot.NUMBER, number)}' for number, name in enumerate(counters))
    ending = f",{jsonl.dumps(more)[1:]}" if more else "}"
    templates = [
        f'{_OPENING}"status":{verdict},"reason":null,"stats":{{"method":"{name}"{counts}}}{ending}\n'
        for name in methods
        for verdict in verdicts
    ]
    choices = np.where(block.found > 0, 4 * method + 2 * (block.found - 1) + block.complete, -1)
    areas = records.areas
    starts = np.cumsum(areas) - areas
    grids = [(cells, starts) for cells in (block.cells, block.second, block.known)]
    return _pieces(records, templates, choices, list(counters.values()), grids)


def checked(records: Records, right: NDArray[np.bool_]) -> Pieces:
    """Write the positions that are solved."""
    template = f'{_OPENING}"solved":true,"faults":[]{_PARTS_DONE[records.kind]}}}\n'
    return _pieces(records, [template], np.where(right, 0, -1))


def graded(records: Records, grades: Graded) -> Pieces:
    """Write the puzzles that a quick pass graded."""
    sorts, choices = np.unique(grades.techniques * len(LEVELS) + grades.levels, return_inverse=True)
    templates = [
        f'{_OPENING}"score":{_slot(Slot.HUNDREDTHS)},"level":"{LEVELS[sort % len(LEVELS)]}",'
        f'"technique":{jsonl.dumps(grades.technique(sort // len(LEVELS)))},'
        f'"guessing":false,"status":"{Status.UNIQUE}","lower_bound":false}}\n'
        for sort in sorts.tolist()
    ]
    return _pieces(records, templates, np.where(grades.done, choices, -1), [np.rint(100 * grades.scores)])


def _pieces(
    records: Records,
    templates: list[str],
    choices: NDArray[Any],
    columns: Sequence[NDArray[Any]] = (),
    grids: Sequence[tuple[Grid, NDArray[np.int64]]] = (),
) -> Pieces:
    text, ends = fill(
        [template.encode(errors="backslashreplace") for template in templates],
        np.ascontiguousarray(choices, np.int64),
        records.index,
        records.clues,
        records.meta,
        records._chars.encode(),
        [np.ascontiguousarray(column, np.int64) for column in columns],
        [(cells, np.ascontiguousarray(starts)) for cells, starts in grids],
    )
    first = start = 0
    for left in [*np.flatnonzero(choices < 0).tolist(), len(records)]:
        if left > first:
            yield Written(text[start : (start := int(ends[left - 1]))], left - first)
        if left < len(records):
            yield records.located(left)
        first = left + 1
