"""The columns of some rows as JSON Lines, for the parser of records, without the GIL."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from fastgrid.formats.records._digits cimport put_number
from fastgrid.native.buffers cimport readable, writable

import numpy as np

cdef enum:
    MOST_DEPTH = 3


cdef struct Column:
    const char* lead
    Py_ssize_t lead_size, depth
    const uint8_t* present
    const int64_t* offsets[MOST_DEPTH]  # for each level of lists, where each list's items start
    const int64_t* numbers  # the values, or which text each is
    const int64_t* starts  # of the texts, or NULL
    const uint8_t* texts
    bint quoted  # whether the texts are strings, rather than JSON


cdef char* put_string(char* out, const uint8_t* text, Py_ssize_t size) noexcept nogil:
    cdef const char* digits = b"0123456789abcdef"
    cdef Py_ssize_t i
    out[0] = b'"'
    for i in range(size):
        if text[i] < 32 or text[i] == b'"' or text[i] == b"\\":
            memcpy(out + 1, b"\\u00", 4)
            out[5], out[6] = digits[text[i] >> 4], digits[text[i] & 15]
            out += 6
        else:
            out[1] = text[i]
            out += 1
    out[1] = b'"'
    return out + 2


cdef inline char* put_leaf(char* out, const Column* column, int64_t at) noexcept nogil:
    cdef int64_t number = column.numbers[at], size
    if column.starts == NULL:
        if 0 <= number < 10:
            out[0] = <char>(48 + number)
            return out + 1
        return put_number(out, number)
    size = column.starts[number + 1] - column.starts[number]
    if column.quoted:
        return put_string(out, column.texts + column.starts[number], size)
    memcpy(out, column.texts + column.starts[number], size)
    return out + size


cdef char* put_list(char* out, const Column* column, int level, int64_t at) noexcept nogil:
    cdef int64_t item, first = column.offsets[level][at], end = column.offsets[level][at + 1]
    cdef bint of_lists = level + 1 < column.depth
    out[0] = b"["
    for item in range(first, end):
        out = put_list(out + 1, column, level + 1, item) if of_lists else put_leaf(out + 1, column, item)
        out[0] = b","
    out += first == end
    out[0] = b"]"
    return out + 1


def json_lines(Py_ssize_t count, list columns not None):
    """Return a line for each of so many rows. `columns.Flat` describes a column."""
    cdef Py_ssize_t room = 3 * count, used = len(columns), row, f, level
    cdef bytes lead
    fields = np.zeros(used * sizeof(Column), np.uint8)
    cdef Column* table = <Column*>writable(fields, len(fields), 1)
    cdef Column* column
    for f, (lead, present, offsets, numbers, starts, texts, quoted) in enumerate(columns):
        column = table + f
        column.lead, column.lead_size, column.depth, column.quoted = lead, len(lead), len(offsets), quoted
        if column.depth > MOST_DEPTH:
            raise ValueError("the lists are nested too deeply")
        column.present = <const uint8_t*>readable(present, count, 1)
        column.numbers = <const int64_t*>readable(numbers, len(numbers), 8)
        for level, each in enumerate(offsets):
            column.offsets[level] = <const int64_t*>readable(each, len(each), 8)
            room += 3 * len(each)
        room += count * (len(lead) + 1)
        if starts is None:
            room += len(numbers) * (2 + len(str(max(numbers.max(initial=0), -numbers.min(initial=0)))))
        else:
            column.starts = <const int64_t*>readable(starts, len(starts), 8)
            column.texts = <const uint8_t*>readable(texts, len(texts), 1)
            room += 3 * len(numbers) + (6 if quoted else 1) * int(np.diff(starts)[numbers].sum())
    text = np.empty(room, np.uint8)
    cdef char* start = <char*>writable(text, room, 1)
    cdef char* out = start
    cdef char* opening
    with nogil:
        for row in range(count):
            opening = out
            for f in range(used):
                column = table + f
                if column.present[row]:
                    memcpy(out, column.lead, column.lead_size)
                    out += column.lead_size
                    out = put_list(out, column, 0, row) if column.depth else put_leaf(out, column, row)
            out += out == opening
            opening[0], out[0], out[1] = b"{", b"}", b"\n"
            out += 2
            assert out - start <= room
    return start[:out - start]
