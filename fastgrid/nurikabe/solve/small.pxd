# A shortcut for small boards: the rules and what-ifs on whole planes, with no list of cells to follow.

from libc.stdint cimport int8_t, int32_t, int64_t

cdef enum Ending:
    SOLVED  # uniquely
    STUCK
    BROKEN  # there is no solution
    TOO_LARGE


cdef struct Effort:
    int64_t probes, work


# `grid` holds the givens, as 1, 0 and -1. It gains the cells proved: if the ending is BROKEN, those from
# which the rules lead to the contradiction.
cdef Ending solve_small(
    const int32_t* numbers, int8_t* grid, int width, int height, Effort* effort
) noexcept nogil
