# The cells on which all of a puzzle's solutions agree.

from libc.stdint cimport int8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from fastgrid.engine.solving cimport NONE, Call, conclude, keep_agreed, propagate, search, solution_at
from fastgrid.native.job cimport DEFECT, OUT_OF_MEMORY, fail, poll_now


cdef inline int find_forced(Call* call, int8_t* agreed) noexcept nogil:
    # Write those cells, with -1 elsewhere. Return 0 if there is no solution, and otherwise 1.
    if poll_now(&call.job) < 0 or search(call, call.puzzle.givens, 2) < 0:
        return -1
    if conclude(call, 2) == NONE:
        return 0
    if call.verdict.complete:
        memcpy(agreed, call.verdict.known, call.cells)
        return 1
    cdef int8_t* proved = <int8_t*>malloc(call.cells)
    if proved == NULL:
        return fail(&call.job, OUT_OF_MEMORY)
    memcpy(proved, call.verdict.known, call.cells)
    memcpy(agreed, solution_at(call, 0), call.cells)
    keep_agreed(agreed, solution_at(call, 1), call.cells)
    cdef int outcome = test_each_cell(call, proved, agreed)
    free(proved)
    return outcome


cdef inline int test_each_cell(Call* call, int8_t* proved, int8_t* agreed) noexcept nogil:
    # Each further solution clears the cells where it differs, so most cells need no search of their own.
    cdef int cell, value
    if propagate(call, proved) <= 0:  # this also brings in the givens
        return fail(&call.job, DEFECT)
    for cell in range(call.cells):
        if proved[cell] >= 0:
            continue
        for value in range(call.puzzle.values):
            if 0 <= agreed[cell] != value:
                proved[cell] = value
                if poll_now(&call.job) < 0 or search(call, proved, 1) < 0:
                    return -1
                if call.verdict.count:
                    keep_agreed(agreed, solution_at(call, 0), call.cells)
        proved[cell] = agreed[cell]
        if proved[cell] >= 0 and propagate(call, proved) <= 0:
            return fail(&call.job, DEFECT)
    return 1
