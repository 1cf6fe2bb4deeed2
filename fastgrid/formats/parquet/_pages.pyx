"""The inner loops of Parquet's pages."""

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from fastgrid.formats.records._digits cimport put_number
from fastgrid.native.buffers cimport readable, writable

import numpy as np

ctypedef fused Number:
    int8_t
    int16_t
    int32_t


cdef inline void pack_bytes(const Number* numbers, size_t size, int width, uint8_t* out) noexcept nogil:
    """Fill `size` bytes. Each width has its own loop, which the compiler turns into SIMD."""
    cdef size_t i
    if width == 2:
        for i in range(size):
            out[i] = <uint8_t>(
                numbers[4 * i] | numbers[4 * i + 1] << 2 | numbers[4 * i + 2] << 4 | numbers[4 * i + 3] << 6
            )
    elif width == 4:
        for i in range(size):
            out[i] = <uint8_t>(numbers[2 * i] | numbers[2 * i + 1] << 4)
    else:
        for i in range(size):
            out[i] = <uint8_t>numbers[i]


cdef void pack_all(const Number* numbers, size_t count, int width, uint8_t* out) noexcept nogil:
    cdef size_t groups = count // 8, i
    cdef Number[8] rest
    pack_bytes(numbers, groups * width, width, out)
    for i in range(8):
        rest[i] = numbers[8 * groups + i] if 8 * groups + i < count else 0
    pack_bytes(&rest[0], width, width, out + groups * width)


def pack(numbers, int width):
    """Return numbers in 2, 4 or 8 bits each, with zeros after them up to a multiple of eight."""
    cdef size_t count = len(numbers), size = min(numbers.itemsize, 4)
    packed = np.empty((count // 8 + 1) * width, np.uint8)
    cdef const void* data = readable(numbers, count, size)
    cdef uint8_t* out = <uint8_t*>writable(packed, len(packed), 1)
    with nogil:
        if size == 1:
            pack_all(<const int8_t*>data, count, width, out)
        elif size == 2:
            pack_all(<const int16_t*>data, count, width, out)
        else:
            pack_all(<const int32_t*>data, count, width, out)
    return packed[:(count + 7) // 8 * width]


cdef inline uint8_t* put_repeat(uint8_t* out, size_t count, uint8_t value) noexcept nogil:
    if count == 0:
        return out
    count *= 2
    while count > 127:
        out[0] = <uint8_t>(count | 128)
        out += 1
        count >>= 7
    out[0], out[1] = <uint8_t>count, value
    return out + 2


def list_levels(starts, size_t lines, bint pairs):
    """Describe records that each list so many lines, whose items start at `starts` and may be pairs.

    Return the repetition level of each entry, and the definition levels, run-length encoded.
    An empty line is an entry too.
    """
    cdef const int32_t* start = <const int32_t*>readable(starts, len(starts), 4)
    cdef size_t total = len(starts) - 1, items = <size_t>start[total] << pairs
    repetitions, definitions = np.full(items + total, 2, np.int8), np.empty(8 * total + 8, np.uint8)
    cdef int8_t* levels = <int8_t*>writable(repetitions, len(repetitions), 1)
    cdef uint8_t* first_out = <uint8_t*>writable(definitions, len(definitions), 1)
    cdef uint8_t* out = first_out
    cdef size_t record, line, at, first, empty = 0, defined = 0, waiting = 0
    with nogil:
        for record in range(total // lines):
            first = (<size_t>start[record * lines] << pairs) + empty
            for line in range(record * lines, (record + 1) * lines):
                at = (<size_t>start[line] << pairs) + empty
                levels[at] = 1
                if start[line] == start[line + 1]:
                    if at > defined:
                        out = put_repeat(put_repeat(out, waiting, 1), at - defined, 2 + pairs)
                        waiting = 0
                    empty, waiting, defined = empty + 1, waiting + 1, at + 1
                elif pairs:
                    for at in range(at + 1, 2 * <size_t>start[line + 1] + empty, 2):
                        levels[at] = 3
            levels[first] = 0
        out = put_repeat(put_repeat(out, waiting, 1), items + empty - defined, 2 + pairs)
    return repetitions[:items + empty], definitions[:out - first_out]


def numbered(bytes head, numbers):
    """Return `head` and each number as a string, each after its length in four bytes."""
    cdef Py_ssize_t size = len(head), count = len(numbers), i
    text = np.empty(count * (size + 24) + 1, np.uint8)
    cdef const int64_t* number = <const int64_t*>readable(numbers, count, 8)
    cdef const char* lead = head
    cdef char* start = <char*>writable(text, len(text), 1)
    cdef char* out = start
    cdef char* end
    cdef uint32_t length
    with nogil:
        for i in range(count):
            memcpy(out + 4, lead, size)
            end = put_number(out + 4 + size, number[i])
            length = <uint32_t>(end - out - 4)
            memcpy(out, &length, 4)
            out = end
    return text[:out - start].data
