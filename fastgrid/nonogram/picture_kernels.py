"""The packed clues of a picture."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.nonogram.clue_kernels import clue_room, pack_clues


def clues_of_picture(cells: Grid, shape: tuple[int, ...], colours: int | None) -> NDArray[Any]:
    """Return the clues of a flat picture, read-only."""
    room = clue_room(shape[0], shape[1], colours)
    pack_picture(room, cells)
    return np.frombuffer(room[: room[shape[0] + shape[1] + 2]].tobytes(), room.dtype)


@kernel("clue[]", "const int8[]")
def pack_picture(room: Span, picture: Span) -> None:
    pack_clues(span(picture), span(room))
