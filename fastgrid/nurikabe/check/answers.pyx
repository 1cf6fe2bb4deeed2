"""Judging many finished grids in one call. positions.pxd takes one position, and says what is wrong."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from fastgrid.native.buffers cimport readable, writable

import numpy as np


cdef bint obeys(const int32_t* numbers, int8_t* cells, int size, int width, int32_t* region) noexcept nogil:
    """Flood-fill each island and sea in turn. A visited cell is marked by adding 2 to it."""
    cdef int start, cell, value, count, taken, homes, number, side, near, seas = 0
    cdef int[4] around
    for cell in range(size - width):
        near = cell + width
        if (cell + 1) % width and cells[cell] & cells[cell + 1] & cells[near] & cells[near + 1]:
            return False
    for start in range(size):
        value = cells[start]
        if value > 1:
            continue
        region[0], cells[start], count, taken, homes, number = start, value + 2, 1, 0, 0, 0
        while taken < count:
            cell = region[taken]
            taken += 1
            homes += numbers[cell] != 0
            number |= numbers[cell]
            around[0], around[1] = cell - width, cell + width
            around[2], around[3] = cell - 1 if cell % width else -1, cell + 1 if (cell + 1) % width else -1
            for side in range(4):
                near = around[side]
                if 0 <= near < size and cells[near] == value:
                    region[count], cells[near] = near, value + 2
                    count += 1
        seas += value
        if seas > 1 or homes != 1 - value or (number > 0 and number != count):
            return False
    return True


def judge_block(numbers, shapes, answers):
    """Return which answers obey the rules. They hold only 0 and 1, and lie end to end as `numbers` do."""
    cdef Py_ssize_t i, first = 0, count = len(shapes), total = len(answers)
    right, copy, queue = np.empty(count, np.bool_), answers.copy(), np.empty(total, np.int32)
    cdef const int32_t* clues = <const int32_t*>readable(numbers, total, sizeof(int32_t))
    cdef const int64_t* sizes = <const int64_t*>readable(shapes, 2 * count, sizeof(int64_t))
    cdef uint8_t* flags = <uint8_t*>writable(right, count, 1)
    cdef int8_t* cells = <int8_t*>writable(copy, total, 1)
    cdef int32_t* region = <int32_t*>writable(queue, total, sizeof(int32_t))
    cdef int width, area
    with nogil:
        for i in range(count):
            width, area = sizes[2 * i + 1], sizes[2 * i] * sizes[2 * i + 1]
            assert first + area <= total
            flags[i] = obeys(clues + first, cells + first, area, width, region)
            first += area
    return right
