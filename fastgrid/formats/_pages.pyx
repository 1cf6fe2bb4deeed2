"""The inner loops of Parquet's pages."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fastgrid.formats._digits cimport put_number

import numpy as np


def pack_bits(const uint8_t[::1] values, int width):
    """Return the values in `width` bits each, from the lowest bit up, padded to a multiple of eight."""
    cdef Py_ssize_t whole = values.shape[0] // 8, groups = (values.shape[0] + 7) // 8, group
    packed = np.empty(groups * width + 8, np.uint8)
    cdef uint8_t[::1] out = packed
    cdef uint64_t word
    cdef uint64_t bytes_mask = 0x00FF00FF00FF00FFULL, shorts_mask = 0x0000FFFF0000FFFFULL
    with nogil:
        for group in range(groups):
            if group < whole:
                memcpy(&word, &values[8 * group], 8)
            else:
                word = 0
                memcpy(&word, &values[8 * group], values.shape[0] % 8)
            word = (word & bytes_mask) | (word & ~bytes_mask) >> (8 - width)
            word = (word & shorts_mask) | (word & ~shorts_mask) >> (16 - 2 * width)
            word = <uint32_t>word | (word >> 32) << (4 * width)
            memcpy(&out[group * width], &word, 8)
    return packed[:groups * width].data


def list_levels(const int32_t[::1] starts, Py_ssize_t lines, bint pairs):
    """Describe records that each list so many lines, whose items start at `starts` and may be pairs.

    Return the repetition level of each entry, and the places of the entries that stand for empty lines.
    """
    cdef Py_ssize_t total = starts.shape[0] - 1, most = (starts[total] << pairs) + total
    levels, empties = np.empty(most + 1, np.uint8), np.empty(total + 1, np.int32)
    cdef uint8_t[::1] out = levels
    cdef int32_t[::1] places = empties
    cdef Py_ssize_t record, line, at, empty = 0
    with nogil:
        memset(&out[0], 2, most)
        for record in range(total // lines):
            for line in range(record * lines, (record + 1) * lines):
                at = (starts[line] << pairs) + empty
                out[at] = line != record * lines
                if starts[line] == starts[line + 1]:
                    places[empty] = <int32_t>at
                    empty += 1
                elif pairs:
                    for at in range(at + 1, 2 * starts[line + 1] + empty, 2):
                        out[at] = 3
    return levels[:most - total + empty], empties[:empty]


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
