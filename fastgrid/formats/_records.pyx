"""JSON Lines for a whole stack of puzzles, with no Python object for each."""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t
from libc.string cimport memcpy

import numpy as np

cdef enum:
    MAX_SIDE = 1024

# For each run length, its digits and a comma, and how many characters that makes (none for 0).
cdef char RUN_TEXT[MAX_SIDE + 1][8]
cdef char RUN_SIZE[MAX_SIDE + 1]


cdef void fill_tables():
    cdef bytes text
    for run in range(1, MAX_SIDE + 1):
        text = b"%d," % run
        RUN_SIZE[run] = len(text)
        memcpy(RUN_TEXT[run], PyBytes_AS_STRING(text), len(text))


fill_tables()


cdef inline char* put_number(char* out, int64_t number) noexcept nogil:
    cdef char[20] digits
    cdef int count = 0
    if number < 0:
        out[0] = b"-"
        out += 1
        number = -number
    while count == 0 or number:
        digits[count] = <char>(48 + number % 10)
        number //= 10
        count += 1
    while count:
        count -= 1
        out[0] = digits[count]
        out += 1
    return out


cdef inline char* close_list(char* out) noexcept nogil:
    """Close a list whose items each end in a comma, and put a comma after it."""
    out -= out[-1] == b","
    out[0], out[1] = b"]", b","
    return out + 2


cdef char* put_runs(
    char* out, const int8_t* cells, Py_ssize_t lines, Py_ssize_t gap, Py_ssize_t size, Py_ssize_t step
) noexcept nogil:
    cdef Py_ssize_t line, i, run, filled, ended
    for line in range(lines):
        out[0] = b"["
        out += 1
        run = 0
        for i in range(size):  # branch-free: the text is always copied, and kept if a run has ended
            filled = cells[line * gap + i * step] & 1
            ended = run & (filled - 1)
            memcpy(out, RUN_TEXT[ended], 8)
            out += RUN_SIZE[ended]
            run = (run + 1) & -filled
        memcpy(out, RUN_TEXT[run], 8)
        out = close_list(out + RUN_SIZE[run])
    return out


cdef char* put_colour_runs(
    char* out, const int8_t* cells, Py_ssize_t lines, Py_ssize_t gap, Py_ssize_t size, Py_ssize_t step
) noexcept nogil:
    cdef Py_ssize_t line, i, run, colour, ends
    cdef char* end
    for line in range(lines):
        out[0] = b"["
        out += 1
        run = 0
        for i in range(size):  # as `put_runs`
            colour = cells[line * gap + i * step]
            ends = i + 1 == size or cells[line * gap + (i + 1) * step] != colour
            run += 1
            out[0] = b"["
            memcpy(out + 1, RUN_TEXT[run], 8)
            end = out + 1 + RUN_SIZE[run]
            memcpy(end, RUN_TEXT[colour], 8)
            end += RUN_SIZE[colour]
            end[-1], end[0] = b"]", b","
            out += (end + 1 - out) & -(ends & (colour > 0))
            run &= ends - 1
        out = close_list(out)
    return out


cdef char* put_numbers(char* out, const int32_t* numbers, Py_ssize_t height, Py_ssize_t width) noexcept nogil:
    cdef Py_ssize_t row, column
    for row in range(height):
        out[0] = b"["
        out += 1
        for column in range(width):
            out = put_number(out, numbers[row * width + column])
            out[0] = b","
            out += 1
        out = close_list(out)
    return out


cdef char* put_cells(
    char* out, const int8_t* cells, Py_ssize_t height, Py_ssize_t width, const char* chars
) noexcept nogil:
    cdef Py_ssize_t row, column
    for row in range(height):
        out[0] = b'"'
        for column in range(width):
            out[column + 1] = chars[cells[row * width + column]]
        out[width + 1], out[width + 2] = b'"', b","
        out += width + 3
    return out


cdef enum Layout:
    ROW_RUNS
    COLUMN_RUNS
    NUMBERS
    CELLS

LAYOUTS = {"row runs": ROW_RUNS, "column runs": COLUMN_RUNS, "numbers": NUMBERS, "cells": CELLS}


cdef struct Field:
    const char* lead
    Py_ssize_t lead_size
    Layout layout
    const void* grids


def encode(bytes head, const int64_t[::1] indices, list fields, bytes tail, bytes chars):
    """Return a record for each index: `head`, the index, each field's lead and its list, then `tail`.

    A field is (lead, layout, grids), with C-ordered grids of shape (count, height, width). `chars` has
    the character of each value; with more than two, a run is written with its colour.
    """
    cdef const char* char_table = chars
    cdef bint plain = len(chars) == 2
    cdef Field[8] table
    cdef Py_ssize_t count = indices.shape[0], used = len(fields), at, f
    cdef Py_ssize_t height = fields[0][2].shape[1], width = fields[0][2].shape[2], area = height * width
    cdef const int8_t[:, :, ::1] cells
    cdef const int32_t[:, :, ::1] numbers
    cdef Py_ssize_t head_size = len(head), tail_size = len(tail), room = head_size + tail_size + 48
    if count == 0:
        return memoryview(b"")
    if used > 8 or max(height, width) > MAX_SIDE:
        raise ValueError("too many fields, or too large a grid")
    for f, (lead, layout, grids) in enumerate(fields):
        if grids.shape != (count, height, width):
            raise ValueError("the fields differ in shape")
        table[f] = Field(PyBytes_AS_STRING(lead), len(lead), LAYOUTS[layout], NULL)
        if table[f].layout == NUMBERS:
            numbers = grids
            table[f].grids = &numbers[0, 0, 0]
        else:
            cells = grids
            table[f].grids = &cells[0, 0, 0]
        room += len(lead) + 4 + 4 * (height + width) + area * (12 if layout == "numbers" else 1 if plain else 7)
    text = np.empty(count * room, np.uint8)
    cdef unsigned char[::1] view = text
    cdef char* start = <char*>&view[0]
    cdef char* out = start
    cdef const char* head_text = head
    cdef const char* tail_text = tail
    cdef const int8_t* grid
    with nogil:
        for at in range(count):
            memcpy(out, head_text, head_size)
            out = put_number(out + head_size, indices[at])
            for f in range(used):
                memcpy(out, table[f].lead, table[f].lead_size)
                out[table[f].lead_size] = b"["
                out += table[f].lead_size + 1
                grid = <const int8_t*>table[f].grids + at * area
                if table[f].layout == ROW_RUNS:
                    out = (put_runs if plain else put_colour_runs)(out, grid, height, width, width, 1)
                elif table[f].layout == COLUMN_RUNS:
                    out = (put_runs if plain else put_colour_runs)(out, grid, width, 1, height, width)
                elif table[f].layout == NUMBERS:
                    out = put_numbers(out, <const int32_t*>table[f].grids + at * area, height, width)
                else:
                    out = put_cells(out, grid, height, width, char_table)
                out[-1] = b"]"
            memcpy(out, tail_text, tail_size)
            out += tail_size
            assert out - start + 24 <= (at + 1) * room
    return memoryview(text)[:out - start]


def list_runs(grids, bint by_column):
    """Return the runs of a stack of pictures' rows or columns, end to end.

    That is the index of each line's first run and then of the end, the lengths, and the colours.
    """
    cdef const int8_t[:, :, ::1] stack = grids
    cdef Py_ssize_t count = stack.shape[0], height = stack.shape[1], width = stack.shape[2]
    cdef Py_ssize_t lines = width if by_column else height, size = height if by_column else width
    cdef Py_ssize_t gap = 1 if by_column else width, step = width if by_column else 1
    cdef Py_ssize_t at, line, i, run, value, before, edge, found = 0
    if count * height * width >= 2**31:
        raise ValueError("too many cells")
    starts = np.zeros(count * lines + 1, np.int32)
    lengths, colours = np.empty(grids.size + 1, np.int16), np.empty(grids.size + 1, np.int8)
    cdef int32_t[::1] start_view = starts
    cdef int16_t[::1] length_view = lengths
    cdef int8_t[::1] colour_view = colours
    cdef int16_t* length = &length_view[0]
    cdef int8_t* colour = &colour_view[0]
    cdef const int8_t* cells
    with nogil:
        for at in range(count):
            for line in range(lines):
                cells, run, before = &stack[at, 0, 0] + line * gap, 0, 0
                for i in range(size):  # branch-free: a run is always written, and kept once it has ended
                    value = cells[i * step]
                    edge = value != before
                    found += edge & (before != 0)
                    run = (run & (edge - 1)) + 1
                    length[found], colour[found], before = <int16_t>run, <int8_t>value, value
                found += before != 0
                start_view[at * lines + line + 1] = <int32_t>found
    return starts, lengths[:found], colours[:found]
