"""The runs of many pictures, end to end. Black and white is read eight cells at a time."""

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

import numpy as np


cdef struct Octet:
    uint64_t lengths  # of the runs that end here, 16 bits each; the first may have begun earlier
    uint8_t count
    uint8_t open  # the cells of a run that goes on past the end
    int16_t through  # all ones if one run covers every cell

cdef Octet OCTETS[512]  # by the cell before, in the lowest bit, and then eight cells


cdef void fill_table():
    cdef Octet* octet
    cdef int index, i
    for index in range(512):
        octet = &OCTETS[index]
        octet.through = -(index >> 1 == 255)
        for i in range(8):
            if (index >> (i + 1)) & 1:
                octet.open += 1
            elif (index >> i) & 1:
                octet.lengths |= <uint64_t>octet.open << (16 * octet.count)
                octet.count += 1
                octet.open = 0


fill_table()


cdef inline uint64_t eight(const int8_t* cells, const int8_t* end) noexcept nogil:
    cdef uint64_t word = 0
    cdef Py_ssize_t i
    if cells + 8 <= end:
        memcpy(&word, cells, 8)
    else:
        for i in range(end - cells):
            word |= <uint64_t>cells[i] << (8 * i)
    return word


cdef inline Py_ssize_t add_line(
    int16_t* lengths, Py_ssize_t count, const uint8_t* octets, Py_ssize_t step, Py_ssize_t size
) noexcept nogil:
    """The line's bits are followed by a clear one."""
    cdef uint64_t word, index = 0, begun = 0
    cdef Py_ssize_t k
    for k in range(size // 8 + 1):
        index = (index >> 8) | (<uint64_t>octets[k * step] << 1)
        word = OCTETS[index].lengths + begun
        memcpy(lengths + count, &word, 8)
        count += OCTETS[index].count
        begun = (begun & OCTETS[index].through) + OCTETS[index].open
    return count


cdef void add_plain(
    Runs* runs, const int8_t* cells, Py_ssize_t height, Py_ssize_t width, bint by_column
) noexcept nogil:
    cdef uint64_t[1 + (MAX_SIDE >> 3)] words
    cdef uint8_t* octets = <uint8_t*>words
    cdef const int8_t* end = cells + height * width
    cdef int16_t* lengths = runs.lengths
    cdef int32_t* starts = runs.starts
    cdef Py_ssize_t count = runs.count, line, block, k, row
    cdef uint64_t word
    if by_column:
        for block in range((width + 7) // 8):
            for k in range(height // 8 + 1):
                word = 0
                for row in range(min(height - 8 * k, 8)):
                    word |= eight(cells + (8 * k + row) * width + 8 * block, end) << row
                words[k] = word
            for line in range(min(width - 8 * block, 8)):
                count = add_line(lengths, count, octets + line, 8, height)
                starts[8 * block + line + 1] = <int32_t>count
    else:
        for line in range(height):
            for k in range(width // 8 + 1):
                octets[k] = (eight(cells + line * width + 8 * k, end) * 0x0102040810204080ULL) >> 56
            octets[width // 8] &= (1 << (width % 8)) - 1
            count = add_line(lengths, count, octets, 1, width)
            starts[line + 1] = <int32_t>count
    runs.count = count


cdef void add_runs(
    Runs* runs, const int8_t* cells, Py_ssize_t height, Py_ssize_t width, bint by_column
) noexcept nogil:
    cdef Py_ssize_t lines = width if by_column else height, size = height if by_column else width
    cdef Py_ssize_t gap = 1 if by_column else width, step = width if by_column else 1
    cdef Py_ssize_t count = runs.count, line, i, run, value, before, edge
    if runs.colours == NULL:
        add_plain(runs, cells, height, width, by_column)
    else:
        for line in range(lines):
            run = before = 0
            for i in range(size):  # branch-free: a run is always written, and kept once it has ended
                value = cells[line * gap + i * step]
                edge = value != before
                count += edge & (before != 0)
                run = (run & (edge - 1)) + 1
                runs.lengths[count], runs.colours[count], before = <int16_t>run, <int8_t>value, value
            count += before != 0
            runs.starts[line + 1] = <int32_t>count
        runs.count = count
    runs.starts += lines


def list_runs(const int8_t[:, :, ::1] grids, bint by_column, bint in_colour):
    """Return the runs of a stack of pictures' rows or columns.

    That is the index of each line's first run and then of the end, the lengths, and the colours or None.
    """
    cdef Py_ssize_t count = grids.shape[0], height = grids.shape[1], width = grids.shape[2], at
    if count * height * width >= 2**31 or max(height, width) > MAX_SIDE:
        raise ValueError("too many cells")
    starts = np.zeros(count * (width if by_column else height) + 1, np.int32)
    lengths = np.empty(count * height * width + SPARE, np.int16)
    colours = np.empty(len(lengths) if in_colour else 1, np.int8)
    cdef int32_t[::1] start_view = starts
    cdef int16_t[::1] length_view = lengths
    cdef int8_t[::1] colour_view = colours
    cdef Runs runs = Runs(&start_view[0], &length_view[0], &colour_view[0], 0)
    if not in_colour:
        runs.colours = NULL
    with nogil:
        for at in range(count):
            add_runs(&runs, &grids[at, 0, 0], height, width, by_column)
    return starts, lengths[:runs.count], colours[:runs.count] if in_colour else None
