"""Generation one board at a time, for large boards and for colour.

In black and white it makes the same candidates as `sliced_kernels`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, kernel
from fastgrid.native.random_kernels import open_stream
from fastgrid.native.spans import Span, as_int8, span
from fastgrid.native.word_kernels import ZERO, Word, bit, deposit
from fastgrid.nonogram.clue_kernels import clue_room, coloured, pack_clues
from fastgrid.nonogram.generate.colour_kernels import draw_tint, paint
from fastgrid.nonogram.generate.grid_kernels import Recipe, as_recipe, draw, field_size, repair
from fastgrid.nonogram.solve.board_kernels import (
    PAUSED,
    WORK,
    Board,
    board_in,
    clear,
    is_full,
    propagate,
    take_head_start,
    undecided,
)
from fastgrid.nonogram.solve.search_kernels import WORK_A_CALL

_INDEX, _ATTEMPT = range(2)


class _Workspace(NamedTuple):
    board: Board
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
        stream=take(room, np.uint64, 1),
        mask=take(room, np.uint64, area // 64 + 1),
        stuck=take(room, np.uint64, area // 64 + 3),
        field=take(room, np.int32, field_size(recipe)),
        cells=take(room, np.int8, area),
    )


def candidates(
    options: tuple[int, ...],
    seed: int,
    start: int,
    pictures: NDArray[np.uint64],
    made: NDArray[np.bool_],
    deadline: Deadline,
) -> None:
    """Fill each row of `pictures` with a candidate, and say in `made` whether it succeeded."""
    recipe, progress = Recipe(*options), np.zeros(2, np.int64)
    height, width, colours = recipe.height, recipe.width, recipe.colours
    clues = clue_room(height, width, colours if colours > 1 else None)
    numbers = np.array(recipe, np.int64)
    state = np.zeros(_state_words(numbers, clues), np.uint64)
    while progress[_INDEX] < len(made):
        deadline.insist()
        _make(seed, start, numbers, progress, made, pictures.ravel(), clues, state)


@kernel("const int64[]", "const clue[]")
def _state_words(numbers: Span, clues: Span) -> int:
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


@kernel("uint64", "int64", "const int64[]", "int64[]", "boolean[]", "uint64[]", "clue[]", "uint64[]")
def _make(
    seed: Word,
    start: int,
    numbers: Span,
    progress: Span,
    made: Span,
    pictures: Span,
    packed: Span,
    state: Span,
) -> None:
    """Do a slice of the work. Everything that the next call needs is in the arrays."""
    recipe, clues = as_recipe(span(numbers)), span(packed)
    board, stream, mask, stuck, field, per_cell = _workspace_in(arena(span(state)), recipe, clues)
    area, budget = recipe.height * recipe.width, WORK_A_CALL
    while budget > 0 and progress[_INDEX] < len(made):
        index = progress[_INDEX]
        row = span(pictures) + index * (len(pictures) // len(made))
        picture, cells = (mask, as_int8(row)) if coloured(clues) else (row, per_cell)
        if progress[_ATTEMPT] == 0:
            open_stream(stream, seed, start + index)
            draw(recipe, stream, picture, field)
            if coloured(clues):
                draw_tint(recipe, stream, per_cell, field)
        else:
            before = board.counters[WORK]
            if propagate(board, before + budget) == PAUSED:
                return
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
        take_head_start(board)
        progress[_ATTEMPT] += 1
        budget -= 2 * area
