"""How compiled code reads packed puzzles and grids of int8 cells.

One source serves both sorts of puzzle. Colour clues have a wider type, so for black and white the
compiler knows that there is one colour and a gap after every run, and drops the rest.

Colour k is the cell value k + 1. A line is a bit string for each colour and then one for blank: its planes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span, as_words, first, is_wide
from fastgrid.native.word_kernels import ONE, ZERO, lowest_bit, popcount, signed
from fastgrid.nonogram.model import COLOUR_SHIFT, GAP_BIT

coloured = is_wide
"""Whether a span of clues is a colour puzzle's."""

_GAP = 1 << GAP_BIT
_GATHER = np.uint64(0x0102040810204080)  # moves the lowest bit of each byte into the top byte
_BYTE = np.uint64(255)


def clue_room(height: int, width: int, colours: int | None) -> NDArray[Any]:
    """Return an array that `pack_clues` can fill, for a picture of so many colours or a plain one."""
    size = (height + 2) * (width + 2) + max(height, width)
    clues = np.empty(2 * size, np.int64) if colours else np.empty(size, np.int32)
    clues[0], clues[1], clues[height + width + 3] = height, width, colours or 1
    return clues


@inline
def colours_of(clues: Span) -> int:
    return signed(clues[clues[0] + clues[1] + 3]) if coloured(clues) else 1


@inline
def clue_of(clues: Span, line: int) -> tuple[Span, int]:
    """Return a line's runs in a packed puzzle, and how many there are. Rows come before columns."""
    count = signed(clues[line + 3]) - clues[line + 2]
    return first(clues + clues[line + 2], count), count


@inline
def run_of(runs: Span, j: int) -> tuple[int, int, int]:
    """Return a run's length, the blank cells that must follow it (0 or 1), and its colour."""
    run = signed(runs[j])
    return (run & (_GAP - 1), (run >> GAP_BIT) & 1, run >> COLOUR_SHIFT) if coloured(runs) else (run, 1, 0)


@inline
def place_line(height: int, width: int, line: int) -> tuple[int, int, int]:
    """Return a line's first cell in a grid, the step to its next, and its size."""
    return (line * width, 1, width) if line < height else (line - height, width, height)


@inner
def meets_clues(cells: Span, clues: Span) -> bool:
    """Check a picture against a packed puzzle, by plain counting."""
    height, width = signed(clues[0]), signed(clues[1])
    for line in range(height + width):
        origin, step, length = place_line(height, width, line)
        at, end = signed(clues[line + 2]) - 1, signed(clues[line + 3]) - 1  # the run last begun
        before = run = wrong = 0
        for i in range(length):
            value = signed(cells[origin + i * step])
            if coloured(clues):
                edge = -signed(value != before)
                wrong |= (run ^ clues[min(at, end)]) & ~_GAP & edge & -signed(before > 0)
                at -= edge & -signed(value > 0)
                run = ((run & ~edge) | ((value - 1) << COLOUR_SHIFT)) + 1
            else:
                wrong |= (run ^ clues[min(at, end)]) & -(before & ~value)
                at += value & ~before
                run = (run + 1) & -value
            before = value
        if wrong or at != end or (before and run != clues[end] & ~_GAP):
            return False
    return True


@inline
def _meets_by_words(cells: Span, clues: Span, lines: Span) -> bool:
    """As `meets_clues`, for black and white of 8 to 63 columns and up to 63 rows. Each line becomes a word.

    Cells are read eight at a time, and a row's last eight overlap those before.
    """
    height, width = signed(clues[0]), signed(clues[1])
    for line in range(height + width):
        lines[line] = ZERO
    for block in range((width + 7) >> 3):
        left = min(8 * block, width - 8)
        for band in range((height + 7) >> 3):
            down = ZERO  # byte i is eight cells of column `left + i`
            for row in range(8 * band, min(8 * band + 8, height)):
                eight = as_words(cells + row * width + left)[0]
                lines[row] |= (eight * _GATHER >> 56) << left
                down |= eight << (row & 7)
            for i in range(8):
                lines[height + left + i] |= ((down >> (8 * i)) & _BYTE) << (8 * band)
    wrong = 0
    for line in range(height + width):
        edges = lines[line] ^ (lines[line] << 1)  # where each run starts, and the cell after it
        if popcount(edges) != 2 * (clues[line + 3] - clues[line + 2]):
            return False
        for at in range(clues[line + 2], clues[line + 3]):
            after = edges & (edges - ONE)
            wrong |= (signed(lowest_bit(after)) - signed(lowest_bit(edges))) ^ clues[at]
            edges = after & (after - ONE)
    return wrong == 0


@inner
def meets_clues_quickly(cells: Span, clues: Span, scratch: Span) -> bool:
    """As `meets_clues`, with 128 words of scratch."""
    if coloured(clues) or not 8 <= clues[1] < 64 or clues[0] >= 64:
        return bool(meets_clues(cells, clues))
    return bool(_meets_by_words(cells, clues, scratch))


@inline
def pack_line(cells: Span, step: int, size: int, runs: Span) -> int:
    """Write the runs of a line, whose cell i is `cells[i * step]`, and return how many there are."""
    count = run = before = 0
    for i in range(size):
        value = signed(cells[i * step])
        if coloured(runs):
            count += (value != before) & (before > 0)
            run = run + 1 if value == before else ((value - 1) << COLOUR_SHIFT) + 1
            runs[count] = run
        else:
            runs[count] = run + value
            count += (run > 0) & (value == 0)
            run = (run + 1) * value
        before = value
    count += before > 0
    for j in range(count if coloured(runs) else 0):
        runs[j] |= signed((runs[j] ^ runs[min(j + 1, count - 1)]) >> COLOUR_SHIFT == 0) << GAP_BIT
    return count


@inner
def pack_clues(cells: Span, clues: Span) -> None:
    """Write the clues of a picture into its `clue_room`."""
    height, width = signed(clues[0]), signed(clues[1])
    size = height + width + 3 + coloured(clues)
    for line in range(height + width):
        origin, step, length = place_line(height, width, line)
        clues[line + 2] = size
        size += pack_line(cells + origin, step, length, clues + size)
    clues[height + width + 2] = size


@inner
def read_line(cells: Span, step: int, size: int, colours: int, planes: Span) -> None:
    """Write a line's planes, of ceil(size / 64) words each. Its cell i is `cells[i * step]`."""
    words = (size + 63) >> 6
    for plane in range(colours + 1):
        value = plane + 1 if plane < colours else 0
        for w in range(words):
            bits = ZERO
            for i in range(min(64, size - 64 * w)):
                cell = cells[(64 * w + i) * step]
                bits |= np.uint64((cell < 0) | (cell == value)) << i
            planes[plane * words + w] = bits
