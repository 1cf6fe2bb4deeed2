"""The line solver on one line of int8 cells."""

from itertools import accumulate

import numpy as np

from fastgrid.core.grids import Grid
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import bit
from fastgrid.nonogram.clue_kernels import coloured, read_line
from fastgrid.nonogram.line.scalar_kernels import (
    OFFSETS,
    PLANES,
    offset_range,
    scratch_words,
    slack_of,
    solve_line,
)

SCRATCH = 2 * PLANES
"""Where the line solver's scratch starts, after the planes that it reads and writes."""


def possible_starts(clue: list[int], cells: Grid) -> list[list[int]] | None:
    """Return where each run starts in some placement, or None if there is none."""
    scratch = np.empty(line_words(len(cells), 1), np.uint64)
    if not narrow_cells(np.array(clue, np.int32), cells.copy(), False, scratch):
        return None
    bases = list(accumulate((length + 1 for length in clue), initial=0))
    words = (len(cells) + 1 - bases[-1]) // 64 + 1
    offsets = scratch[SCRATCH + OFFSETS :][: len(clue) * words].reshape(len(clue), words)
    bits = np.unpackbits(offsets.view(np.uint8), axis=1, bitorder="little")
    return [(np.flatnonzero(row) + base).tolist() for row, base in zip(bits, bases, strict=False)]


@inner
def solve_cells(runs: Span, count: int, colours: int, cells: Span, step: int, size: int, words: Span) -> bool:
    """Run the line solver on the cells `cells[i * step]`, in `line_words` of scratch."""
    colours = colours if coloured(runs) else 1
    read_line(cells, step, size, colours, words)
    fits = slack_of(runs, count, size) >= 0
    return fits and solve_line(
        runs, count, size, colours, words, (size + 63) >> 6, words + PLANES, words + SCRATCH
    )


@inner
def narrow_line(runs: Span, count: int, cells: Span, size: int, overlap: bool, words: Span) -> bool:
    """Decide in place what a black-and-white clue forces, and return whether it fits at all.

    It takes `line_words(size, 1)` of scratch.
    """
    solved, slack, used = words + PLANES, slack_of(runs, count, size), (size + 63) >> 6
    if not solve_cells(runs, count, 1, cells, 1, size, words):
        return False
    if not overlap:
        for i in range(size):
            cells[i] = bit(solved, i) * (1 - 2 * bit(solved + used, i))
        return True

    base = reached = 0  # `reached` is the rightmost end of the runs so far
    for j in range(count):
        least, most = offset_range(words + SCRATCH, slack, j)
        leftmost, rightmost = base + least, base + most
        for i in range(reached, leftmost):
            cells[i] = 0
        for i in range(rightmost, leftmost + runs[j]):
            cells[i] = 1
        base, reached = base + runs[j] + 1, rightmost + runs[j]
    for i in range(reached, size):
        cells[i] = 0
    return True


@inline
def line_words(size: int, colours: int) -> int:
    return SCRATCH + scratch_words(size, colours)


@kernel("const int32[]", "int8[]", "boolean", "uint64[]")
def narrow_cells(runs: Span, cells: Span, overlap: bool, scratch: Span) -> bool:
    return narrow_line(span(runs), len(runs), span(cells), len(cells), overlap, span(scratch))
