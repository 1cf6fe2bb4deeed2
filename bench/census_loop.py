"""The complete search on every grid of a range, in a compiled loop."""

import numpy as np

from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.nonogram.clue_kernels import clue_room, pack_clues
from fastgrid.nonogram.solve.search_kernels import EXHAUSTED, LAST_SOLUTION, PROBES, SOLUTION, begin, search

_STATE_WORDS, _NO_LIMIT = 1 << 16, 1 << 62


def count_unique(height: int, width: int, start: int, stop: int) -> tuple[int, int]:
    """Count the grids, numbered by their bits, that are unique, and those that line logic finishes."""
    clues, cells = clue_room(height, width, None), np.empty(height * width, np.int8)
    counts: tuple[int, int] = _loop(start, stop, np.empty(_STATE_WORDS, np.uint64), clues, cells)
    return counts


@kernel("int64", "int64", "uint64[]", "int32[]", "int8[]")
def _loop(start: int, stop: int, state: Span, clues: Span, cells: Span) -> tuple[int, int]:
    unique = by_lines = 0
    for grid in range(start, stop):
        for cell in range(len(cells)):
            cells[cell] = (grid >> cell) & 1
        pack_clues(span(cells), span(clues))
        begin(span(state), span(clues), span(cells), False)
        news = search(span(state), span(clues), _NO_LIMIT, True, span(cells))
        if news == SOLUTION:
            unique += search(span(state), span(clues), _NO_LIMIT, True, span(cells)) == EXHAUSTED
        else:
            unique += news == LAST_SOLUTION
        by_lines += state[PROBES] == 0
    return unique, by_lines
