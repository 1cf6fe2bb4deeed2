"""Packing clues for the engine, and back: it would be most of the time that reading a puzzle takes."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from fastgrid.native.buffers cimport readable, writable

import numpy as np

cdef enum:
    # Of a packed colour run, as in model.py.
    GAP_BIT = 20
    COLOUR_SHIFT = 21


def pack_plain(list clues not None, Py_ssize_t height, long longest):
    """Return the bytes of `Nonogram._packed`, or None unless every run is an int from 1 to `longest`."""
    cdef Py_ssize_t lines = len(clues), size = lines + 3, at = size, line
    cdef int overflow
    cdef long length
    for clue in clues:
        size += len(<list?>clue)
    if size >= 2**31:
        return None
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, 4 * size)
    cdef int32_t* out = <int32_t*>PyBytes_AS_STRING(packed)
    out[0], out[1], out[lines + 2] = <int32_t>height, <int32_t>(lines - height), <int32_t>size
    for line in range(lines):
        out[line + 2] = <int32_t>at
        for run in <list>clues[line]:
            length = PyLong_AsLongAndOverflow(run, &overflow) if type(run) is int else 0
            if not 0 < length <= longest or at == size:
                return None
            out[at] = <int32_t>length
            at += 1
    return packed


def pack_fields(rows, columns, shapes, int colours):
    """Return `Nonogram._packed` of many puzzles, end to end, from the `Lines` of their rows and columns.

    `colours` is 0 for black and white.
    """
    cdef Py_ssize_t count = len(shapes), i, side, line, at, size, place, last
    cdef const int64_t* sides = <const int64_t*>readable(shapes, 2 * count, 8)
    cdef const int32_t* starts[2]
    cdef const int32_t* runs[2]
    size = count * (4 if colours else 3)
    for side, (first_runs, numbers) in enumerate((rows, columns)):
        starts[side] = <const int32_t*>readable(first_runs, shapes[:, side].sum() + 1, 4)
        runs[side] = <const int32_t*>readable(numbers, first_runs[len(first_runs) - 1] << (colours > 0), 4)
        size += len(first_runs) - 1 + len(numbers)
    packed = np.empty(size, np.int64 if colours else np.int32)
    cdef int32_t* plain = <int32_t*>writable(packed, size, packed.itemsize)
    cdef int64_t* wide = <int64_t*>plain
    cdef const int32_t* start
    cdef const int32_t* run
    with nogil:
        for i in range(count):
            size, place = sides[2 * i] + sides[2 * i + 1] + (4 if colours else 3), 3
            if colours:
                wide[0], wide[1], wide[2], wide[size - 1] = sides[2 * i], sides[2 * i + 1], size, colours
            else:
                plain[0], plain[1], plain[2] = sides[2 * i], sides[2 * i + 1], size
            for side in range(2):
                start, run, last = starts[side], runs[side], sides[2 * i + side]
                if colours:
                    for line in range(last):
                        for at in range(start[line], start[line + 1]):
                            wide[size] = run[2 * at] | (run[2 * at + 1] - 1) << COLOUR_SHIFT
                            if at + 1 == start[line + 1] or run[2 * at + 1] == run[2 * at + 3]:
                                wide[size] |= 1 << GAP_BIT
                            size += 1
                        wide[place + line] = size
                else:
                    at = size - start[0]
                    for line in range(last):
                        plain[place + line] = at + start[line + 1]
                    memcpy(plain + size, run + start[0], 4 * (start[last] - start[0]))
                    size += start[last] - start[0]
                starts[side], place = start + last, place + last
            plain, wide = plain + size, wide + size
    return packed


def unpack_field(packed, shapes, int side):
    """Undo `pack_fields`: return the starts and the numbers of the rows, or for side 1 of the columns."""
    cdef Py_ssize_t count = len(shapes), words = packed.itemsize // 4, i, line, at, first, size = 0
    starts, numbers = np.zeros(shapes[:, side].sum() + 1, np.int32), np.empty(words * len(packed), np.int32)
    cdef const int64_t* sides = <const int64_t*>readable(shapes, 2 * count, 8)
    # Of an int64, only the low half is read.
    cdef const int32_t* clues = <const int32_t*>readable(packed, len(packed), 4 * words)
    cdef int32_t* start = <int32_t*>writable(starts, len(starts), 4)
    cdef int32_t* out = <int32_t*>writable(numbers, len(numbers), 4)
    for i in range(count):
        first = 2 + side * sides[2 * i]
        for line in range(first, first + sides[2 * i + side]):
            for at in range(clues[words * line], clues[words * (line + 1)]):
                out[words * size] = clues[words * at] & ((1 << GAP_BIT) - 1)
                if words == 2:
                    out[2 * size + 1] = (clues[2 * at] >> COLOUR_SHIFT) + 1
                size += 1
            start += 1
            start[0] = size
        clues += words * clues[words * (2 + sides[2 * i] + sides[2 * i + 1])]
    return starts, numbers[:size] if words == 1 else numbers[:2 * size].reshape(size, 2)
