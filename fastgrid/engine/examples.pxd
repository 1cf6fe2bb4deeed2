# The steps of an explanation as grids, for a model to learn from.

from libc.stdint cimport int8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memchr, memcpy, memset

from fastgrid.engine.names cimport AMBIGUOUS, NO_SOLUTION
from fastgrid.engine.positions cimport Position, close_position, open_position, report_search, test_cell
from fastgrid.engine.report cimport CELL, END, Item, Report, after, cell_in, value_in
from fastgrid.engine.solving cimport Call
from fastgrid.native.job cimport OUT_OF_MEMORY, fail, spend


cdef struct Examples:
    # The caller zeroes it, and frees it afterwards.
    int count, room
    int* techniques  # the name of each step's
    int8_t* grids  # three for each step: the state before it, its own cells, and those that are deducible


cdef inline void free_examples(Examples* examples) noexcept nogil:
    free(examples.techniques)
    free(examples.grids)


cdef inline int list_examples(Call* call, Report* report, Examples* out) noexcept nogil:
    # Add each step of `explain` that fixes a cell. Return 0 if the puzzle has no solution, and otherwise 1.
    cdef Position position
    cdef int at = 0, outcome = -1 if open_position(&position, call, report) < 0 else not position.clash
    if outcome > 0:
        memset(position.grid, -1, call.cells)  # to take the opening steps again, one at a time
    while outcome > 0 and at < report.size:
        outcome = -1 if begin_example(&position, out) == NULL else take_step(&position, at, out)
        at = after(report.items, at)
    if outcome > 0:
        position.tutor = call.puzzle.kind.open_tutor(&call.job, &call.puzzle)
        outcome = -1 if position.tutor == NULL else add_deductions(&position, out)
    close_position(&position)
    return fail(&call.job, OUT_OF_MEMORY) if outcome < 0 else outcome


cdef inline int add_deductions(Position* position, Examples* out) noexcept nogil:
    cdef Call* call = position.call
    cdef Report* report = position.report
    cdef int8_t* found
    while memchr(position.grid, -1, call.cells) != NULL:
        found, report.size = begin_example(position, out), 0
        if found == NULL or spend(&call.job, call.cells) < 0:
            return -1
        if call.puzzle.kind.survey(position.tutor, position.grid, found, report) < 0:
            return -1
        if report.size == 0 and survey_by_search(position, found) < 0 or report.lost:
            return -1
        if report.items[0].number in (AMBIGUOUS, NO_SOLUTION):
            return report.items[0].number == AMBIGUOUS
        take_step(position, 0, out)
    report.size = 0
    return call.puzzle.kind.check(&call.job, &call.puzzle, position.grid, report)


cdef inline int survey_by_search(Position* position, int8_t* found) noexcept nogil:
    # A search decides every cell on which the solutions agree.
    cdef int cell
    if report_search(position) < 0:
        return -1
    for cell in range(position.call.cells if position.searched else 0):
        if position.grid[cell] < 0:
            if test_cell(position, cell) < 0:
                return -1
            found[cell] = -1 if position.loose[cell] else position.solutions[cell]
    return 0


cdef inline int8_t* begin_example(const Position* position, Examples* out) noexcept nogil:
    # Write the next example's state, and return its grid of deducible cells, which has no marks yet.
    cdef size_t cells = position.call.cells
    cdef int room = 2 * out.room + 64
    cdef void* grown
    if out.count == out.room:
        grown = realloc(out.techniques, room * sizeof(int))
        if grown != NULL:
            out.techniques = <int*>grown
            grown = realloc(out.grids, 3 * cells * room)
        if grown == NULL:
            return NULL
        out.grids, out.room = <int8_t*>grown, room
    cdef int8_t* state = out.grids + 3 * cells * out.count
    memcpy(state, position.grid, cells)
    memset(state + cells, -1, 2 * cells)
    return state + 2 * cells


cdef inline int take_step(Position* position, int step, Examples* out) noexcept nogil:
    # Finish the example with a step of the report, mark its cells in the position, and return 1.
    cdef const Item* items = position.report.items
    cdef size_t cells = position.call.cells
    cdef int8_t* own = out.grids + 3 * cells * out.count + cells
    cdef int cell, at = step + 1
    while items[at].tag != END:
        if items[at].tag == CELL:
            cell = cell_in(items[at].number)
            position.grid[cell] = own[cell] = own[cells + cell] = value_in(items[at].number)
        at = after(items, at)
    out.techniques[out.count] = items[step].number
    out.count += 1
    return 1
