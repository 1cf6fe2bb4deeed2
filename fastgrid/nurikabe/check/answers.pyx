"""Judging many finished grids in one call. positions.pxd takes one position, and says what is wrong."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from fastgrid.native.buffers cimport readable, writable
from fastgrid.nurikabe.check.regions cimport Region, flood, is_pool, is_right_island

import numpy as np


cdef bint obeys(const int32_t* numbers, int8_t* cells, int size, int width, int32_t* queue) noexcept nogil:
    cdef int cell, value, seas = 0
    cdef Region region
    for cell in range(size - width):
        if is_pool(cells, width, cell):
            return False
    for cell in range(size):
        value = cells[cell]
        if value > 1:
            continue
        region, seas = flood(numbers, cells, size, width, cell, queue), seas + value
        if seas > 1 or not (region.homes == 0 if value else is_right_island(region)):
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
