"""64-bit hashes of many puzzles in one call. People store them, so they never change."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastgrid.formats.records._index cimport GAP_BIT
from fastgrid.native.buffers cimport readable, writable

import numpy as np

cdef uint64_t START = 0x9E3779B97F4A7C15ULL
cdef uint32_t ALL = 0xFFFFFFFFU


cdef inline uint64_t stir(uint64_t word) noexcept nogil:
    word *= 0xBF58476D1CE4E5B9ULL
    return word ^ (word >> 29)


cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


def hash_rows(rows):
    """Return a key for each row of bytes."""
    cdef Py_ssize_t count = len(rows), size = rows.shape[1], i, at
    keys = np.empty(count, np.uint64)
    cdef const uint8_t* row = <const uint8_t*>readable(rows, count * size, 1)
    cdef uint64_t* out = <uint64_t*>writable(keys, count, 8)
    cdef uint64_t state, word
    with nogil:
        for i in range(count):
            state, at = START, 0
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
    const uint32_t* numbers, Py_ssize_t step, Py_ssize_t size, uint32_t mask, uint64_t* out
) noexcept nogil:
    """Write a line's hash, and that of the line read backwards."""
    cdef uint64_t forward = START, backward = START
    cdef Py_ssize_t i
    for i in range(size):
        forward = stir(forward + (numbers[i * step] & mask))
        backward = stir(backward + (numbers[(size - 1 - i) * step] & mask))
    out[0], out[1] = mix(forward), mix(backward)


cdef inline void join_lines(const uint64_t* each, Py_ssize_t lines, uint64_t* out) noexcept nogil:
    cdef uint64_t forward, backward
    cdef Py_ssize_t way, line
    for way in range(2):
        forward = backward = START
        for line in range(lines):
            forward = stir(forward + each[2 * line + way])
            backward = stir(backward + each[2 * (lines - 1 - line) + way])
        out[way], out[2 + way] = forward, backward


def hash_lines(starts, numbers, Py_ssize_t lines):
    """Hash each group of so many lines of int32 numbers. `starts` has where each line starts, and the end.

    The result has the shape (groups, 2, 2): whether the lines are taken from the last, and whether each
    is read backwards.
    """
    cdef Py_ssize_t groups = (len(starts) - 1) // lines, group, line
    hashes, room = np.empty((groups, 2, 2), np.uint64), np.empty(2 * lines, np.uint64)
    cdef const int32_t* start = <const int32_t*>readable(starts, len(starts), 4)
    cdef const uint32_t* number = <const uint32_t*>readable(numbers, len(numbers), 4)
    cdef uint64_t* out = <uint64_t*>writable(hashes, 4 * groups, 8)
    cdef uint64_t* each = <uint64_t*>writable(room, 2 * lines, 8)
    with nogil:
        for group in range(groups):
            for line in range(lines):
                hash_line(number + start[line], 1, start[line + 1] - start[line], ALL, each + 2 * line)
            join_lines(each, lines, out + 4 * group)
            start += lines
    return hashes


def hash_packed(clues, shapes, bint are_runs):
    """Return the `hash_lines` of the rows and of the columns of puzzles whose clues lie end to end.

    The clues are packed nonograms, or else grids of numbers. Of an int64, only the low half is read.
    """
    cdef Py_ssize_t count = len(shapes), step = clues.itemsize // 4, i, line, height, width
    hashes, room = np.empty((2, count, 2, 2), np.uint64), np.empty(4 * shapes.max(initial=0), np.uint64)
    cdef const uint32_t* p = <const uint32_t*>readable(clues, len(clues), 4 * step)
    cdef const int64_t* sizes = <const int64_t*>readable(shapes, 2 * count, 8)
    cdef uint64_t* out = <uint64_t*>writable(hashes, 8 * count, 8)
    cdef uint64_t* each = <uint64_t*>writable(room, len(room), 8)
    cdef uint32_t first, end, mask = ALL ^ (1 << GAP_BIT) if step == 2 else ALL
    with nogil:
        for i in range(count):
            height, width = sizes[2 * i], sizes[2 * i + 1]
            for line in range(height + width):
                if are_runs:
                    first, end = p[(line + 2) * step], p[(line + 3) * step]
                    hash_line(p + first * step, step, end - first, mask, each + 2 * line)
                elif line < height:
                    hash_line(p + line * width, 1, width, ALL, each + 2 * line)
                else:
                    hash_line(p + line - height, width, height, ALL, each + 2 * line)
            join_lines(each, height, out + 4 * i)
            join_lines(each + 2 * height, width, out + 4 * (count + i))
            p += p[(height + width + 2) * step] * step if are_runs else height * width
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
