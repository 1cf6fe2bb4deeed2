"""The inner loops of Parquet's pages."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from fastgrid.native.buffers cimport readable, writable

import numpy as np

ctypedef fused Number:
    int8_t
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
    cdef size_t count = len(numbers), size = 1 if numbers.itemsize == 1 else 4
    packed = np.empty((count // 8 + 1) * width, np.uint8)
    cdef const void* data = readable(numbers, count, size)
    cdef uint8_t* out = <uint8_t*>writable(packed, len(packed), 1)
    with nogil:
        if size == 1:
            pack_all(<const int8_t*>data, count, width, out)
        else:
            pack_all(<const int32_t*>data, count, width, out)
    return packed[:(count + 7) // 8 * width]


cdef struct Runs:
    # Levels being run-length encoded. Those from `start` to `end` have one value, and are not yet written.
    uint8_t* out
    size_t start, end
    uint8_t value


cdef inline void put_run(Runs* runs) noexcept nogil:
    cdef size_t header = 2 * (runs.end - runs.start)
    if header == 0:
        return
    while header > 127:
        runs.out[0] = <uint8_t>(header | 128)
        runs.out, header = runs.out + 1, header >> 7
    runs.out[0], runs.out[1] = <uint8_t>header, runs.value
    runs.out, runs.start = runs.out + 2, runs.end


cdef inline void extend(Runs* runs, size_t end, uint8_t value) noexcept nogil:
    """Give this value to the levels from the last so far up to `end`."""
    if end > runs.end:
        if value != runs.value:
            put_run(runs)
        runs.end, runs.value = end, value


def list_levels(counts, starts, bint pairs, bint optional):
    """Describe records that each list so many lines, whose items start at `starts` and may be pairs.

    Return the repetition level of each entry, and the definition levels, run-length encoded. An item is an
    entry, or two if it is a pair. So is an empty line, and a record with no lines, which is null.
    """
    cdef size_t records = len(counts), total = len(starts) - 1
    cdef const int64_t* lines = <const int64_t*>readable(counts, records, 8)
    cdef const int32_t* start = <const int32_t*>readable(starts, counts.sum() + 1, 4)
    cdef size_t items = <size_t>start[total] << pairs
    repetitions = np.full(items + total + records, 2, np.int8)
    definitions = np.empty(12 * (total + records + 1), np.uint8)
    cdef int8_t* levels = <int8_t*>writable(repetitions, len(repetitions), 1)
    cdef Runs runs = Runs(<uint8_t*>writable(definitions, len(definitions), 1), 0, 0, 0)
    cdef uint8_t* first_out = runs.out
    cdef uint8_t item_level = optional + 2 + pairs
    cdef size_t record, line, at, first, spare = 0  # the entries so far that are no items
    with nogil:
        for record in range(records):
            first = (<size_t>start[0] << pairs) + spare
            for line in range(<size_t>lines[record]):
                at = (<size_t>start[line] << pairs) + spare
                levels[at] = 1
                if start[line] == start[line + 1]:
                    extend(&runs, at, item_level)
                    extend(&runs, at + 1, optional + 1)
                    spare += 1
                elif pairs:
                    for at in range(at + 1, 2 * <size_t>start[line + 1] + spare, 2):
                        levels[at] = 3
            if lines[record] == 0:
                extend(&runs, first, item_level)
                extend(&runs, first + 1, 0)
                spare += 1
            levels[first], start = 0, start + lines[record]
        extend(&runs, items + spare, item_level)
        put_run(&runs)
    return repetitions[:items + spare], definitions[:runs.out - first_out]


def with_lengths(data, spans, Py_ssize_t trim):
    """Return some spans of bytes, less `trim` at either end, each after its length in four bytes."""
    cdef Py_ssize_t count = len(spans), size = 0, i
    cdef const int64_t* span = <const int64_t*>readable(spans, 2 * count, 8)
    cdef const char* source = <const char*>readable(data, len(data), 1)
    for i in range(count):
        size += 4 + span[2 * i + 1] - span[2 * i] - 2 * trim
    joined = np.empty(size, np.uint8)
    cdef char* out = <char*>writable(joined, size, 1)
    cdef uint32_t length
    with nogil:
        for i in range(count):
            length = <uint32_t>(span[2 * i + 1] - span[2 * i] - 2 * trim)
            memcpy(out, &length, 4)
            memcpy(out + 4, source + span[2 * i] + trim, length)
            out += 4 + length
    return joined


def longest_row(levels, int width, size_t entries, size_t open_row):
    """Return the most entries that a row has in a page, and how many the last has so far.

    `levels` are the page's repetition levels, `width` bits each, in runs that are repeated or bit-packed.
    A row begins at each 0. `open_row` entries of the first lie in earlier pages.
    """
    cdef size_t size = len(levels), at = 0, longest = open_row, header, count, shift, i, bit, level
    cdef const uint8_t* data = <const uint8_t*>readable(levels, size, 1)
    while entries and at < size:
        header = shift = 0
        while at < size and shift < 35:
            header, at, shift = header | <size_t>(data[at] & 127) << shift, at + 1, shift + 7
            if data[at - 1] < 128:
                break
        if header & 1:
            count = min(8 * (header >> 1), entries, 8 * (size - at) // width)
            for i in range(count):
                level = 0
                for bit in range(i * width, (i + 1) * width):
                    level |= data[at + bit // 8] >> bit % 8 & 1
                open_row = open_row * level + 1
                longest = max(longest, open_row)
            at += (header >> 1) * width
        else:
            count = min(header >> 1, entries)
            open_row = open_row + count if count == 0 or (at < size and data[at]) else 1
            longest, at = max(longest, open_row), at + 1
        entries -= count
    return longest, open_row
