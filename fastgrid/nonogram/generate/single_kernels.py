"""Generation one board at a time, for large boards and a few of any size.

It makes the same candidates as `sliced_kernels`.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, kernel
from fastgrid.native.random_kernels import open_stream
from fastgrid.native.spans import Span, as_int8, as_words, span
from fastgrid.native.word_kernels import ZERO, Word, bit, deposit
from fastgrid.nonogram.clue_kernels import coloured, pack_clues
from fastgrid.nonogram.generate.colour_kernels import draw_tint, paint
from fastgrid.nonogram.generate.grid_kernels import CANDIDATES, Recipe, as_recipe, draw, field_size, repair
from fastgrid.nonogram.solve.board_kernels import (
    PAUSED,
    WORK,
    Board,
    board_in,
    clear,
    is_full,
    propagate,
    sweep_first,
    undecided,
)
from fastgrid.nonogram.solve.search_kernels import WORK_A_CALL

_INDEX, _ATTEMPT = range(2)


class _Workspace(NamedTuple):
    board: Board
    progress: Span
    """The candidate's number in the batch, and how many times it has been solved."""
    stream: Span
    mask: Span
    """In colour, the filled cells of the picture, as a bit string."""
    stuck: Span
    """The cells that line logic left undecided, as a bit string."""
    field: Span
    cells: Span
    """A byte for each cell: in black and white the picture, and in colour its colour if it is filled."""


@inline
def _workspace_in(room: Arena, recipe: Recipe, clues: Span) -> _Workspace:
    area = recipe.height * recipe.width
    return _Workspace(
        board=board_in(room, clues),
        progress=take(room, np.int64, 2),
        stream=take(room, np.uint64, 1),
        mask=take(room, np.uint64, area // 64 + 1),
        stuck=take(room, np.uint64, area // 64 + 3),
        field=take(room, np.int32, field_size(recipe)),
        cells=take(room, np.int8, area),
    )


@kernel("const int64[]", "const clue[]")
def state_words(numbers: Span, clues: Span) -> int:
    room = measuring()
    _workspace_in(room, as_recipe(span(numbers)), span(clues))
    return words_taken(room)


@inline
def _list_undecided(board: Board, cells: Span) -> None:
    for w in range((board.height * board.width + 63) >> 6):
        cells[w] = ZERO
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            deposit(cells, row * board.width + 64 * w, undecided(board, row, w))


@kernel(*CANDIDATES)
def make(
    state: Span, numbers: Span, packed: Span, seed: Word, start: int, rows: Span, made: Span
) -> tuple[int, bool]:
    recipe, clues = as_recipe(span(numbers)), span(packed)
    board, progress, stream, mask, stuck, field, per_cell = _workspace_in(arena(span(state)), recipe, clues)
    area, budget = recipe.height * recipe.width, WORK_A_CALL
    while budget > 0 and progress[_INDEX] < len(made):
        index = progress[_INDEX]
        row = as_words(span(rows) + index * (len(rows) // len(made)))
        picture, cells = (mask, as_int8(row)) if coloured(clues) else (row, per_cell)
        if progress[_ATTEMPT] == 0:
            open_stream(stream, seed, start + index)
            draw(recipe, stream, picture, field)
            if coloured(clues):
                draw_tint(recipe, stream, per_cell, field)
        else:
            before = board.counters[WORK]
            if propagate(board, before + budget) == PAUSED:
                return WORK_A_CALL, False
            budget -= board.counters[WORK] - before
            made[index] = is_full(board)
            if made[index] or progress[_ATTEMPT] == recipe.attempts:
                progress[_INDEX], progress[_ATTEMPT] = index + 1, 0
                continue
            _list_undecided(board, stuck)
            repair(recipe, stream, picture, stuck, field)
        if coloured(clues):
            paint(recipe, stream, picture, per_cell, cells, field)
        else:
            for cell in range(area):
                cells[cell] = bit(picture, cell)
        pack_clues(cells, clues)
        clear(board)
        sweep_first(board)
        progress[_ATTEMPT] += 1
        budget -= 2 * area
    return WORK_A_CALL - budget, progress[_INDEX] == len(made)
