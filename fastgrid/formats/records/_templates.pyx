"""A line of JSON for each record of a block, from templates, without the GIL.

A template is text with slots. A slot is three bytes: a 0, which JSON never holds, then a `Slot`, and
then a letter from `a` for its argument.
"""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastgrid.formats.records._digits cimport put_number
from fastgrid.formats.records._index cimport COLOUR_SHIFT, GAP_BIT, Entry
from fastgrid.native.buffers cimport readable, writable

import numpy as np

cpdef enum Slot:
    NOTHING = 1
    ID  # the id's member and a comma, if there is one
    META  # every other member of the metadata, each after a comma
    NUMBER  # from the column that the argument names
    HUNDREDTHS  # likewise, written as a float
    GRID  # from the grids that the argument names
    RUNS  # a nonogram's clues: the rows for argument 0, and the columns for 1
    ALL_DONE  # "done" for each of those lines
    ALL_TRUE  # true for each of their runs
    NUMBERS  # a Nurikabe's clues
    ISLANDS  # its islands as a member after a comma, all done, if it has any

cdef enum:
    MOST_SOURCES = 8


cdef struct Step:
    # Some text, and then a slot.
    const char* text
    int64_t size, slot, argument, last


cdef struct Sources:
    const char* meta
    const void* clues
    bint in_colour
    const char* chars  # for each value from -1 up
    const int64_t* columns[MOST_SOURCES]
    const int8_t* cells[MOST_SOURCES]
    const int64_t* starts[MOST_SOURCES]


cdef inline char* put(char* out, const char* text, Py_ssize_t size) noexcept nogil:
    memcpy(out, text, size)
    return out + size


cdef inline char* put_item(char* out, int64_t number) noexcept nogil:
    """A number and a comma. The usual ones take no branch on their size."""
    cdef int two = number > 9
    if not 0 <= number < 100:
        return put(put_number(out, number), b",", 1)
    out[0] = <char>(48 + number // 10)
    out[two], out[two + 1] = <char>(48 + number % 10), b","
    return out + two + 2


cdef inline char* close(char* out) noexcept nogil:
    """Close a list whose items each end in a comma, and put a comma after it."""
    return put(out - ((out - 1)[0] == b","), b"],", 2)


cdef inline int64_t clue_at(const Sources* sources, int64_t at) noexcept nogil:
    return (<const int64_t*>sources.clues)[at] if sources.in_colour else (<const int32_t*>sources.clues)[at]


cdef char* put_lines(char* out, const Sources* sources, const Entry* entry, const Step* step) noexcept nogil:
    cdef int64_t first = entry.clues + 2 + entry.height * step.argument, line, at, start, end, run
    cdef const int32_t* plain = <const int32_t*>sources.clues + entry.clues
    cdef int64_t slot = step.slot
    out = put(out, b"[", 1)
    for line in range(first, first + (entry.width if step.argument else entry.height)):
        if slot == ALL_DONE:
            out = put(out, b'"done",', 7)
            continue
        start, end, out = clue_at(sources, line), clue_at(sources, line + 1), put(out, b"[", 1)
        if slot == ALL_TRUE and end - start <= 8:  # with no loop, whose end would be mispredicted
            memcpy(out, b"true,true,true,true,true,true,true,true,", 40)
            out += 5 * (end - start)
        elif slot == ALL_TRUE:
            for _ in range(start, end):
                out = put(out, b"true,", 5)
        elif sources.in_colour:
            for at in range(start, end):
                run = clue_at(sources, entry.clues + at)
                out = put_item(put(out, b"[", 1), run & ((1 << GAP_BIT) - 1))
                out = close(put_item(out, (run >> COLOUR_SHIFT) + 1))
        else:
            for at in range(start, end):
                out = put_item(out, plain[at])
        out = close(out)
    return close(out) - 1


cdef char* put_grid(char* out, const int8_t* cells, const Entry* entry, const char* chars) noexcept nogil:
    cdef int64_t column, width = entry.width
    out = put(out, b"[", 1)
    for _ in range(entry.height):
        out[0] = b'"'
        for column in range(width):
            out[column + 1] = chars[cells[column] + 1]
        out, cells = put(out + width + 1, b'",', 2), cells + width
    return close(out) - 1


cdef char* put_plain_grid(char* out, const int8_t* cells, const Entry* entry) noexcept nogil:
    """Eight cells at a time, each in a byte of a word. A row's last eight overlap those before."""
    cdef int64_t column, at, width = entry.width
    cdef uint64_t word, ones = 0x0101010101010101ULL
    out = put(out, b"[", 1)
    for _ in range(entry.height):
        out[0] = b'"'
        for column in range(0, width, 8):
            at = min(column, width - 8)
            memcpy(&word, cells + at, 8)
            word = 46 * ones - 11 * (word & ones) + 28 * (word >> 7 & ones)  # ".", "#" and "?"
            memcpy(out + 1 + at, &word, 8)
        out, cells = put(out + width + 1, b'",', 2), cells + width
    return close(out) - 1


cdef char* put_numbers(char* out, const int32_t* numbers, const Entry* entry) noexcept nogil:
    cdef int64_t row, column
    out = put(out, b"[", 1)
    for row in range(entry.height):
        out = put(out, b"[", 1)
        for column in range(entry.width):
            out = put_item(out, numbers[row * entry.width + column])
        out = close(out)
    return close(out) - 1


cdef char* put_islands(char* start, const int32_t* numbers, const Entry* entry) noexcept nogil:
    cdef char* out = put(start, b',"islands":[', 12)
    cdef int64_t cell
    for cell in range(entry.height * entry.width):
        if numbers[cell]:
            out = put_item(put(out, b'{"cell":[', 9), cell // entry.width)
            out = put(close(put_item(out, cell % entry.width)), b'"progress":"done"},', 19)
    return start if out == start + 12 else close(out) - 1


cdef char* put_slot(
    char* out, const Sources* sources, const Entry* entry, Py_ssize_t index, const Step* step
) noexcept nogil:
    cdef int64_t number, which = step.argument
    if step.slot == ID and entry.id < entry.id_end:
        return put(put(out, sources.meta + entry.id + 1, entry.id_end - entry.id - 1), b",", 1)
    if step.slot == META:
        out = put(out, sources.meta + entry.meta, entry.id - entry.meta)
        return put(out, sources.meta + entry.id_end, entry.meta_end - entry.id_end)
    if step.slot == NUMBER:
        return put_item(out, sources.columns[which][index]) - 1
    if step.slot == HUNDREDTHS:
        number = sources.columns[which][index]
        out = put(put_number(out, number // 100), b".", 1)
        out[0], out[1] = <char>(48 + number // 10 % 10), <char>(48 + number % 10)
        return out + 1 + (number % 10 != 0)
    if step.slot == GRID and entry.width >= 8 and not sources.in_colour:
        return put_plain_grid(out, sources.cells[which] + sources.starts[which][index], entry)
    if step.slot == GRID:
        return put_grid(out, sources.cells[which] + sources.starts[which][index], entry, sources.chars)
    if RUNS <= step.slot <= ALL_TRUE:
        return put_lines(out, sources, entry, step)
    if step.slot == NUMBERS:
        return put_numbers(out, <const int32_t*>sources.clues + entry.clues, entry)
    if step.slot == ISLANDS:
        return put_islands(out, <const int32_t*>sources.clues + entry.clues, entry)
    return out


cdef int64_t room_for(const Sources* sources, const Entry* entry, const Step* step) noexcept nogil:
    cdef int64_t room = 0, lines, first, runs
    while True:
        room += step.size + 48
        if step.slot == ID or step.slot == META:
            room += entry.meta_end - entry.meta
        elif step.slot == GRID:
            room += entry.height * (entry.width + 3)
        elif RUNS <= step.slot <= ALL_TRUE:
            first = entry.clues + 2 + entry.height * step.argument
            lines = entry.width if step.argument else entry.height
            runs = 0 if step.slot == ALL_DONE else clue_at(sources, first + lines) - clue_at(sources, first)
            room += 7 * lines + (13 if sources.in_colour else 8) * runs
        elif step.slot >= NUMBERS:
            room += entry.height * (entry.width * (11 if step.slot == NUMBERS else 38) + 3)
        if step.last:
            return room
        step += 1


def fill(list templates not None, choices, entries, clues, meta, bytes chars not None, columns, grids):
    """Return the lines of a block's records, and where each ends.

    Record i takes the template `choices[i]`, or has no line if that is negative. Each of `columns` has an
    int64 for each record, and each of `grids` is a pair: cells, and where each record's start.
    """
    cdef Py_ssize_t count = len(choices), i, used = 0, room = 0
    cdef const int64_t* choice = <const int64_t*>readable(choices, count, 8)
    cdef const Entry* entry = <const Entry*>readable(entries, count, sizeof(Entry))
    cdef Sources sources
    cdef bytes all_chars = b"?" + chars, template
    if max(len(columns), len(grids)) > MOST_SOURCES:
        raise ValueError("too many columns or grids")
    sources.meta, sources.chars = <const char*>readable(meta, len(meta), 1), all_chars
    sources.clues, sources.in_colour = readable(clues, len(clues), clues.itemsize), clues.itemsize == 8
    for i, column in enumerate(columns):
        sources.columns[i] = <const int64_t*>readable(column, count, 8)
    for i, (cells, starts) in enumerate(grids):
        sources.cells[i] = <const int8_t*>readable(cells, len(cells), 1)
        sources.starts[i] = <const int64_t*>readable(starts, count, 8)

    program = np.empty(sum([1 + template.count(0) for template in templates]) * sizeof(Step), np.uint8)
    firsts, ends = np.empty(len(templates), np.int64), np.empty(count, np.int64)
    cdef Step* steps = <Step*>writable(program, len(program), 1)
    cdef int64_t* first = <int64_t*>writable(firsts, len(templates), 8)
    cdef int64_t* end = <int64_t*>writable(ends, count, 8)
    cdef const char* p
    for i, template in enumerate(templates):
        first[i], p = used, template
        while True:  # a bytes object ends in a 0 too
            steps[used] = Step(p, len(p), NOTHING, 0, True)
            p, used = p + len(p), used + 1
            if p == <const char*>template + len(template):
                break
            steps[used - 1].slot, steps[used - 1].argument, steps[used - 1].last = p[1], p[2] - 97, False
            p += 3

    with nogil:
        for i in range(count):
            if choice[i] >= 0:
                room += room_for(&sources, entry + i, steps + first[choice[i]])
    text = np.empty(room, np.uint8)
    cdef char* start = <char*><uint8_t*>writable(text, room, 1)
    cdef char* out = start
    cdef const Step* step
    with nogil:
        for i in range(count):
            if choice[i] >= 0:
                step = steps + first[choice[i]]
                while not step.last:
                    out = put_slot(put(out, step.text, step.size), &sources, entry + i, i, step)
                    step += 1
                out = put(out, step.text, step.size)
                assert out - start <= room
            end[i] = out - start
    return text[:out - start].data, ends
