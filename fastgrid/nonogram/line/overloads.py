"""`fastgrid.lines.solve` and `overlap` in other people's `@njit` code."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from fastgrid.core.errors import InputError
from fastgrid.nonogram.model import MAX_RUN, MAX_SIDE


def register(function: Callable[..., Any], by_overlap: bool) -> None:
    overload(function, strict=False)(lambda clue, known: _implement(clue, known, by_overlap))


def _implement(clue: Any, known: Any, by_overlap: bool) -> Callable[[Any, Any], Any] | None:
    """Return what Numba is to compile for arguments of these types, if they are lines of whole numbers."""
    for kind in (clue, known):
        if not isinstance(getattr(kind, "dtype", None), types.Integer) or getattr(kind, "ndim", 1) != 1:
            return None
    from fastgrid.native.compiler.functions import dispatcher_of
    from fastgrid.nonogram.line import single_kernels

    line_words = dispatcher_of(single_kernels.line_words)
    narrow_cells = dispatcher_of(single_kernels.narrow_cells.variants[0].function)

    def narrow(clue: Any, known: Any) -> Any:
        if not 0 < len(known) <= MAX_SIDE:
            raise InputError("a line has from 1 to 1,024 cells")
        runs, cells, count = np.empty(len(clue), np.int32), np.empty(len(known), np.int8), 0
        for at in range(len(clue)):
            if not 0 <= clue[at] <= MAX_RUN or (clue[at] and count < at):
                raise InputError("a clue has numbers from 1 to 1,000,000, and then perhaps zeros")
            runs[at] = clue[at]
            count += clue[at] > 0
        for at in range(len(known)):
            if not -1 <= known[at] <= 1:
                raise InputError("a cell is 1 (filled), 0 (blank) or -1 (undecided)")
            cells[at] = known[at]
        if narrow_cells(runs[:count], cells, by_overlap, np.empty(line_words(len(cells), 1), np.uint64)):
            return cells
        return None

    return narrow
