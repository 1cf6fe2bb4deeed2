# A position on the way to a solution, and what the solver can say of it where no technique can.

from libc.stdint cimport int8_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from fastgrid.engine.chains cimport say_mark
from fastgrid.engine.names cimport AMBIGUOUS, DIFFER, GIVEN, NO_SOLUTION, SEARCH, SEARCH_FAILS, SOLUTIONS
from fastgrid.engine.report cimport (
    BECAUSE, CELL, CHARS, COLOUR, END, LIST, PARAMETER, PHRASE, STEP, Report, after, cell_in, end, mark_of,
    put, put_pair, quote, say, say_number, value_in,
)
from fastgrid.engine.solving cimport Call, add_marks, search, solution_at
from fastgrid.native.job cimport OUT_OF_MEMORY, fail, poll_now


cdef struct Position:
    Call* call
    Report* report
    void* tutor  # the kind's, once it is needed
    int8_t* grid
    int8_t* trial  # the givens of a search
    bint clash  # whether a given contradicts the clue in its own cell

    bint searched  # whether the rest have been filled in
    bint unique
    int8_t* solutions  # two, which are the same if it is unique
    uint8_t* loose  # the cells on which two solutions were seen to differ


cdef inline int open_position(Position* position, Call* call, Report* report) noexcept nogil:
    # Begin with what goes without saying: report the kind's opening steps and the givens, and take them.
    cdef const int8_t* givens = call.puzzle.givens
    cdef int cell, first = report.size
    memset(position, 0, sizeof(Position))
    position.call, position.report, position.grid = call, report, <int8_t*>calloc(5, call.cells)
    if position.grid == NULL:
        return fail(&call.job, OUT_OF_MEMORY)
    position.trial, position.solutions = position.grid + call.cells, position.grid + 2 * call.cells
    position.loose = <uint8_t*>position.grid + 4 * call.cells
    memset(position.grid, -1, call.cells)
    if call.puzzle.kind.opening != NULL:
        call.puzzle.kind.opening(&call.puzzle, report)
    if take_steps(position, first) < 0:
        return -1
    if givens != NULL:
        first = put(report, STEP, GIVEN)
        for cell in range(call.cells):
            if position.grid[cell] < 0 <= givens[cell]:
                put(report, CELL, mark_of(cell, givens[cell]))
        if report.size == first + 1:
            report.size = first
        else:
            say(report, GIVEN)
            end(report)
        position.clash = not add_marks(position.grid, givens, call.cells)
    return fail(&call.job, OUT_OF_MEMORY) if report.lost else 0


cdef inline void close_position(Position* position) noexcept nogil:
    if position.tutor != NULL:
        position.call.puzzle.kind.close_tutor(position.tutor)
    free(position.grid)


cdef inline int take_steps(Position* position, int first) noexcept nogil:
    # Mark the cells of the steps from a place in the report on, but not those of their chains. Count them.
    cdef const Report* report = position.report
    cdef int at = first, count = 0
    if report.lost:
        return fail(&position.call.job, OUT_OF_MEMORY)
    while at < report.size:
        at += 1
        while report.items[at].tag != END:
            if report.items[at].tag == CELL:
                position.grid[cell_in(report.items[at].number)] = value_in(report.items[at].number)
                count += 1
            at = after(report.items, at)
        at += 1
    return count


cdef inline int count_undecided(const Position* position) noexcept nogil:
    cdef int cell, count = 0
    for cell in range(position.call.cells):
        count += position.grid[cell] < 0
    return count


cdef inline int solvable_with(Position* position, const int* marks, int count) noexcept nogil:
    # Return whether some solution has the position and these marks too. It is then the verdict's first.
    cdef Call* call = position.call
    cdef int k
    memcpy(position.trial, position.grid, call.cells)
    for k in range(count):
        position.trial[cell_in(marks[k])] = value_in(marks[k])
    if poll_now(&call.job) < 0 or search(call, position.trial, 1) < 0:
        return -1
    return call.verdict.count > 0


cdef inline int report_no_solution(Position* position) noexcept nogil:
    # Give the solver's reason, for the puzzle as it was set.
    cdef Call* call = position.call
    cdef Report* report = position.report
    if search(call, call.puzzle.givens, 1) < 0:
        return -1
    put(report, STEP, NO_SOLUTION)
    put(report, PHRASE, NO_SOLUTION)
    if call.verdict.fault.size:
        quote(report, &call.verdict.fault, 0)
    else:
        say(report, SEARCH_FAILS)
    end(report)
    end(report)
    return 0


cdef inline int report_search(Position* position) noexcept nogil:
    # Report a cell that every solution agrees on, or that none is left.
    cdef Call* call = position.call
    cdef int cell, open_sides
    if not position.searched:
        if poll_now(&call.job) < 0 or search(call, position.grid, 2) < 0:
            return -1
        if not call.verdict.count:
            return report_no_solution(position)
        position.searched, position.unique = True, call.verdict.count == 1
        memcpy(position.solutions, solution_at(call, 0), call.cells)
        memcpy(position.solutions + call.cells, solution_at(call, call.verdict.count - 1), call.cells)
        note_loose(position, position.solutions + call.cells)
    for open_sides in range(5):  # cells with the most decided neighbours lead on best
        for cell in range(call.cells):
            if position.grid[cell] < 0 and undecided_neighbours(position, cell) == open_sides:
                if test_cell(position, cell) < 0:
                    return -1
                if not position.loose[cell]:
                    report_found(position, cell)
                    return 0
    report_ambiguous(position)
    return 0


cdef inline int undecided_neighbours(const Position* position, int cell) noexcept nogil:
    cdef const int8_t* grid = position.grid
    cdef int width = position.call.puzzle.width, column = cell % width
    return (
        (cell >= width and grid[cell - width] < 0)
        + (cell + width < position.call.cells and grid[cell + width] < 0)
        + (column > 0 and grid[cell - 1] < 0)
        + (column + 1 < width and grid[cell + 1] < 0)
    )


cdef inline void note_loose(Position* position, const int8_t* other) noexcept nogil:
    cdef int cell
    for cell in range(position.call.cells):
        position.loose[cell] |= position.solutions[cell] != other[cell]


cdef inline int test_cell(Position* position, int cell) noexcept nogil:
    # Afterwards the cell is either loose or proved.
    cdef int value, mark, found
    for value in range(0 if position.unique else position.call.puzzle.values):
        if not position.loose[cell] and value != position.solutions[cell]:
            mark = mark_of(cell, value)
            found = solvable_with(position, &mark, 1)
            if found < 0:
                return -1
            if found:
                note_loose(position, solution_at(position.call, 0))
    return 0


cdef inline void report_found(Position* position, int cell) noexcept nogil:
    cdef Report* report = position.report
    cdef int known, mark = mark_of(cell, position.solutions[cell])
    put(report, STEP, SEARCH)
    put(report, CELL, mark)
    for known in range(position.call.cells):
        if position.grid[known] >= 0:
            put(report, BECAUSE, mark_of(known, position.grid[known]))
    put(report, PHRASE, SEARCH)
    say_mark(report, mark, position.call.puzzle.width)
    end(report)
    end(report)


cdef inline void report_ambiguous(Position* position) noexcept nogil:
    cdef Report* report = position.report
    cdef int cells = position.call.cells, width = position.call.puzzle.width, cell, which, count = 0
    put(report, STEP, AMBIGUOUS)
    put(report, PARAMETER, DIFFER)
    put(report, LIST, 0)
    for cell in range(cells):
        if position.loose[cell]:
            put_pair(report, cell, width)
            count += 1
    end(report)
    put(report, PARAMETER, SOLUTIONS)
    put(report, LIST, 0)
    for which in range(2):
        put(report, LIST, 0)
        for cell in range(cells):
            if cell % width == 0:
                put(report, CHARS, 0)
            put(report, COLOUR, position.solutions[which * cells + cell])
            if cell % width == width - 1:
                end(report)
        end(report)
    end(report)
    say_number(report, AMBIGUOUS, count)
    end(report)
