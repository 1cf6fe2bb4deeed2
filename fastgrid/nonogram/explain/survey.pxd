# The next step, with every cell that its level decides. `survey_kernels.py` finds those.

from libc.stdint cimport int8_t, int32_t, int64_t

from fastgrid.engine.names cimport WHAT_IF
from fastgrid.engine.report cimport CELL, STEP, Report, cell_in, end, put, value_in
from fastgrid.nonogram.explain.proofs cimport LONG_WHAT_IF, SHORT_WHAT_IF, find_mark, record_steps
from fastgrid.nonogram.explain.tutor cimport Tutor, ask
from fastgrid.nonogram.explain.wording cimport Record, mark_in
from fastgrid.nonogram.names cimport CROSSING, ELIMINATION, EMPTY_LINE
from fastgrid.nonogram.running cimport FIX, SURVEY_CLOSELY, address


cdef inline int survey(void* opened, const int8_t* grid, int8_t* found, Report* out) noexcept nogil:
    cdef Tutor* tutor = <Tutor*>opened
    cdef const Record* record = <const Record*>tutor.records
    cdef int size = record_steps(tutor, grid, False, True)
    if size <= 0:
        return -1 if size else survey_proofs(tutor, found, out)
    if record.technique < 0:  # a contradiction, which is left to the solver
        return 0
    if EMPTY_LINE + record.technique <= CROSSING:
        copy_new(tutor.easy, grid, found, tutor.puzzle.height * tutor.puzzle.width)
    elif survey_closely(tutor, 0, found) < 0:
        return -1
    return take_record(tutor, record, out)


cdef inline int take_record(Tutor* tutor, const Record* record, Report* out) noexcept nogil:
    # Report its name and cells. Marking them here takes one call, where catching up takes one for each row.
    cdef const int32_t* codes = <const int32_t*>(record + 1)
    cdef int k, mark
    cdef int64_t work
    put(out, STEP, EMPTY_LINE + record.technique)
    for k in range(record.made):
        mark = mark_in(&tutor.puzzle, codes[k])
        put(out, CELL, mark)
        tutor.grid[cell_in(mark)] = value_in(mark)
    end(out)
    return ask(tutor, FIX, [False, address(codes), record.made], 3, &work)


cdef inline void copy_new(const int8_t* marks, const int8_t* grid, int8_t* found, int cells) noexcept nogil:
    cdef int cell
    for cell in range(cells):
        found[cell] = marks[cell] | -(grid[cell] >= 0)


cdef inline int survey_proofs(Tutor* tutor, int8_t* found, Report* out) noexcept nogil:
    # The step is of the first stage that decides any cell.
    cdef int stage, cell, mark = find_mark(tutor)
    cdef int[3] stages = [0, SHORT_WHAT_IF, LONG_WHAT_IF]
    if mark < 0:
        return -1 if tutor.job.failure else 0
    for stage in stages:
        if survey_closely(tutor, stage, found) < 0:
            return -1
        for cell in range(tutor.puzzle.height * tutor.puzzle.width):
            if found[cell] >= 0:
                put(out, STEP, <int>WHAT_IF if stage else <int>ELIMINATION)
                put(out, CELL, mark)
                end(out)
                return 0
    return 0


cdef inline int survey_closely(Tutor* tutor, int stage, int8_t* found) noexcept nogil:
    cdef int64_t[2] results = [0, -1]
    cdef int cells = tutor.puzzle.height * tutor.puzzle.width
    while ask(tutor, SURVEY_CLOSELY, [stage, results[1], address(found), cells], 4, results) == 0:
        if results[1] < 0:
            return 0
    return -1
