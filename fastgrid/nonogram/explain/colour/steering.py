"""Steering a colour picture to a level, in the way of `explain.steering`."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.steps import LEVELS
from fastgrid.core.tutor import SOLVED, STUCK
from fastgrid.native.kernels import kernel
from fastgrid.native.random_kernels import open_stream, random_below
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import Word
from fastgrid.nonogram.clue_kernels import clue_room, pack_clues
from fastgrid.nonogram.explain.colour.grading import Grader
from fastgrid.nonogram.explain.colour.options import Clues, lone
from fastgrid.nonogram.generate.colour_kernels import draw_tint, paint
from fastgrid.nonogram.generate.grid_kernels import Recipe, as_recipe, draw, field_size, redraw_patch, repair

_FRESH, _EASIER = -1, 0  # any other change is the side of a patch to draw afresh
_MOST_SUPPOSED = 200  # with more cells undecided than this, what-ifs are slow and seldom enough
_MAIN_SHARE = 0, 0, 50, 85
"""For each level, the percentage of cells that are given one main colour. With colours evenly mixed, a
picture turns ambiguous before it turns hard."""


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
    area, blank = recipe.height * recipe.width, np.full((recipe.height, recipe.width), -1, np.int8)
    clues = Clues(clue_room(recipe.height, recipe.width, recipe.colours))
    stream, picture, stuck = np.zeros((3, area // 64 + 1), np.uint64)
    arrays = np.array(recipe, np.int64), stream, picture, stuck, clues.packed
    room = np.empty(field_size(recipe), np.int32), np.empty(area, np.int8)
    for index, cells in enumerate(pictures.view(np.int8)):
        change = _FRESH
        for _ in range(recipe.attempts):
            _change(change, _MAIN_SHARE[level], seed, start + index, *arrays, *room, cells)
            grader = Grader(clues, blank, deadline)
            effort = grader.effort(LEVELS[min(level, 1)])
            if effort.outcome == STUCK and level > 1 and (~lone(grader.options)).sum() <= _MOST_SUPPOSED:
                effort = grader.effort(LEVELS[level])
            deadline.insist()
            if effort.outcome != SOLVED:
                bits = np.packbits(~lone(grader.options), axis=None, bitorder="little")
                stuck[:], change = 0, _EASIER
                stuck.view(np.uint8)[: len(bits)] = bits
            elif effort.level is LEVELS[level]:
                made[index], tallies[index] = True, effort.tallies
                break
            else:
                change = max(min(recipe.height, recipe.width) // 2, 4)


@kernel(
    *("int64", "int64", "uint64", "int64", "int64[]"),
    *["uint64[]"] * 3,
    *("int64[]", "int32[]", "int8[]", "int8[]"),
)
def _change(
    change: int,
    main_share: int,
    seed: Word,
    index: int,
    numbers: Span,
    stream: Span,
    picture: Span,
    stuck: Span,
    clues: Span,
    field: Span,
    tint: Span,
    cells: Span,
) -> None:
    recipe = as_recipe(span(numbers))
    if change == _FRESH:
        open_stream(span(stream), seed, index)
        draw(recipe, span(stream), span(picture), span(field))
        draw_tint(recipe, span(stream), span(tint), span(field))
        main = 1 + random_below(span(stream), recipe.colours)
        for cell in range(len(tint)):
            if random_below(span(stream), 100) < main_share:
                tint[cell] = main
    elif change == _EASIER:
        repair(recipe, span(stream), span(picture), span(stuck), span(field))
    else:
        redraw_patch(recipe, span(stream), span(picture), span(stuck), span(field), change)
    paint(recipe, span(stream), span(picture), span(tint), span(cells), span(field))
    pack_clues(span(cells), span(clues))
