# Finding a minimal set of a player's marks that no solution has.

from libc.stdint cimport int8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memmove

from fastgrid.engine.chains cimport say_mark
from fastgrid.engine.names cimport ALL_OF, MARK, MISTAKE, MISTAKE_TOGETHER
from fastgrid.engine.positions cimport Position, report_no_solution, solvable_with
from fastgrid.engine.report cimport BECAUSE, PHRASE, STEP, Report, cell_in, end, mark_of, put, value_in
from fastgrid.engine.solving cimport Call, search, solution_at
from fastgrid.native.job cimport OUT_OF_MEMORY, fail


cdef inline int find_mistake(Position* position, const int8_t* state) noexcept nogil:
    # Report a `mistake` in a state, or that the puzzle has no solution. Return whether either was so.
    cdef Call* call = position.call
    cdef int* marks = <int*>malloc(2 * call.cells * sizeof(int))  # the player's own, and room to work
    cdef int cell, count = 0, outcome = 0
    if marks == NULL:
        return fail(&call.job, OUT_OF_MEMORY)
    for cell in range(call.cells):
        if state[cell] >= 0 and state[cell] != position.grid[cell]:
            marks[count] = mark_of(cell, state[cell])
            if position.grid[cell] >= 0:  # it contradicts a clue or a given
                outcome = report_mistake(position, marks + count, 1)
                break
            count += 1
    if count and not outcome:
        outcome = solvable_with(position, marks, count)
        outcome = -1 if outcome < 0 else 0 if outcome else blame(position, marks, count, marks + call.cells)
    free(marks)
    return outcome


cdef inline int blame(Position* position, const int* marks, int count, int* suspects) noexcept nogil:
    # No solution has all these marks. Look first for one that is wrong by itself.
    cdef Call* call = position.call
    cdef int left, found
    if search(call, call.puzzle.givens, 2) < 0:
        return -1
    if not call.verdict.count:
        return -1 if report_no_solution(position) < 0 else 1
    memcpy(suspects, marks, count * sizeof(int))
    left = keep_unlike(suspects, count, solution_at(call, 0))
    if call.verdict.count == 1:
        return report_mistake(position, suspects, 1)
    while left:
        found = solvable_with(position, suspects, 1)
        if found <= 0:
            return -1 if found < 0 else report_mistake(position, suspects, 1)
        left = keep_unlike(suspects, left, solution_at(call, 0))
    return blame_together(position, marks, count, suspects)


cdef inline int keep_unlike(int* marks, int count, const int8_t* solution) noexcept nogil:
    # Drop the marks that a solution has, and return how many are left.
    cdef int k, left = 0
    for k in range(count):
        if solution[cell_in(marks[k])] != value_in(marks[k]):
            marks[left] = marks[k]
            left += 1
    return left


cdef inline int blame_together(Position* position, const int* marks, int count, int* trial) noexcept nogil:
    # The shortest prefix that fails ends in a mark that is needed. Keep that mark, and look before it.
    # `trial` holds the needed marks, and after them the prefix that is being tried.
    cdef int needed = 0, low, middle, found = 1
    while found > 0:
        memcpy(trial + needed, marks, count * sizeof(int))
        low = 0
        while count - low > 1:
            middle = (low + count) // 2
            found = solvable_with(position, trial, needed + middle)
            if found < 0:
                return -1
            low, count = (middle, count) if found else (low, middle)
        memmove(trial + 1, trial, needed * sizeof(int))
        trial[0], needed, count = marks[low], needed + 1, low
        found = solvable_with(position, trial, needed)
    return -1 if found < 0 else report_mistake(position, trial, needed)


cdef inline int report_mistake(Position* position, const int* marks, int count) noexcept nogil:
    cdef Report* report = position.report
    cdef int k
    put(report, STEP, MISTAKE)
    for k in range(count):
        put(report, BECAUSE, marks[k])
    put(report, PHRASE, MISTAKE if count == 1 else MISTAKE_TOGETHER)
    put(report, PHRASE, ALL_OF)
    for k in range(count):
        put(report, PHRASE, MARK)
        say_mark(report, marks[k], position.call.puzzle.width)
        end(report)
    for _ in range(3):
        end(report)
    return 1
