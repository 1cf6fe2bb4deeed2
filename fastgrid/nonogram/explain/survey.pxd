# The next step, with every cell that its level decides. `survey_kernels.py` finds those.

from libc.stdint cimport int8_t, int64_t

from fastgrid.engine.names cimport CONTRADICTION, WHAT_IF
from fastgrid.engine.report cimport Report
from fastgrid.nonogram.explain.proofs cimport LONG_WHAT_IF, SHORT_WHAT_IF, next_steps
from fastgrid.nonogram.explain.tutor cimport Tutor, ask
from fastgrid.nonogram.names cimport CROSSING
from fastgrid.nonogram.running cimport SURVEY_CLOSELY, SURVEY_EASILY, address


cdef inline int survey(void* opened, const int8_t* grid, int8_t* found, Report* out) noexcept nogil:
    cdef Tutor* tutor = <Tutor*>opened
    cdef int cell, first = out.size, cells = tutor.puzzle.height * tutor.puzzle.width
    cdef int64_t work, lines = tutor.puzzle.height + tutor.puzzle.width
    if next_steps(opened, grid, False, out) < 0 or out.lost:
        return -1
    if out.size == first or out.items[first].number == CONTRADICTION:
        return 0
    if out.items[first].number != WHAT_IF:
        if out.items[first].number > CROSSING:
            return survey_closely(tutor, 0, found)
        return ask(tutor, SURVEY_EASILY, [address(tutor.ranks), lines, address(found), cells], 4, &work)
    if survey_closely(tutor, SHORT_WHAT_IF, found) < 0:
        return -1
    for cell in range(cells):
        if found[cell] >= 0:
            return 0
    return survey_closely(tutor, LONG_WHAT_IF, found)


cdef inline int survey_closely(Tutor* tutor, int stage, int8_t* found) noexcept nogil:
    cdef int64_t[2] results = [0, -1]
    cdef int cells = tutor.puzzle.height * tutor.puzzle.width
    while ask(tutor, SURVEY_CLOSELY, [stage, results[1], address(found), cells], 4, results) == 0:
        if results[1] < 0:
            return 0
    return -1
