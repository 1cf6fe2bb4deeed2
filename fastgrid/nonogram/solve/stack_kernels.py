"""A short search of many puzzles in one call."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Block, blank_block
from fastgrid.core.grids import Grid
from fastgrid.native.arenas import arena
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, as_int64, span
from fastgrid.nonogram.clue_kernels import clue_room, pack_clues
from fastgrid.nonogram.solve.board_kernels import LINE_SOLVES, WORK, board_in, write_cells
from fastgrid.nonogram.solve.lane_kernels import FEWEST, settle_in_lanes
from fastgrid.nonogram.solve.search_kernels import (
    EXHAUSTED,
    FOUND,
    GUESSES,
    LAST_SOLUTION,
    PROBES,
    PROVED,
    SOLUTION,
    begin,
    first_work,
    search,
    search_words,
)


def solve_packed(
    clues: NDArray[Any], shapes: NDArray[np.int64], limit: int | None, givens: Grid | None = None
) -> Block:
    """Solve puzzles whose packed clues, and any givens, lie end to end. `shapes` has each (height, width)."""
    areas = shapes[:, 0] * shapes[:, 1]
    block = blank_block(shapes, np.empty(areas.sum(), np.int8) if givens is None else givens.copy(), 3)
    if givens is not None:
        block.found[:] = np.maximum.reduceat(givens, np.cumsum(areas) - areas) >= 0
    return _run(block, clues, False, limit) if len(shapes) else block


def solve_pictures(pictures: Grid, colours: int | None, limit: int | None) -> Block:
    """Solve the puzzles of a stack of pictures, from their clues alone."""
    count, height, width = pictures.shape
    block = blank_block(np.tile((height, width), (count, 1)), pictures.flatten(), 3)
    return _run(block, clue_room(height, width, colours), True, limit)


def _run(block: Block, clues: Span, derive: bool, limit: int | None) -> Block:
    if len(block.found) >= FEWEST and clues.dtype == np.int32:
        settle_in_lanes(block, clues[:0] if derive else clues)
        if block.complete.all():
            return block
    shapes = block.shapes.ravel()
    state, grids = (
        np.empty(_most_words(clues, 1 if derive else len(block.found)), np.uint64),
        (block.cells, block.second, block.known),
    )
    most = min(limit or 3, 3)
    _solve_all(state, clues, derive, most, shapes, block.found, block.complete, *grids, block.work.ravel())
    return block


@kernel("const clue[]", "int64")
def _most_words(packed: Span, count: int) -> int:
    """The state that is enough for any of the puzzles, which lie end to end."""
    clues = span(packed)
    most = search_words(clues)
    for _ in range(count - 1):
        clues += clues[clues[0] + clues[1] + 2]
        most = max(most, search_words(clues))
    return most


@kernel(
    *("uint64[]", "clue[]", "boolean", "int64", "const int64[]", "int8[]", "boolean[]"),
    *("int8[]", "int8[]", "int8[]", "int64[]"),
)
def _solve_all(
    state: Span,
    packed: Span,
    derive: bool,
    limit: int,
    shapes: Span,
    found: Span,
    complete: Span,
    first: Span,
    second: Span,
    known: Span,
    work: Span,
) -> None:
    """Take the steps with which `solver.solve` starts, on each puzzle that is not yet `complete`.

    On entry, its `found` says that `first` holds givens.
    """
    clues, words, counters, at = span(packed), span(state), as_int64(span(state)), 0
    for index in range(len(found)):
        height, width = shapes[2 * index], shapes[2 * index + 1]
        if not complete[index]:
            if derive:
                pack_clues(span(first) + at, clues)
            begin(words, clues, span(first) + at, found[index] != 0)
            share, news, out = first_work(height * width), SOLUTION, span(first)
            while news == SOLUTION and counters[FOUND] < min(limit, 2):
                news = search(words, clues, counters[WORK] + share, True, out + at)
                out = span(second)
            complete[index] = news in (LAST_SOLUTION, EXHAUSTED)
            found[index] = counters[FOUND] if complete[index] or counters[FOUND] == limit else 0
            if found[index] > complete[index]:
                write_cells(board_in(arena(words), clues), counters[PROVED], span(known) + at)
            for place, counter in enumerate((LINE_SOLVES, PROBES, GUESSES)):
                work[3 * index + place] = counters[counter]
        at += height * width
        if not derive:
            clues += clues[height + width + 2]
