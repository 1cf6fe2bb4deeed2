"""Generation one board at a time, for large boards and for colour.

In black and white it makes the same candidates as `generate_sliced`.
"""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.native.jit import inline, kernel, twins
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
    board_words,
    clear,
    is_full,
    propagate,
    take_head_start,
    undecided,
)
from fastgrid.nonogram.solve.search_kernels import WORK_A_CALL

_INDEX, _ATTEMPT = range(2)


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
    height, width, inks = recipe.height, recipe.width, recipe.inks
    clues = clue_room(height, width, inks if inks > 1 else None)
    arrays = (
        *(np.array(recipe, np.int64), progress, made, pictures.ravel(), clues),
        np.empty(_state_words(height, width, inks), np.uint64),
        np.zeros(3 + 2 * (height * width // 64 + 1), np.uint64),
        *(np.empty(field_size(recipe), np.int32), np.empty(height * width, np.int8)),
    )
    make = _make.of(clues, deadline)
    while progress[_INDEX] < len(made):
        deadline.insist()
        make(seed, start, *arrays)


@kernel("int64", "int64", "int64")
def _state_words(height: int, width: int, inks: int) -> int:
    return board_words(height, width, inks)


@inline
def _list_undecided(board: Board, cells: Span) -> None:
    for w in range((board.height * board.width + 63) >> 6):
        cells[w] = ZERO
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            deposit(cells, row * board.width + 64 * w, undecided(board, row, w))


@twins(
    *("uint64", "int64", "int64[]", "int64[]", "boolean[]", "uint64[]", "clue[]"),
    *("uint64[]", "uint64[]", "int32[]", "int8[]"),
)
def _make(
    seed: Word,
    start: int,
    numbers: Span,
    progress: Span,
    made: Span,
    pictures: Span,
    packed: Span,
    state: Span,
    words: Span,
    field_array: Span,
    bytes_array: Span,
) -> None:
    """Do a slice of the work. Everything that the next call needs is in the arrays."""
    recipe, clues, field = as_recipe(span(numbers)), span(packed), span(field_array)
    board, area, budget = board_in(span(state), clues), len(bytes_array), WORK_A_CALL
    stream, stuck = span(words), span(words) + (2 + (area >> 6))
    while budget > 0 and progress[_INDEX] < len(made):
        index = progress[_INDEX]
        row = span(pictures) + index * (len(pictures) // len(made))
        picture, cells = (stream + 1, as_int8(row)) if coloured(clues) else (row, span(bytes_array))
        if progress[_ATTEMPT] == 0:
            open_stream(stream, seed, start + index)
            draw(recipe, stream, picture, field)
            if coloured(clues):
                draw_tint(recipe, stream, span(bytes_array), field)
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
            paint(recipe, stream, picture, span(bytes_array), cells, field)
        else:
            for cell in range(area):
                cells[cell] = bit(picture, cell)
        pack_clues(cells, clues)
        clear(board)
        take_head_start(board)
        progress[_ATTEMPT] += 1
        budget -= 2 * area
