"""A short search of many puzzles in one call."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from fastgrid.bits.jit import inner, kernel, twins
from fastgrid.bits.spans import Span, as_int64, span
from fastgrid.core.engine import Block
from fastgrid.core.grids import Grid
from fastgrid.nonogram.board import LINE_SOLVES
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.packed import clue_room, pack_clues
from fastgrid.nonogram.search import GUESSES, LAST_SOLUTION, PROBES, begin, search, search_words

_WORK_A_CELL, _MOST_WORK = 50, 1_500_000


def solve_puzzles(puzzles: Sequence[Nonogram]) -> Block:
    """Solve puzzles that are all in colour, or all not."""
    shapes = np.fromiter(chain.from_iterable([p._shape for p in puzzles]), np.int64).reshape(-1, 2)
    sizes = shapes[:, 0] * shapes[:, 1]
    cells = np.full(sizes.sum(), -1, np.int8)
    given = np.array([puzzle._givens is not None for puzzle in puzzles])
    for index, end in zip(np.flatnonzero(given).tolist(), np.cumsum(sizes)[given], strict=True):
        cells[end - sizes[index] : end] = np.ravel(puzzles[index]._givens)  # type: ignore[arg-type]
    clues = np.concatenate([puzzle._packed for puzzle in puzzles])
    inks = 1 if puzzles[0].palette is None else max(len(puzzle._chars) for puzzle in puzzles) - 1
    return _run(clues, inks, False, shapes, given, cells)


def solve_pictures(pictures: Grid, colours: int | None) -> Block:
    """Solve the puzzles of a stack of pictures, from their clues alone."""
    count, height, width = pictures.shape
    clues, shapes = clue_room(height, width, colours), np.tile((height, width), (count, 1))
    return _run(clues, colours or 1, True, shapes, np.zeros(count, np.bool_), pictures.flatten())


def _run(clues: Span, inks: int, derive: bool, shapes: Span, given: Span, cells: Grid) -> Block:
    block = Block(given, shapes, cells, np.empty((len(shapes), 3), np.int64))
    state = np.empty(_most_words(shapes.ravel(), inks), np.uint64)
    _solve_all.of(clues)(
        state, clues, derive, shapes.ravel(), given.view(np.uint8), cells, block.work.ravel()
    )
    return block


@kernel("const int64[]", "int64")
def _most_words(shapes: Span, inks: int) -> int:
    most = 0
    for at in range(0, len(shapes), 2):
        most = max(most, search_words(shapes[at], shapes[at + 1], inks))
    return most


@inner
def _solve_one(state: Span, clues: Span, given: bool, cells: Span, work: Span) -> bool:
    begin(state, clues, cells, given)
    news = search(state, clues, min(_WORK_A_CELL * clues[0] * clues[1], _MOST_WORK), True, cells)
    counters = as_int64(state)
    work[0], work[1], work[2] = counters[LINE_SOLVES], counters[PROBES], counters[GUESSES]
    return news == LAST_SOLUTION


@twins("uint64[]", "clue[]", "boolean", "const int64[]", "uint8[]", "int8[]", "int64[]")
def _solve_all(
    state: Span, packed: Span, derive: bool, shapes: Span, flags: Span, grids: Span, work: Span
) -> None:
    """Each flag says on entry that the puzzle's cells hold givens, and on return that it is unique."""
    clues, cells = span(packed), span(grids)
    for index in range(len(flags)):
        height, width = shapes[2 * index], shapes[2 * index + 1]
        if derive:
            pack_clues(cells, clues)
        flags[index] = _solve_one(span(state), clues, flags[index] != 0, cells, span(work) + 3 * index)
        cells += height * width
        if not derive:
            clues += clues[height + width + 2]
