"""How compiled code reads packed puzzles and grids of int8 cells."""

import numpy as np

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span, first
from fastgrid.bits.words import ZERO, signed


@inline
def clue_of(clues: Span, line: int) -> tuple[Span, int]:
    """Return a line's runs in a packed puzzle, and how many there are. Rows come before columns."""
    count = signed(clues[line + 3]) - clues[line + 2]
    return first(clues + clues[line + 2], count), count


@inner
def meets_clues(cells: Span, clues: Span) -> bool:
    """Check a picture against a packed puzzle, by plain counting."""
    height, width = signed(clues[0]), signed(clues[1])
    for line in range(height + width):
        origin, step, length = (line * width, 1, width) if line < height else (line - height, width, height)
        at, end = signed(clues[line + 2]) - 1, signed(clues[line + 3]) - 1  # the run last begun
        before = run = wrong = 0
        for i in range(length):
            filled = signed(cells[origin + i * step])
            wrong |= (run ^ clues[min(at, end)]) & -(before & ~filled)
            at += filled & ~before
            run, before = (run + 1) & -filled, filled
        if wrong or at != end or (run and run != clues[end]):
            return False
    return True


@inner
def pack_clues(cells: Span, height: int, width: int, clues: Span) -> None:
    """Write the packed puzzle whose clues are those of a picture."""
    clues[0], clues[1] = height, width
    size = height + width + 3
    for line in range(height + width):
        origin, step, length = (line * width, 1, width) if line < height else (line - height, width, height)
        clues[line + 2], run = size, 0
        for i in range(length):
            filled = signed(cells[origin + i * step])
            clues[size] = run + filled
            size += (run > 0) & (filled == 0)
            run = (run + 1) * filled
        size += run > 0
    clues[height + width + 2] = size


def most_packed_size(height: int, width: int) -> int:
    """The room that `pack_clues` needs."""
    return (height + 2) * (width + 2)


@inner
def read_line(cells: Span, step: int, size: int, fill: Span, blank: Span) -> None:
    """Write a line's can-fill and can-blank bit strings. Its cell i is `cells[i * step]`."""
    for w in range((size + 63) >> 6):
        can_fill = can_blank = ZERO
        for i in range(min(64, size - 64 * w)):
            cell = cells[(64 * w + i) * step]
            can_fill |= np.uint64(cell != 0) << i
            can_blank |= np.uint64(cell != 1) << i
        fill[w], blank[w] = can_fill, can_blank
