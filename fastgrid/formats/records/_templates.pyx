"""JSON for many records at once, without the GIL: the same slots are filled for each."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastgrid.formats.records._digits cimport put_number
from fastgrid.native.buffers cimport readable, writable

import numpy as np

cpdef enum Fill:
    NOTHING
    NUMBER  # an int64 for each record
    TEXT  # a span of bytes
    GRID  # a span of cells, as a list of strings
    # These take a span of `Lines`.
    LISTS  # as lists of numbers, or of pairs
    ALL_DONE  # "done" for each line
    ALL_TRUE  # true for each number
    ISLANDS  # each cell that has a number, as a finished island; absent if there is none

cdef enum:
    SHORT = 32  # text up to this size is copied at this size, which is quicker
    TABLED = 1025

# For each small number, its digits and a comma, with how many characters that makes in the last byte.
cdef char ITEMS[TABLED][8]


cdef void fill_items():
    cdef bytes item
    cdef int number
    for number in range(TABLED):
        item = b"%d," % number
        memcpy(ITEMS[number], <const char*>item, len(item))
        ITEMS[number][7] = len(item)


fill_items()


cdef struct Slot:
    Fill fill
    const char* before
    const char* after
    int64_t before_size, after_size
    const void* values
    const int64_t* spans
    const int32_t* starts
    bint pairs


cdef inline char* put(char* out, const char* text, Py_ssize_t size) noexcept nogil:
    memcpy(out, text, size)
    return out + size


cdef inline char* put_padded(char* out, const char* text, Py_ssize_t size) noexcept nogil:
    if size > SHORT:
        return put(out, text, size)
    memcpy(out, text, SHORT)
    return out + size


cdef inline char* put_item(char* out, int64_t number) noexcept nogil:
    """A number and a comma."""
    if <uint64_t>number >= TABLED:
        return put(put_number(out, number), b",", 1)
    memcpy(out, ITEMS[number], 8)
    return out + ITEMS[number][7]


cdef inline char* close(char* out) noexcept nogil:
    """Close a list whose items each end in a comma, and put a comma after it."""
    return put(out - ((out - 1)[0] == b","), b"],", 2)


cdef char* put_lines(char* out, const Slot* slot, int64_t first, int64_t last) noexcept nogil:
    cdef const int32_t* numbers = <const int32_t*>slot.values
    cdef const int32_t* starts = slot.starts
    cdef int64_t line, at, start, end
    cdef Fill fill = slot.fill
    cdef bint pairs = slot.pairs
    out = put(out, b"[", 1)
    for line in range(first, last):
        if fill == ALL_DONE:
            out = put(out, b'"done",', 7)
            continue
        start, end, out = starts[line], starts[line + 1], put(out, b"[", 1)
        if fill == ALL_TRUE:
            memcpy(out, b"true,true,true,true,true,true,true,true,", 40)  # most lines then need no loop
            for at in range(8, end - start):
                memcpy(out + 5 * at, b"true,", 5)
            out += 5 * (end - start)
        elif pairs:
            for at in range(start, end):
                out = close(put_item(put_item(put(out, b"[", 1), numbers[2 * at]), numbers[2 * at + 1]))
        else:
            for at in range(start, end):
                out = put_item(out, numbers[at])
        out = close(out)
    return close(out) - 1


cdef char* put_islands(char* start, const int32_t* numbers, int64_t height, int64_t width) noexcept nogil:
    """Return NULL if there is none."""
    cdef char* out = put(start, b"[", 1)
    cdef int64_t cell
    for cell in range(height * width):
        if numbers[cell]:
            out = put_item(put(out, b'{"cell":[', 9), cell // width)
            out = put(close(put_item(out, cell % width)), b'"progress":"done"},', 19)
    return NULL if out == start + 1 else close(out) - 1


cdef char* put_grid(char* out, const int8_t* cells, const int64_t* shape, const char* chars) noexcept nogil:
    """`chars` has the character of each value from -1 up, or is NULL for `?`, `.` and `#`."""
    cdef int64_t column, at, width = shape[1]
    cdef uint64_t word, ones = 0x0101010101010101ULL
    cdef bint by_words = chars == NULL and width >= 8
    if chars == NULL:
        chars = b"?.#"
    out = put(out, b"[", 1)
    for _ in range(shape[0]):
        out[0] = b'"'
        if by_words:  # eight cells at a time; a row's last eight overlap those before
            for column in range(0, width, 8):
                at = min(column, width - 8)
                memcpy(&word, cells + at, 8)
                word = 46 * ones - 11 * (word & ones) + 28 * (word >> 7 & ones)
                memcpy(out + 1 + at, &word, 8)
        else:
            for column in range(width):
                out[column + 1] = chars[cells[column] + 1]
        out, cells = put(out + width + 1, b'",', 2), cells + width
    return close(out) - 1


cdef inline char* put_slot(
    char* start, const Slot* slot, Py_ssize_t record, const int64_t* shape, const char* chars
) noexcept nogil:
    cdef char* out = put_padded(start, slot.before, slot.before_size)
    cdef int64_t first, end
    if slot.fill == NOTHING:
        return out
    if slot.fill == NUMBER:
        return put_item(out, (<const int64_t*>slot.values)[record]) - 1
    first, end = slot.spans[2 * record], slot.spans[2 * record + 1]
    if first == end:
        return start
    if slot.fill == TEXT:
        out = put(out, <const char*>slot.values + first, end - first)
    elif slot.fill == GRID:
        out = put_grid(out, <const int8_t*>slot.values + first, shape, chars)
    elif slot.fill == ISLANDS:
        out = put_islands(out, <const int32_t*>slot.values + slot.starts[first], shape[0], shape[1])
    else:
        out = put_lines(out, slot, first, end)
    return start if out == NULL else put_padded(out, slot.after, slot.after_size)


def fill(list slots not None, shapes, bytes chars not None, chosen):
    """Return the text of the chosen records, and the span of each.

    `block_lines.Slot` describes a slot. `chars` has the character of each value of a cell.
    """
    cdef Py_ssize_t count = len(shapes), used = len(slots), i, s, room = 2 * SHORT, rows = shapes[:, 0].sum()
    cdef const int64_t* shape = <const int64_t*>readable(shapes, 2 * count, 8)
    cdef const uint8_t* wanted = <const uint8_t*>readable(chosen, count, 1)
    cdef bytes all_chars = b"?" + chars, text
    cdef const char* char_table = NULL
    if all_chars != b"?.#":
        char_table = all_chars
    table, texts = np.zeros(used * sizeof(Slot), np.uint8), []
    cdef Slot* first = <Slot*>writable(table, len(table), 1)
    cdef Slot* slot
    for s, (before, how, values, spans, starts, after) in enumerate(slots):
        slot, before, after = first + s, before.encode(errors="backslashreplace"), after.encode()
        text = before + after + bytes(SHORT)
        texts.append(text)  # which keeps it alive
        slot.fill, slot.before_size, slot.after_size = how, len(before), len(after)
        slot.before, slot.after = text, <const char*>text + slot.before_size
        room += count * (slot.before_size + slot.after_size + (24 if how == NUMBER else 3))
        if how == NUMBER:
            slot.values = readable(values, count, 8)
        elif how == TEXT or how == GRID:
            slot.values = readable(values, len(values), 1)
            slot.spans = <const int64_t*>readable(spans, 2 * count, 8)
            assert spans.min() >= 0 and spans.max() <= len(values)
            for i in range(count):
                room += slot.spans[2 * i + 1] - slot.spans[2 * i]
            room += 3 * rows * (how == GRID)
        elif how != NOTHING:
            slot.values, slot.pairs = readable(values, values.size, 4), values.ndim == 2
            slot.spans = <const int64_t*>readable(spans, 2 * count, 8)
            slot.starts = <const int32_t*>readable(starts, len(starts), 4)
            room += 7 * len(starts) + values.size * (38 if how == ISLANDS else 12)

    data, spans = np.empty(room, np.uint8), np.empty((count, 2), np.int64)
    cdef int64_t* span = <int64_t*>writable(spans, 2 * count, 8)
    cdef char* start = <char*>writable(data, room, 1)
    cdef char* out = start
    with nogil:
        for i in range(count):
            span[2 * i] = out - start
            for s in range(used * wanted[i]):
                out = put_slot(out, first + s, i, shape + 2 * i, char_table)
            span[2 * i + 1] = out - start
        assert out - start + 2 * SHORT <= room
    return data[:out - start], spans
