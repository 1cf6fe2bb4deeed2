"""Steering a picture to a level.

Where the level's techniques get stuck, ink is added. Where easier ones are enough, a patch is drawn
afresh. So a picture stays near the edge between the two, which is where the level lies.
"""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.tutor import SOLVED, UNFINISHED
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.random_kernels import open_stream
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ZERO, Word, bit, deposit, flip
from fastgrid.nonogram.clue_kernels import clue_room, pack_clues
from fastgrid.nonogram.explain.grading_kernels import SLICE, advance
from fastgrid.nonogram.explain.position_kernels import (
    ALL_PLACEMENTS,
    DECIDED,
    HARDEST,
    HARDEST_OF_LEVEL,
    QUEUED,
    TALLIES,
    TALLY_COUNT,
    WORK,
    Sheet,
    close_wave,
    new_memory,
    open_cells,
    open_sheet,
    plane,
    wipe,
)
from fastgrid.nonogram.generate.grid_kernels import Recipe, as_recipe, draw, field_size, redraw_patch, repair

_INDEX, _ATTEMPT, _PHASE = range(3)
_FRESH, _LINES, _WHAT_IFS, _GRADING = range(4)

_PATCH, _SMALL_PATCH, _LARGE_PATCH = 5, 3, 12
_SMALL_BOARD = 400
_MOST_SUPPOSED = 200  # with more cells undecided than this, what-ifs are slow and seldom enough


def candidates(
    options: tuple[int, ...],
    level: int,
    seed: int,
    start: int,
    pictures: NDArray[np.uint64],
    made: NDArray[np.bool_],
    tallies: NDArray[np.int64],
    deadline: Deadline,
) -> None:
    """Fill each row of `pictures` and `tallies` with a candidate, and say in `made` whether it succeeded."""
    recipe = Recipe(*options)
    shape = recipe.height, recipe.width
    clues, progress = clue_room(*shape, None), np.zeros(3, np.int64)
    arrays = (
        *(np.array(recipe, np.int64), progress, tallies.ravel(), made),
        *(pictures.ravel(), new_memory(*shape), np.zeros(pictures.shape[1] + 2, np.uint64)),
        *(clues, np.empty(field_size(recipe), np.int32), np.empty(shape[0] * shape[1], np.int8)),
    )
    while progress[_INDEX] < len(made):
        deadline.insist()
        _steer(level, seed, start, *arrays)


@inner
def _make_easier(recipe: Recipe, sheet: Sheet, stream: Span, picture: Span, spare: Span, field: Span) -> None:
    for w in range((recipe.height * recipe.width + 63) >> 6):
        spare[w] = ZERO
    for row in range(recipe.height):
        for w in range((recipe.width + 63) >> 6):
            deposit(spare, row * recipe.width + 64 * w, open_cells(sheet, row, w))
    repair(recipe, stream, picture, spare, field)


@inline
def _set_out(sheet: Sheet, picture: Span, cells: Span) -> None:
    """Start on a picture's clues. Its cells are known to be harmless to suppose."""
    for w in range(2 * sheet.words * sheet.height):
        sheet.answer[w] = ZERO
    for row in range(sheet.height):
        for column in range(sheet.width):
            value = bit(picture, row * sheet.width + column)
            cells[row * sheet.width + column] = value
            flip(plane(sheet, sheet.answer, row, value), column)
    pack_clues(cells, sheet.clues)
    wipe(sheet)


@inline
def _rows_first(sheet: Sheet) -> None:
    """Solve the rows of a blank sheet. Waves then take rows and columns in turn, which halves their work."""
    sheet.counters[QUEUED] = sheet.height
    close_wave(sheet, False)
    for column in range(sheet.width):
        sheet.queue[column] = sheet.height + column
    sheet.counters[QUEUED] = sheet.width


@kernel(
    *("int64", "uint64", "int64", "int64[]", "int64[]", "int64[]", "boolean[]"),
    *("uint64[]", "uint64[]", "uint64[]", "int32[]", "int32[]", "int8[]"),
)
def _steer(
    level: int,
    seed: Word,
    start: int,
    numbers: Span,
    progress: Span,
    tallies: Span,
    made: Span,
    pictures: Span,
    memory: Span,
    words: Span,
    clues: Span,
    field: Span,
    cells: Span,
) -> None:
    """Do a slice of the work. Everything that the next call needs is in the arrays."""
    recipe, sheet = as_recipe(span(numbers)), open_sheet(span(memory), span(clues))
    stream, spare, counters = span(words), span(words) + 1, sheet.counters
    hardest, budget = HARDEST_OF_LEVEL[level], SLICE
    while budget > 0 and progress[_INDEX] < len(made):
        index, phase = progress[_INDEX], progress[_PHASE]
        picture = span(pictures) + index * (len(words) - 2)
        if phase == _FRESH:
            open_stream(stream, seed, start + index)
            draw(recipe, stream, picture, span(field))
            progress[_ATTEMPT] = 0
        else:
            before, allowed = counters[WORK], ALL_PLACEMENTS if phase == _LINES else hardest
            outcome = advance(sheet, allowed, phase == _GRADING, before + budget)
            budget -= counters[WORK] - before + 1
            if outcome == UNFINISHED:
                return
            if outcome != SOLVED:
                if allowed < hardest and len(cells) - counters[DECIDED] <= _MOST_SUPPOSED:
                    progress[_PHASE] = _WHAT_IFS
                    continue
                _make_easier(recipe, sheet, stream, picture, spare, span(field))
            elif level and counters[HARDEST] <= HARDEST_OF_LEVEL[level - 1]:
                side = _SMALL_PATCH if counters[HARDEST] == hardest - 1 else _PATCH
                if level == 1 or recipe.blur or recipe.exact or len(cells) > _SMALL_BOARD:
                    side = _LARGE_PATCH
                redraw_patch(recipe, stream, picture, spare, span(field), side)
            elif phase != _GRADING:
                wipe(sheet)
                progress[_PHASE] = _GRADING
                continue
            else:
                made[index] = True
                for k in range(TALLY_COUNT):
                    tallies[index * TALLY_COUNT + k] = counters[TALLIES + k]
            progress[_ATTEMPT] += 1
            if made[index] or progress[_ATTEMPT] == recipe.attempts:
                progress[_INDEX], progress[_PHASE] = index + 1, _FRESH
                continue
        _set_out(sheet, picture, span(cells))
        if level:
            _rows_first(sheet)
        budget -= len(cells)
        progress[_PHASE] = _LINES if level else _GRADING
