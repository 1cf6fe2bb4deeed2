"""The nonograms of a stack of pictures."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Block, Stack
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, as_cells
from fastgrid.core.palette import MAX_COLOURS, chars_of, usual_palette
from fastgrid.nonogram.check.answer_kernels import judge_pictures
from fastgrid.nonogram.model import Nonogram, check_size
from fastgrid.nonogram.picture_kernels import pack_pictures
from fastgrid.nonogram.solve.stack_kernels import solve_pictures


class PictureStack(Stack):
    _kind = "nonogram"

    def __init__(self, pictures: Grid, colours: int | None) -> None:
        self._pictures, self._colours = pictures, colours
        self._palette = usual_palette(colours) if colours else None
        self._shape, self._chars = (pictures.shape[1], pictures.shape[2]), chars_of(self._palette)

    def __len__(self) -> int:
        return len(self._pictures)

    def __getitem__(self, index: Any) -> "Nonogram | PictureStack":
        if isinstance(index, slice):
            return PictureStack(self._pictures[index], self._colours)
        return Nonogram.from_grid(self._pictures[index], palette=self._palette)

    def _solve_quickly(self, limit: int | None) -> Block:
        return solve_pictures(self._pictures, self._colours, limit)

    def _judge(self, answers: Grid) -> NDArray[np.bool_]:
        return judge_pictures(self._pictures, self._colours, answers)

    def _packed(self) -> NDArray[Any]:
        return pack_pictures(self._pictures, self._colours)


def as_pictures(array: NDArray[Any]) -> PictureStack:
    """Validate an array. It is in colour if it has cells of 2 and up."""
    if array.ndim != 3:
        raise InputError(f"a stack of pictures has the shape (count, height, width), not {array.shape}")
    check_size(array.shape[2], array.shape[1])
    pictures = as_cells(array, "the stack of pictures", chars_of(usual_palette(MAX_COLOURS)))
    if pictures.min(initial=0) < 0:
        raise InputError(f"the picture at index {np.argwhere(pictures < 0)[0, 0]} has undecided cells")
    most = int(pictures.max(initial=0))
    return PictureStack(pictures, most if most > 1 else None)
