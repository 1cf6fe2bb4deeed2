# What the parser notes of each record. `blocks.INDEX` is the same layout for NumPy.

from libc.stdint cimport int64_t

cdef enum:
    # A packed colour run, as in nonogram/model.py.
    GAP_BIT = 20
    COLOUR_SHIFT = 21


cdef struct Entry:
    int64_t line  # counted from 0 in the text
    int64_t start, end  # of the line in the text
    int64_t height, width
    int64_t clues  # the index of its first number among its block's
    int64_t solution, state  # where each starts among the cells, or -1
    # Its metadata runs from `meta` to `meta_end` in the copied text, as members that each follow a comma.
    # The id's is among them, and is empty if there is none.
    int64_t meta, id, id_end, meta_end
    int64_t exact  # whether that text is just what Python would write
