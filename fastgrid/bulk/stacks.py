"""Puzzles whose clues are read off a stack of grids, as those of generated puzzles and of pictures are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk._runs import list_runs
from fastgrid.core.columns import Lines
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.grids import Grid, as_cells
from fastgrid.core.kinds import PICTURE_KIND, puzzle_class
from fastgrid.core.palette import MAX_COLOURS, Palette, chars_of, usual_palette
from fastgrid.core.puzzles import Puzzles


def of_grids(kind: str, palette: Palette | None, grids: NDArray[Any], compact: bool = False) -> Puzzles:
    """Return the puzzles of a stack of shape (count, height, width). Their clues are made on demand.

    With `compact`, runs may be int8, which only the writer of Parquet's pages takes.
    """
    count, height, width = grids.shape
    layouts, shapes = puzzle_class(kind)._CLUES, np.tile((height, width), (count, 1))

    def fields() -> dict[str, Lines]:
        return {
            key: Lines(np.arange(0, grids.size + 1, width, dtype=np.int32), grids.ravel())
            if layout == "numbers"
            else Lines(*list_runs(grids, layout == "column runs", palette is not None, compact))
            for key, layout in layouts.items()
        }

    puzzles = Puzzles(kind, palette, shapes, fields, {}, {})
    puzzles.pictures = None if "numbers" in layouts.values() else grids
    return puzzles


def compacted(puzzles: Puzzles) -> Puzzles:
    """Return the same records for Parquet, which is written sooner from runs of a byte each."""
    if puzzles.pictures is None:
        return puzzles
    same = of_grids(puzzles.kind, puzzles.palette, puzzles.pictures, compact=True)
    same.grids, same.meta = puzzles.grids, puzzles.meta
    return same


def padded_runs(pictures: Grid, by_column: bool, in_colour: bool) -> NDArray[np.int16]:
    """Return the runs of each row or column in one array, with zeros after them."""
    lines, size = pictures.shape[:0:-1] if by_column else pictures.shape[1:]
    room = (size, 2) if in_colour else ((size + 1) // 2,)
    padded, step = np.zeros((len(pictures), lines, *room), np.int16), 1 + (1 << 22) // (lines * size)
    for at in range(0, len(pictures), step):
        starts, runs = list_runs(pictures[at : at + step], by_column, in_colour)
        padded[at : at + step][np.arange(room[0]) < np.diff(starts).reshape(-1, lines, 1)] = runs
    return padded


def as_pictures(array: NDArray[Any]) -> tuple[Palette | None, Grid]:
    """Validate a stack of pictures. It is in colour if it has cells of 2 and up."""
    if array.ndim != 3:
        raise InputError(f"a stack of pictures has the shape (count, height, width), not {array.shape}")
    for name, side in (("the width", array.shape[2]), ("the height", array.shape[1])):
        whole_number(side, name, 1, puzzle_class(PICTURE_KIND)._MAX_SIDE)
    pictures = as_cells(array, "the stack of pictures", chars_of(usual_palette(MAX_COLOURS)))
    if pictures.min(initial=0) < 0:
        raise InputError(f"the picture at index {np.argwhere(pictures < 0)[0, 0]} has undecided cells")
    most = int(pictures.max(initial=0))
    return usual_palette(most) if most > 1 else None, pictures
