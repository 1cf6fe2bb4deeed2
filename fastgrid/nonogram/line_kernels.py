"""The line solver on one line of int8 cells."""

import numpy as np

from fastgrid.bits.jit import inner, kernel
from fastgrid.bits.spans import Span, span
from fastgrid.bits.words import ONE, ZERO, bit, highest_bit, lowest_bit
from fastgrid.core.grids import Grid
from fastgrid.nonogram.line import OFFSETS, SHORT, scratch_words, slack_of, solve_long, solve_short
from fastgrid.nonogram.packed import read_line

_FILL, _BLANK, _SOLVED, _SCRATCH = 0, 16, 32, 64


def narrow(clue: list[int], cells: Grid, overlap: bool) -> bool:
    """Decide in place what the clue forces, and return whether it fits at all."""
    fits: bool = _narrow(
        np.array(clue, np.int32), cells, overlap, np.empty(line_words(len(cells)), np.uint64)
    )
    return fits


def possible_starts(clue: list[int], cells: Grid) -> list[list[int]] | None:
    """Return where each run starts in some placement, or None if there is none."""
    scratch = np.empty(line_words(len(cells)), np.uint64)
    if not _narrow(np.array(clue, np.int32), cells.copy(), False, scratch):
        return None
    words = (len(cells) + 1 - sum(clue) - len(clue)) // 64 + 1
    offsets = scratch[_SCRATCH + OFFSETS :][: len(clue) * words].reshape(len(clue), words)
    bits = np.unpackbits(offsets.view(np.uint8), axis=1, bitorder="little")
    bases = np.cumsum([0, *clue[:-1]]) + np.arange(len(clue))
    return [(np.flatnonzero(row) + base).tolist() for row, base in zip(bits, bases, strict=True)]


def find_runs(cells: Grid) -> list[int]:
    runs = np.empty(len(cells) // 2 + 1, np.int32)
    found: list[int] = runs[: _find_runs(cells, runs)].tolist()
    return found


@inner
def narrow_line(runs: Span, count: int, cells: Span, size: int, overlap: bool, words: Span) -> bool:
    """As `narrow`, with `line_words(size)` of scratch."""
    fill, blank, solved, scratch = words + _FILL, words + _BLANK, words + _SOLVED, words + _SCRATCH
    slack, used = slack_of(runs, count, size), (size + 63) >> 6
    if slack < 0:
        return False
    read_line(cells, 1, size, fill, blank)
    if size <= SHORT:
        solved[0], solved[1] = solve_short(runs, count, size, fill[0], blank[0], scratch)
        if (solved[0] | solved[1]) == ZERO:
            return False
    elif not solve_long(runs, count, size, fill, blank, solved, scratch):
        return False
    if not overlap:
        for i in range(size):
            cells[i] = bit(solved, i) * (1 - 2 * bit(solved + used, i))
        return True

    base = reached = 0  # `reached` is the rightmost end of the runs so far
    for j in range(count):
        offsets, least, most = scratch + (OFFSETS + j * ((slack >> 6) + 1)), 0, slack >> 6
        while offsets[least] == ZERO:
            least += 1
        while offsets[most] == ZERO:
            most -= 1
        leftmost = base + 64 * least + lowest_bit(offsets[least])
        rightmost = base + 64 * most + highest_bit(offsets[most])
        for i in range(reached, leftmost):
            cells[i] = 0
        for i in range(rightmost, leftmost + runs[j]):
            cells[i] = 1
        base, reached = base + runs[j] + 1, rightmost + runs[j]
    for i in range(reached, size):
        cells[i] = 0
    return True


@kernel("int64")
def line_words(size: int) -> int:
    return _SCRATCH + scratch_words(size)


@kernel("const int32[]", "int8[]", "boolean", "uint64[]")
def _narrow(runs: Span, cells: Span, overlap: bool, scratch: Span) -> bool:
    return narrow_line(span(runs), len(runs), span(cells), len(cells), overlap, span(scratch))


@kernel("const int8[]", "int32[]")
def _find_runs(cells: Span, runs: Span) -> int:
    """Runs begin and end where a bit differs from the one before."""
    count, start, carry = 0, -1, ZERO
    for base in range(0, len(cells) + 1, 64):
        filled = ZERO
        for i in range(min(64, len(cells) - base)):
            filled |= np.uint64(span(cells)[base + i] == 1) << i
        edges, carry = filled ^ ((filled << 1) | carry), filled >> 63
        while edges != ZERO:
            edge = base + lowest_bit(edges)
            edges &= edges - ONE
            if start >= 0:
                span(runs)[count] = edge - start
                count += 1
            start = edge if start < 0 else -1
    return count
