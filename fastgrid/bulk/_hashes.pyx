"""64-bit hashes of many puzzles in one call. People store them, so they never change."""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

import numpy as np

cdef uint64_t START = 0x9E3779B97F4A7C15ULL


cdef inline uint64_t stir(uint64_t word) noexcept nogil:
    word *= 0xBF58476D1CE4E5B9ULL
    return word ^ (word >> 29)


cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


def hash_rows(const uint8_t[:, ::1] rows):
    """Return a key for each row of bytes."""
    keys = np.empty(rows.shape[0], np.uint64)
    cdef uint64_t[::1] out = keys
    cdef uint64_t state, word
    cdef Py_ssize_t i, at, size = rows.shape[1]
    with nogil:
        for i in range(rows.shape[0]):
            state, at = START, 0
            while at + 8 <= size:
                memcpy(&word, &rows[i, at], 8)
                state = mix(state ^ word)
                at += 8
            word = 0
            if at < size:
                memcpy(&word, &rows[i, at], size - at)
            out[i] = mix(state ^ word)
    return keys


def hash_lines(const int32_t[::1] starts, const int32_t[::1] numbers, Py_ssize_t lines):
    """Hash each group of so many lines of numbers. `starts` has where each line starts, and the end.

    The result has the shape (groups, 2, 2): whether the lines are taken from the last, and whether each
    is read backwards.
    """
    hashes = np.empty(((starts.shape[0] - 1) // lines, 2, 2), np.uint64)
    cdef uint64_t[:, :, ::1] out = hashes
    cdef uint64_t[:, ::1] each = np.empty((lines, 2), np.uint64)
    cdef uint64_t forward, backward
    cdef Py_ssize_t group, line, first, size, i, way
    with nogil:
        for group in range(out.shape[0]):
            for line in range(lines):
                first = starts[group * lines + line]
                size, forward, backward = starts[group * lines + line + 1] - first, START, START
                for i in range(size):
                    forward = stir(forward + <uint32_t>numbers[first + i])
                    backward = stir(backward + <uint32_t>numbers[first + size - 1 - i])
                each[line, 0], each[line, 1] = mix(forward), mix(backward)
            for way in range(2):
                forward = backward = START
                for line in range(lines):
                    forward = stir(forward + each[line, way])
                    backward = stir(backward + each[lines - 1 - line, way])
                out[group, 0, way], out[group, 1, way] = forward, backward
    return hashes


def least_of_turns(const uint64_t[:, :, ::1] rows, const uint64_t[:, :, ::1] columns):
    """Join the `hash_lines` of rows and of columns into a hash that no turn or mirror changes."""
    prints = np.empty(rows.shape[0], np.uint64)
    cdef uint64_t[::1] out = prints
    cdef uint64_t least, across, down
    cdef Py_ssize_t i, turn
    with nogil:
        for i in range(rows.shape[0]):
            least = ~(<uint64_t>0)
            for turn in range(4):
                across, down = rows[i, turn >> 1, turn & 1], columns[i, turn & 1, turn >> 1]
                least = min(least, mix(mix(across) + down), mix(mix(down) + across))
            out[i] = mix(least)
    return prints
