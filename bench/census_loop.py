"""The complete search on every grid of a range, in a compiled loop."""

import numpy as np

from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.nonogram.clue_kernels import clue_room, pack_clues
from fastgrid.nonogram.solve.search_kernels import EXHAUSTED, LAST_SOLUTION, SOLUTION, begin, search

_STATE_WORDS, _NO_LIMIT = 1 << 16, 1 << 62


def count_unique(side: int, start: int, stop: int) -> int:
    """Count the grids, numbered by their bits, whose clues have no other solution."""
    clues, cells = clue_room(side, side, None), np.empty(side * side, np.int8)
    return int(_loop(side, start, stop, np.empty(_STATE_WORDS, np.uint64), clues, cells))


@kernel("int64", "int64", "int64", "uint64[]", "int32[]", "int8[]")
def _loop(side: int, start: int, stop: int, state: Span, clues: Span, cells: Span) -> int:
    unique = 0
    for grid in range(start, stop):
        for cell in range(side * side):
            cells[cell] = (grid >> cell) & 1
        pack_clues(span(cells), span(clues))
        begin(span(state), span(clues), span(cells), False)
        news = search(span(state), span(clues), _NO_LIMIT, True, span(cells))
        if news == SOLUTION:
            unique += search(span(state), span(clues), _NO_LIMIT, True, span(cells)) == EXHAUSTED
        else:
            unique += news == LAST_SOLUTION
    return unique
