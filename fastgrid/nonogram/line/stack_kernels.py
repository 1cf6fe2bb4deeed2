"""The bit-sliced line solver on a stack of int8 lines."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.arrays import aligned_zeros
from fastgrid.core.grids import Grid
from fastgrid.native.arenas import Arena, arena, measuring, words_taken
from fastgrid.native.kernels import inline, kernel
from fastgrid.native.spans import Span, as_int8, as_words, span
from fastgrid.native.vectors import LANES, PLANE_WORDS, plane, take_planes
from fastgrid.native.word_kernels import ZERO, bit, flip
from fastgrid.nonogram.line.sliced_kernels import last_states, lattice_planes, solve_sliced

_LOW_BITS = np.uint64(0x0101010101010101)
_PLANE_BYTES = 8 * PLANE_WORDS
_NODES_A_CALL = 4_000_000_000  # some 50 ms, after which Ctrl-C is heard


def narrow_all(runs: NDArray[np.int32], known: Grid, overlap: bool) -> tuple[Grid, NDArray[np.bool_]]:
    """Return each line narrowed, and whether its clue fits. Rows of `runs` are padded with 0."""
    count, size = known.shape
    room = -(-count // LANES) * LANES * size + 8  # whole batches, read and written a word at a time
    source, target, fits = np.empty(room, np.int8), np.empty(room, np.int8), np.empty(count, np.bool_)
    source[: known.size], source[known.size :] = known.ravel(), -1
    scratch = aligned_zeros(_scratch_words(size), np.uint64)
    stride = LANES * (1 + _NODES_A_CALL // (LANES * size * size))
    for at in range(0, count, stride):
        part, flags = runs[at : at + stride].ravel(), fits[at : at + stride].view(np.uint8)
        _narrow_all(
            part, runs.shape[1], source[at * size :], size, overlap, target[at * size :], flags, scratch
        )
    return target[: known.size].reshape(count, size), fits


@inline
def _scratch_in(room: Arena, size: int) -> tuple[Span, Span, Span]:
    """The clues' pattern, two planes for each cell and for eight more, and the solver's lattice."""
    return (
        take_planes(room, size + 2),
        take_planes(room, 2 * (size + 8)),
        take_planes(room, lattice_planes(size)),
    )


@kernel("int64")
def _scratch_words(size: int) -> int:
    room = measuring()
    _scratch_in(room, size)
    return words_taken(room)


@inline
def _slice_cells(lines: Span, size: int, cells: Span) -> None:
    """Eight cells of eight lines at a time: shifts gather one bit of each line into each byte."""
    for group in range(LANES // 8):
        for i in range(0, size, 8):
            fill = filled = ZERO
            for lane in range(8):
                eight = as_words(lines + ((8 * group + lane) * size + i))[0]
                fill |= (eight & _LOW_BITS) << lane
                filled |= (eight & ~(eight >> 1) & _LOW_BITS) << lane
            for k in range(8):
                at = 2 * (i + k) * _PLANE_BYTES + group
                cells[at], cells[at + _PLANE_BYTES] = fill >> (8 * k), ~filled >> (8 * k)


@inline
def _unslice_cells(cells: Span, size: int, lines: Span) -> None:
    for group in range(LANES // 8):
        for i in range((size - 1) & -8, -1, -8):  # backwards, so that what spills over a line's end is mended
            fill = blank = ZERO
            for k in range(8):
                at = 2 * (i + k) * _PLANE_BYTES + group
                fill |= np.uint64(np.uint8(cells[at])) << (8 * k)
                blank |= np.uint64(np.uint8(cells[at + _PLANE_BYTES])) << (8 * k)
            for lane in range(8):
                undecided = ((fill & blank) >> lane) & _LOW_BITS
                eight = ((fill >> lane) & _LOW_BITS) | ((undecided << 8) - undecided)
                as_words(lines + ((8 * group + lane) * size + i))[0] = eight


@kernel("const int32[]", "int64", "const int8[]", "int64", "boolean", "int8[]", "uint8[]", "uint64[]")
def _narrow_all(
    runs: Span,
    most_runs: int,
    source: Span,
    size: int,
    overlap: bool,
    target: Span,
    fits: Span,
    scratch: Span,
) -> None:
    pattern, cells, lattice = _scratch_in(arena(span(scratch)), size)
    for base in range(0, len(fits), LANES):
        lanes = min(LANES, len(fits) - base)
        for q in range(size + 2):
            pattern[q] = plane(0)
        for lane in range(lanes):
            # Mark where each run's states begin and end. A running XOR then fills them in.
            clue, state = span(runs) + (base + lane) * most_runs, 0
            for j in range(most_runs):
                if clue[j] == 0:
                    break
                flip(as_words(pattern + min(state + 1, size + 1)), lane)
                state += clue[j] + 1
                flip(as_words(pattern + min(state, size + 1)), lane)
            span(fits)[base + lane] = state <= size + 1
        for q in range(1, size + 2):
            pattern[q] ^= pattern[q - 1]
        least, most = last_states(pattern, size)
        _slice_cells(span(source) + base * size, size, as_int8(cells))
        solve_sliced(pattern, least, most, size, cells, 2, lattice, overlap)
        _unslice_cells(as_int8(cells), size, span(target) + base * size)
        cells[0] |= cells[1]
        for lane in range(lanes):
            span(fits)[base + lane] &= bit(as_words(cells), lane)
