"""64-bit hashes of many puzzles in one call. People store them, so they never change."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastgrid.native.buffers cimport readable, writable
from fastgrid.native.random cimport GOLDEN_STEP, mix

import numpy as np


cdef inline uint64_t stir(uint64_t word) noexcept nogil:
    word *= 0xBF58476D1CE4E5B9ULL
    return word ^ (word >> 29)


def hash_rows(rows):
    """Return a key for each row of bytes."""
    cdef Py_ssize_t count = len(rows), size = rows.shape[1], i, at
    keys = np.empty(count, np.uint64)
    cdef const uint8_t* row = <const uint8_t*>readable(rows, count * size, 1)
    cdef uint64_t* out = <uint64_t*>writable(keys, count, 8)
    cdef uint64_t state, word
    with nogil:
        for i in range(count):
            state, at = GOLDEN_STEP, 0
            while at + 8 <= size:
                memcpy(&word, row + at, 8)
                state = mix(state ^ word)
                at += 8
            word = 0
            if at < size:
                memcpy(&word, row + at, size - at)
            out[i] = mix(state ^ word)
            row += size
    return keys


cdef inline void hash_line(
    const uint32_t* numbers, Py_ssize_t step, Py_ssize_t size, uint64_t* out
) noexcept nogil:
    """Write a line's hash, and that of the line read backwards."""
    cdef uint64_t forward = GOLDEN_STEP, backward = GOLDEN_STEP
    cdef Py_ssize_t i
    for i in range(size):
        forward = stir(forward + numbers[i * step])
        backward = stir(backward + numbers[(size - 1 - i) * step])
    out[0], out[1] = mix(forward), mix(backward)


cdef inline void join_lines(const uint64_t* each, Py_ssize_t lines, uint64_t* out) noexcept nogil:
    cdef uint64_t forward, backward
    cdef Py_ssize_t way, line
    for way in range(2):
        forward = backward = GOLDEN_STEP
        for line in range(lines):
            forward = stir(forward + each[2 * line + way])
            backward = stir(backward + each[2 * (lines - 1 - line) + way])
        out[way], out[2 + way] = forward, backward


def hash_lines(starts, numbers, counts):
    """Hash each puzzle's `Lines`, of which it has so many.

    The result has the shape (puzzles, 2, 2): whether the lines are taken from the last, and whether each
    is read backwards.
    """
    cdef Py_ssize_t count = len(counts), i, line
    hashes, room = np.empty((count, 2, 2), np.uint64), np.empty(2 * counts.max(), np.uint64)
    cdef const int64_t* lines = <const int64_t*>readable(counts, count, 8)
    cdef const int32_t* start = <const int32_t*>readable(starts, counts.sum() + 1, 4)
    cdef const uint32_t* number = <const uint32_t*>readable(numbers, len(numbers), 4)
    cdef uint64_t* out = <uint64_t*>writable(hashes, 4 * count, 8)
    cdef uint64_t* each = <uint64_t*>writable(room, len(room), 8)
    with nogil:
        for i in range(count):
            for line in range(lines[i]):
                hash_line(number + start[line], 1, start[line + 1] - start[line], each + 2 * line)
            join_lines(each, lines[i], out + 4 * i)
            start += lines[i]
    return hashes


def hash_grids(numbers, shapes):
    """Return the `hash_lines` of the rows, and then of the columns, of grids of int32 that lie end to end."""
    cdef Py_ssize_t count = len(shapes), i, line, height, width
    hashes, room = np.empty((2, count, 2, 2), np.uint64), np.empty(2 * shapes.max(), np.uint64)
    cdef const uint32_t* grid = <const uint32_t*>readable(numbers, len(numbers), 4)
    cdef const int64_t* sides = <const int64_t*>readable(shapes, 2 * count, 8)
    cdef uint64_t* out = <uint64_t*>writable(hashes, 8 * count, 8)
    cdef uint64_t* each = <uint64_t*>writable(room, len(room), 8)
    with nogil:
        for i in range(count):
            height, width = sides[2 * i], sides[2 * i + 1]
            for line in range(height):
                hash_line(grid + line * width, 1, width, each + 2 * line)
            join_lines(each, height, out + 4 * i)
            for line in range(width):
                hash_line(grid + line, width, height, each + 2 * line)
            join_lines(each, width, out + 4 * (count + i))
            grid += height * width
    return hashes


def least_of_turns(rows, columns):
    """Join the `hash_lines` of rows and of columns into a hash that no turn or mirror changes."""
    cdef Py_ssize_t count = len(rows), i, turn
    prints = np.empty(count, np.uint64)
    cdef const uint64_t* of_rows = <const uint64_t*>readable(rows, 4 * count, 8)
    cdef const uint64_t* of_columns = <const uint64_t*>readable(columns, 4 * count, 8)
    cdef uint64_t* out = <uint64_t*>writable(prints, count, 8)
    cdef uint64_t least, across, down
    with nogil:
        for i in range(count):
            least = ~(<uint64_t>0)
            for turn in range(4):
                across, down = of_rows[4 * i + turn], of_columns[4 * i + 2 * (turn & 1) + (turn >> 1)]
                least = min(least, mix(mix(across) + down), mix(mix(down) + across))
            out[i] = mix(least)
    return prints
