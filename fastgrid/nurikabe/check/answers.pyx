"""Judging many finished grids in one call. `judge.check` takes one position, and says what is wrong."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

import numpy as np


cdef bint obeys(const int32_t[::1] numbers, int8_t[::1] cells, int width, int32_t[::1] region) noexcept nogil:
    """Flood each region in turn. A cell that has been reached gets 2 added."""
    cdef int size = cells.shape[0], start, cell, value, count, taken, homes, number, side, near, seas = 0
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


def judge_block(const int32_t[::1] numbers, const int64_t[:, ::1] shapes, answers):
    """Return which answers obey the rules. They hold only 0 and 1, and lie end to end as `numbers` do."""
    right = np.empty(shapes.shape[0], np.bool_)
    cdef uint8_t[::1] flags = right.view(np.uint8)
    cdef int8_t[::1] cells = answers.copy()
    cdef int32_t[::1] region = np.empty(cells.shape[0], np.int32)
    cdef Py_ssize_t i, end, first = 0
    with nogil:
        for i in range(shapes.shape[0]):
            end = first + shapes[i, 0] * shapes[i, 1]
            flags[i] = obeys(numbers[first:end], cells[first:end], shapes[i, 1], region)
            first = end
    return right
