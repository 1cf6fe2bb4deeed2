"""The inner loops of Parquet's pages."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from fastgrid.formats._digits cimport put_number

import numpy as np


def list_levels(const int32_t[::1] starts, Py_ssize_t lines, bint pairs):
    """Describe records that each list so many lines, whose items start at `starts` and may be pairs.

    Return how many entries that makes, their repetition levels in two bits each, and the places of
    the entries that stand for empty lines.
    """
    cdef Py_ssize_t total = starts.shape[0] - 1, most = (starts[total] << pairs) + total
    levels, empties = np.empty(most // 4 + 2, np.uint8), np.empty(total + 1, np.int32)
    cdef uint8_t[::1] out = levels
    cdef int32_t[::1] places = empties
    cdef Py_ssize_t record, line, at, empty = 0
    with nogil:
        memset(&out[0], 0b10101010, out.shape[0])
        for record in range(total // lines):
            for line in range(record * lines, (record + 1) * lines):
                at = (starts[line] << pairs) + empty
                out[at >> 2] ^= (2 + (line != record * lines)) << 2 * (at & 3)
                if starts[line] == starts[line + 1]:
                    places[empty] = <int32_t>at
                    empty += 1
                elif pairs:
                    for at in range(at + 1, 2 * starts[line + 1] + empty, 2):
                        out[at >> 2] ^= 1 << 2 * (at & 3)
    most += empty - total
    return most, levels[:(most + 7) // 8 * 2], empties[:empty]


def numbered(bytes head, const int64_t[::1] numbers):
    """Return `head` and each number as a string, each after its length in four bytes."""
    cdef Py_ssize_t size = len(head), i
    text = np.empty(numbers.shape[0] * (size + 24) + 1, np.uint8)
    cdef uint8_t[::1] view = text
    cdef const char* lead = head
    cdef char* start = <char*>&view[0]
    cdef char* out = start
    cdef char* end
    cdef uint32_t length
    with nogil:
        for i in range(numbers.shape[0]):
            memcpy(out + 4, lead, size)
            end = put_number(out + 4 + size, numbers[i])
            length = <uint32_t>(end - out - 4)
            memcpy(out, &length, 4)
            out = end
    return text[:out - start].data
