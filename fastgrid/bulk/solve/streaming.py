"""Answering a stream of records in order: whole blocks in compiled code, and what is left one by one."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from threading import Event
from time import perf_counter, thread_time
from typing import Any, TypeVar

import numpy as np

from fastgrid.bulk.threads import ordered_map
from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import engine_named
from fastgrid.formats.io.located import Located
from fastgrid.formats.records import block_lines
from fastgrid.formats.records.block_lines import Pieces, Written
from fastgrid.formats.records.blocks import Records, Text

Outcome = TypeVar("Outcome")
Piece = Written | Located | InputError

_PUZZLES_AHEAD = 64  # for each job, so that one hard puzzle does not leave the other threads idle
_BYTES_A_PUZZLE = 1 << 17  # finished lines that wait behind it count as a puzzle for each so many bytes


def in_blocks(
    items: Iterable[Text | Located | InputError],
    quick: Callable[[Records], Pieces],
    jobs: int,
    may_wait: Callable[[], bool] | None = None,
) -> Generator[Piece, None, None]:
    """Parse each text, and give its blocks to `quick`. `may_wait` is as for `ordered_map`."""

    # Once a block this large has been freed, glibc keeps smaller ones for reuse. Otherwise it would give
    # each text's arrays back to the system, and fault their pages in again.
    np.empty(1 << 24, np.uint8)

    def work(item: Text | Located | InputError) -> list[Piece]:
        if not isinstance(item, Text):
            return [item]
        return [
            piece
            for part in item.parsed()
            for piece in (quick(part) if isinstance(part, Records) else [part])
        ]

    mapped = ordered_map(
        work, items, jobs, ahead=4, light=lambda item: not isinstance(item, Text), may_wait=may_wait
    )
    with closing(mapped):
        for pieces in mapped:
            yield from pieces


def one_by_one(
    pieces: Generator[Piece, None, None],
    answer: Callable[[Located], Outcome],
    jobs: int,
    stop: Event | None = None,
    may_wait: Callable[[], bool] | None = None,
) -> Generator[Written | InputError | Outcome, None, None]:
    """Put an answer in place of each puzzle."""
    with closing(pieces):
        yield from ordered_map(
            lambda piece: answer(piece) if isinstance(piece, Located) else piece,
            pieces,
            jobs,
            stop,
            _PUZZLES_AHEAD,
            light=lambda piece: not isinstance(piece, Located),
            weight=lambda piece: 1 + len(piece.data) // _BYTES_A_PUZZLE if isinstance(piece, Written) else 1,
            may_wait=may_wait,
        )


def timing(wall: float, cpu: float, jobs: int, version: str) -> dict[str, Any]:
    """Return the keys that end a line of `solve --json`."""
    return {"wall_seconds": wall, "cpu_seconds": cpu, "jobs": jobs, "fastgrid": version}


def solve_block(records: Records, limit: int | None, version: str) -> Pieces:
    """Each puzzle reports an equal share of the block's time."""
    engine, shapes = engine_named(records.kind), records.shapes
    clock, wall, cpu = Deadline(), perf_counter(), thread_time()
    block = engine.solve_packed(records.clues, shapes, limit)
    wall, cpu = max(perf_counter() - wall - clock.loading, 0.0), thread_time() - cpu
    times = timing(round(wall / len(records), 9), round(cpu / len(records), 9), 1, version)
    return block_lines.solved(records, block, limit, times)


def check_block(records: Records) -> Pieces:
    index, areas = records.index, records.areas
    cells = records.grids(np.where(index["state"] < 0, index["solution"], index["state"]))
    finished = np.ones(len(records), np.bool_)
    if cells.min() < 0:
        finished, cells = np.minimum.reduceat(cells, np.cumsum(areas) - areas) >= 0, np.maximum(cells, 0)
    right = engine_named(records.kind).judge_packed(records.clues, records.shapes, cells)
    return block_lines.checked(records, finished & right)


def grade_block(records: Records) -> Pieces:
    return block_lines.graded(records, engine_named(records.kind).grade_packed(records.clues, records.shapes))
