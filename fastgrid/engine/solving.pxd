# Solving and propagating, for any kind.

from libc.stdint cimport int8_t, int64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport Puzzle, Verdict
from fastgrid.engine.report cimport free_report
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail

cdef enum Status:
    # In the order of `core.result.Status`.
    UNIQUE
    MULTIPLE
    NONE
    ONE_FOUND
    UNKNOWN


cdef struct Call:
    # A job on one puzzle.
    Job job
    Puzzle puzzle
    int cells
    Verdict verdict  # of the latest search
    # The host's portfolio, which goes on from `verdict.stalled`. Without one, a search never stalls.
    int (*finish)(Call* call, const Puzzle* puzzle, int64_t limit) noexcept nogil
    void* owner  # for the host's use


cdef inline void close_call(Call* call) noexcept nogil:
    free(call.verdict.solutions)
    free(call.verdict.known)
    free_report(&call.verdict.fault)
    memset(&call.verdict, 0, sizeof(Verdict))


cdef inline int search(Call* call, const int8_t* givens, int64_t limit) noexcept nogil:
    # Look for up to `limit` solutions that have these givens, in place of the puzzle's own.
    cdef Puzzle puzzle = call.puzzle
    cdef Verdict* verdict = &call.verdict
    cdef int outcome
    if verdict.known == NULL:
        verdict.known = <int8_t*>malloc(call.cells)
        if verdict.known == NULL:
            return fail(&call.job, OUT_OF_MEMORY)
    memset(verdict.known, -1, call.cells)
    memset(verdict.counters, 0, sizeof(verdict.counters))
    puzzle.givens, verdict.count, verdict.complete, verdict.fault.size = givens, 0, False, 0
    outcome = puzzle.kind.solve(&call.job, &puzzle, limit, call.finish != NULL, verdict)
    if verdict.stalled != NULL:
        if outcome >= 0:
            outcome = call.finish(call, &puzzle, limit)
        puzzle.kind.close_search(verdict.stalled)
        verdict.stalled = NULL
    return fail(&call.job, OUT_OF_MEMORY) if outcome < 0 or verdict.fault.lost else 0


cdef inline int8_t* solution_at(const Call* call, int64_t index) noexcept nogil:
    return call.verdict.solutions + index * call.cells


cdef inline void keep_agreed(int8_t* grid, const int8_t* other, int cells) noexcept nogil:
    cdef int cell
    for cell in range(cells):
        grid[cell] = grid[cell] if grid[cell] == other[cell] else -1


cdef inline Status conclude(Call* call, int64_t limit) noexcept nogil:
    # Name the latest search's status. If it was complete, `known` becomes all that its solutions agree on.
    cdef Verdict* verdict = &call.verdict
    cdef int64_t index
    if verdict.complete and verdict.count:
        memcpy(verdict.known, verdict.solutions, call.cells)
        for index in range(1, verdict.count):
            keep_agreed(verdict.known, solution_at(call, index), call.cells)
    if verdict.count > 1:
        return MULTIPLE
    if verdict.count and limit == 1:
        return ONE_FOUND
    return UNKNOWN if not verdict.complete else UNIQUE if verdict.count else NONE


cdef inline bint add_marks(int8_t* grid, const int8_t* marks, int cells) noexcept nogil:
    # Copy marks, which may be NULL, to the undecided cells of a grid. Return False if any other differs.
    cdef int cell
    cdef bint agree = True
    for cell in range(0 if marks == NULL else cells):
        if grid[cell] < 0:
            grid[cell] = marks[cell]
        elif 0 <= marks[cell] != grid[cell]:
            agree = False
    return agree


cdef inline int propagate(Call* call, int8_t* grid) noexcept nogil:
    # Reason directly from a grid and the givens, in place. Return 0 on a contradiction, and otherwise 1.
    if not add_marks(grid, call.puzzle.givens, call.cells):
        return 0
    cdef int outcome = call.puzzle.kind.propagate(&call.job, &call.puzzle, grid)
    return fail(&call.job, OUT_OF_MEMORY) if outcome < 0 else outcome
