"""The runs of many pictures, end to end.

Black and white is first packed into octets of eight cells, with each line ending in a clear bit. A table
then gives the runs that end in each octet.
"""

from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from fastgrid.native.buffers cimport readable, writable

import numpy as np

cdef enum:
    CELLS_AT_ONCE = 16384  # what the first cache holds

ctypedef fused Length:
    int8_t
    int32_t


cdef struct Octet:
    int32_t lengths[4]  # of the runs that end here; the first may have begun earlier
    int8_t bytes[4]  # the same, a byte each
    uint16_t count
    uint16_t open  # the cells of a run that goes on past the end
    uint64_t through  # all ones if one run covers every cell

cdef Octet OCTETS[512]  # by the cell before, in the lowest bit, and then eight cells


cdef void fill_table():
    cdef Octet* octet
    cdef int index, i
    for index in range(512):
        octet = &OCTETS[index]
        octet.through = 0xFFFF * (index >> 1 == 255)
        for i in range(8):
            if (index >> (i + 1)) & 1:
                octet.open += 1
            elif (index >> i) & 1:
                octet.lengths[octet.count] = octet.bytes[octet.count] = octet.open
                octet.count += 1
                octet.open = 0


fill_table()


cdef inline uint64_t eight(const int8_t* cells) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, cells, 8)
    return word


cdef void pack_rows(const int8_t* cells, size_t rows, size_t width, uint8_t* octets) noexcept nogil:
    cdef size_t each = width // 8 + 1, k, row
    cdef uint64_t word, mask
    for k in range(each):
        mask = (1 << min(width - 8 * k, <size_t>8)) - 1
        for row in range(rows):
            word = eight(cells + row * width + 8 * k)
            octets[row * each + k] = ((word * 0x0102040810204080ULL) >> 56) & mask


cdef void pack_columns(
    const int8_t* cells, size_t count, size_t height, size_t width, uint8_t* octets
) noexcept nogil:
    """The last block of a picture's columns spills over the next picture's, so it is done first."""
    cdef size_t each = height // 8 + 1, blocks = (width + 7) // 8, block, k, first, i
    cdef uint64_t word, mask
    cdef const int8_t* corner
    cdef uint8_t* out
    for k in range(each):
        mask = ((1 << min(height - 8 * k, <size_t>8)) - 1) * 0x0101010101010101ULL
        for block in range(blocks):
            first = 8 * (blocks - 1 - block)
            corner, out = cells + 8 * k * width + first, octets + first * each + k
            for _ in range(count):
                word = 0
                for i in range(8):
                    word |= eight(corner + i * width) << i
                word &= mask
                for i in range(8):
                    out[i * each] = <uint8_t>(word >> (8 * i))
                corner += height * width
                out += width * each


cdef inline size_t add_lines(
    const uint8_t* octets, size_t lines, size_t each, int32_t* ends, Length* lengths, size_t found
) noexcept nogil:
    cdef uint64_t index, begun
    cdef size_t line, k
    cdef const Octet* octet
    for line in range(lines):
        index = begun = 0
        for k in range(each):
            index = (index >> 8) | (<uint64_t>octets[line * each + k] << 1)
            octet = &OCTETS[index]
            if Length is int8_t:
                memcpy(lengths + found, octet.bytes, 4)
            else:
                memcpy(lengths + found, octet.lengths, 16)
            lengths[found] = <Length>(octet.lengths[0] + begun)
            begun, found = (begun & octet.through) + octet.open, found + octet.count
        ends[line] = <int32_t>found
    return found


cdef size_t add_plain(
    const uint8_t* octets, size_t lines, size_t each, int32_t* ends, Length* lengths, size_t found
) noexcept nogil:
    """The compiler unrolls a copy of the loop for each common length."""
    if each == 2:
        return add_lines(octets, lines, 2, ends, lengths, found)
    if each == 3:
        return add_lines(octets, lines, 3, ends, lengths, found)
    if each == 4:
        return add_lines(octets, lines, 4, ends, lengths, found)
    return add_lines(octets, lines, each, ends, lengths, found)


cdef size_t add_colours(
    const int8_t* cells, size_t step, size_t size, int32_t* pairs, size_t found
) noexcept nogil:
    cdef Py_ssize_t run = 0, before = 0, value, edge
    cdef size_t i
    for i in range(size):  # branch-free: a run is always written, and kept once it has ended
        value = cells[i * step]
        edge = value != before
        found += edge & (before != 0)
        run = (run & (edge - 1)) + 1
        pairs[2 * found], pairs[2 * found + 1], before = <int32_t>run, <int32_t>value, value
    return found + (before != 0)


def list_runs(grids, bint by_column, bint in_colour, bint compact=False):
    """Return the `Lines` of a stack of pictures' rows or columns: their starts and their numbers.

    With `compact`, the numbers of black and white are int8 if the lines are short enough.
    """
    cdef size_t count = grids.shape[0], height = grids.shape[1], width = grids.shape[2], area = height * width
    cdef size_t lines = width if by_column else height, size = height if by_column else width
    cdef size_t most = 1 + CELLS_AT_ONCE // area, each = size // 8 + 1, at = 0, found = 0, some, line
    if count * area >= 2**31:
        raise ValueError("too many cells")
    starts = np.empty(count * lines + 1, np.int32)
    compact = compact and not in_colour and size < 128
    most_numbers = 2 * count * area + 2 if in_colour else count * lines * ((size + 1) // 2) + 4
    lengths = np.empty(most_numbers, np.int8 if compact else np.int32)
    room = np.zeros(most * area + 8 * width + 16, np.int8), np.empty((most * lines + 8) * each, np.uint8)
    cdef const int8_t* first = <const int8_t*>readable(grids, count * area, 1)
    cdef int32_t* start = <int32_t*>writable(starts, len(starts), 4)
    cdef int32_t* length = <int32_t*>writable(lengths, len(lengths), lengths.itemsize)
    cdef int8_t* padded = <int8_t*>writable(room[0], len(room[0]), 1)
    cdef uint8_t* octets = <uint8_t*>writable(room[1], len(room[1]), 1)
    cdef const int8_t* cells
    cdef int32_t* ends
    start[0] = 0
    with nogil:
        while at < count:
            some = 1 if in_colour else min(most, count - at)
            if in_colour:
                for line in range(lines):
                    cells = first + at * area + line * (1 if by_column else width)
                    found = add_colours(cells, width if by_column else 1, size, length, found)
                    start[at * lines + line + 1] = <int32_t>found
            else:
                memcpy(padded, first + at * area, some * area)
                if by_column:
                    pack_columns(padded, some, height, width, octets)
                else:
                    pack_rows(padded, some * height, width, octets)
                ends = &start[at * lines + 1]
                if compact:
                    found = add_plain(octets, some * lines, each, ends, <int8_t*>length, found)
                else:
                    found = add_plain(octets, some * lines, each, ends, length, found)
            at += some
    return starts, lengths[:2 * found].reshape(found, 2) if in_colour else lengths[:found]
