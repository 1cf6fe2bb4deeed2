"""The packed clues of pictures."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.nonogram.clue_kernels import clue_room, pack_clues


def pack_pictures(pictures: Grid, colours: int | None) -> NDArray[Any]:
    """Return the clues end to end."""
    count, height, width = pictures.shape
    room = clue_room(height, width, colours)
    packed = np.empty(count * len(room), room.dtype)
    return packed[: _pack_all(room, pictures.ravel(), count, packed)]


@kernel("clue[]", "const int8[]")
def pack_picture(room: Span, picture: Span) -> None:
    pack_clues(span(picture), span(room))


@kernel("clue[]", "const int8[]", "int64", "clue[]")
def _pack_all(room: Span, pictures: Span, count: int, packed: Span) -> int:
    clues, size = span(room), 0
    for index in range(count):
        pack_clues(span(pictures) + index * clues[0] * clues[1], clues)
        for at in range(clues[clues[0] + clues[1] + 2]):
            packed[size] = clues[at]
            size += 1
    return size
