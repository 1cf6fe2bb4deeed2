"""Making a draft nonogram unique, by the repair that an image gets."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import ImpossibleError
from fastgrid.core.grids import Grid
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.picture.repair import repair


def mend(puzzle: Nonogram, solutions: list[Grid], deadline: Deadline) -> tuple[Nonogram, NDArray[np.bool_]]:
    stored = puzzle.solution
    if stored is not None and stored.min() >= 0:
        picture = stored
    elif solutions:
        picture = solutions[0]
    else:
        raise ImpossibleError(
            "the nonogram has no solution and no stored picture, so there is nothing to mend"
        )
    mended = repair(picture, _nearest_colours(picture), np.ones(picture.shape), False, deadline)
    return Nonogram.from_grid(mended, palette=puzzle.palette), mended != picture


def _nearest_colours(picture: Grid) -> Grid:
    """The colour that each cell has or, if it is blank, that it would best be filled with."""
    colours = picture.copy() if picture.max() > 1 else np.ones_like(picture)
    while not colours.all():
        padded = np.pad(colours, 1)
        for beside in (padded[1:-1, :-2], padded[1:-1, 2:], padded[:-2, 1:-1], padded[2:, 1:-1]):
            np.copyto(colours, beside, where=colours == 0)
    return colours
