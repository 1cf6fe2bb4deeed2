"""JSON Lines for a whole stack of puzzles, with no Python object for each."""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t
from libc.string cimport memcpy

from fastgrid.formats.records._digits cimport put_number
from fastgrid.native.buffers cimport readable, writable

import numpy as np

from fastgrid.formats.records._runs import list_runs

cdef enum:
    MAX_SIDE = 1024

# For each run length, its digits and a comma, and how many characters that makes.
cdef char RUN_TEXT[MAX_SIDE + 1][8]
cdef char RUN_SIZE[MAX_SIDE + 1]


cdef void fill_tables():
    cdef bytes text
    for run in range(1, MAX_SIDE + 1):
        text = b"%d," % run
        RUN_SIZE[run] = len(text)
        memcpy(RUN_TEXT[run], PyBytes_AS_STRING(text), len(text))


fill_tables()


cdef inline char* put_run(char* out, Py_ssize_t number) noexcept nogil:
    memcpy(out, RUN_TEXT[number], 8)
    return out + RUN_SIZE[number]


cdef inline char* close_list(char* out) noexcept nogil:
    """Close a list whose items each end in a comma, and put a comma after it."""
    out -= (out - 1)[0] == b","
    out[0], out[1] = b"]", b","
    return out + 2


cdef char* put_runs(
    char* out, const int32_t* starts, Py_ssize_t lines, const int16_t* lengths, const int8_t* colours
) noexcept nogil:
    cdef Py_ssize_t line, at
    for line in range(lines):
        out[0] = b"["
        out += 1
        for at in range(starts[line], starts[line + 1]):
            if colours == NULL:
                out = put_run(out, lengths[at])
            else:
                out[0] = b"["
                out = close_list(put_run(put_run(out + 1, lengths[at]), colours[at]))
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
    const void* grids  # or the starts of their lines' runs
    const int16_t* lengths
    const int8_t* colours


def encode(bytes head, indices, list fields, list tails, bytes chars):
    """Return a record for each index: `head`, the index, each field's lead and its list, then a tail.

    There is one tail for all, or one for each. A field is (lead, layout, grids), with C-ordered grids of
    shape (count, height, width). `chars` has the character of each value; with more than two, a run is
    written with its colour.
    """
    cdef const char* char_table = chars
    cdef bint plain = len(chars) == 2
    cdef Field[8] table
    cdef Py_ssize_t count = len(indices), used = len(fields), at, f, lines
    cdef Py_ssize_t height = fields[0][2].shape[1], width = fields[0][2].shape[2], area = height * width
    cdef const int64_t* index = <const int64_t*>readable(indices, count, 8)
    cdef Py_ssize_t head_size = len(head), tail_size, room
    if count == 0:
        return memoryview(b"")
    if len(tails) not in (1, count):
        raise ValueError("the tails do not match the records")
    tail_sizes = np.fromiter(map(len, tails), np.int64, len(tails))
    room = head_size + tail_sizes.max() + 48
    if used > 8 or max(height, width) > MAX_SIDE:
        raise ValueError("too many fields, or too large a grid")
    runs = []  # keeps the arrays alive
    for f, (lead, layout, grids) in enumerate(fields):
        if grids.shape != (count, height, width):
            raise ValueError("the fields differ in shape")
        table[f] = Field(PyBytes_AS_STRING(lead), len(lead), LAYOUTS[layout], NULL, NULL, NULL)
        if table[f].layout == NUMBERS:
            table[f].grids = readable(grids, count * area, 4)
        elif table[f].layout != CELLS:
            runs.append(list_runs(grids, table[f].layout == COLUMN_RUNS, not plain))
            first_runs, lengths, colours = runs[len(runs) - 1]
            table[f].grids = readable(first_runs, len(first_runs), 4)
            table[f].lengths = <const int16_t*>readable(lengths, len(lengths), 2)
            if not plain:
                table[f].colours = <const int8_t*>readable(colours, len(colours), 1)
        else:
            table[f].grids = readable(grids, count * area, 1)
        room += len(lead) + 4 + 4 * (height + width)
        room += area * (12 if layout == "numbers" else 1 if plain else 7)
    text = np.empty(count * room, np.uint8)
    cdef char* start = <char*>writable(text, len(text), 1)
    cdef char* out = start
    cdef const char* head_text = head
    cdef bytes joined = b"".join(tails)
    cdef const char* tail_text = joined
    cdef const int64_t* sizes = <const int64_t*>readable(tail_sizes, len(tails), 8)
    cdef bint each = len(tails) > 1
    cdef const int32_t* starts
    with nogil:
        for at in range(count):
            memcpy(out, head_text, head_size)
            out = put_number(out + head_size, index[at])
            for f in range(used):
                memcpy(out, table[f].lead, table[f].lead_size)
                out[table[f].lead_size] = b"["
                out += table[f].lead_size + 1
                if table[f].layout <= COLUMN_RUNS:
                    lines = height if table[f].layout == ROW_RUNS else width
                    starts = <const int32_t*>table[f].grids + at * lines
                    out = put_runs(out, starts, lines, table[f].lengths, table[f].colours)
                elif table[f].layout == NUMBERS:
                    out = put_numbers(out, <const int32_t*>table[f].grids + at * area, height, width)
                else:
                    out = put_cells(out, <const int8_t*>table[f].grids + at * area, height, width, char_table)
                (out - 1)[0] = b"]"
            tail_size = sizes[at * each]
            memcpy(out, tail_text, tail_size)
            out += tail_size
            tail_text += tail_size * each
            assert out - start + 24 <= (at + 1) * room
    return memoryview(text)[:out - start]
