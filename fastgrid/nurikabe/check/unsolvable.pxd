# A simple reason why a puzzle has no solution, as a fault with its cells.

from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.stdlib cimport abs

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.report cimport (
    CELL, NUMBER, PHRASE, STEP, Report, after, end, free_report, mark_of, put, quote, say_numbers, say_place,
)
from fastgrid.native.job cimport Job
from fastgrid.nurikabe.board cimport (
    BETWEEN_ISLANDS, FINISHED_ISLAND, GIVEN, LAST_CELL, NO_POOL, ONLY_WAY_TO_A_NUMBER, OUT_OF_REACH,
    SEA_MUST_CONNECT, Board, unframed,
)
from fastgrid.nurikabe.check.positions cimport check_position, fault_at, open_fault
from fastgrid.nurikabe.names cimport (
    ISLANDS_MEET, ISLAND_CANNOT_GROW, ISLAND_OVERGROWS, LAND_HAS_NO_NUMBER, LAND_IS_UNREACHABLE,
    LAND_OVERGROWS, NUMBERS_SIDE_BY_SIDE, NUMBER_TOO_BIG, SEA_HAS_A_POOL, SEA_SPLITS, TOO_MUCH_LAND,
    WITH_THE_GIVENS,
)


cdef inline bint find_side_by_side(const Puzzle* puzzle, int* cell, int* other) noexcept nogil:
    # Find the first two numbers that share an edge: in a row, or else in a column.
    cdef const int32_t* numbers = <const int32_t*>puzzle.clues
    cdef int down, step, first
    for down in range(2):
        step = puzzle.width if down else 1
        for first in range(puzzle.height * puzzle.width - step):
            if numbers[first] and numbers[first + step] and (down or (first + 1) % puzzle.width):
                cell[0], other[0] = first, first + step
                return True
    return False


cdef inline bint blame_numbers(const Puzzle* puzzle, Report* out) noexcept nogil:
    # Return whether the numbers alone show it.
    cdef const int32_t* numbers = <const int32_t*>puzzle.clues
    cdef int area = puzzle.height * puzzle.width, cell = 0, other = 0
    cdef int64_t land = 0
    if find_side_by_side(puzzle, &cell, &other):
        open_fault(out, NUMBERS_SIDE_BY_SIDE, NUMBERS_SIDE_BY_SIDE, cell, puzzle.width)
        say_place(out, other, puzzle.width)
        end(out)
        put(out, CELL, mark_of(cell, 0))
        put(out, CELL, mark_of(other, 0))
        end(out)
        return True
    for cell in range(area):
        land += abs(numbers[cell])
        if numbers[cell] > area:
            put(out, STEP, NUMBER_TOO_BIG)
            put(out, CELL, mark_of(cell, 0))
            put(out, PHRASE, NUMBER_TOO_BIG)
            put(out, NUMBER, numbers[cell])
            say_place(out, cell, puzzle.width)
            put(out, NUMBER, area)
            end(out)
            end(out)
            return True
    if land > area:
        put(out, STEP, TOO_MUCH_LAND)
        say_numbers(out, TOO_MUCH_LAND, <int>min(land, <int64_t>INT32_MAX), area)
        for cell in range(area):
            if numbers[cell]:
                put(out, CELL, mark_of(cell, 0))
        end(out)
    return land > area


cdef inline bint blame_givens(Job* job, const Puzzle* puzzle, Report* out) noexcept nogil:
    # Return whether the givens break a rule as they stand.
    cdef Report faults = Report(NULL, 0, 0, False)
    cdef int item
    cdef bint checked = check_position(job, puzzle, puzzle.givens, &faults) >= 0
    cdef bint found = checked and faults.size > 0 and faults.items[0].tag == STEP
    out.lost |= not checked
    if found:
        put(out, STEP, faults.items[0].number)
        put(out, PHRASE, WITH_THE_GIVENS)
        quote(out, &faults, 0)
        end(out)
        for item in range(after(faults.items, 0)):
            if faults.items[item].tag == CELL:
                put(out, CELL, faults.items[item].number)
        end(out)
    free_report(&faults)
    return found


cdef inline int template_of_rule(int rule) noexcept nogil:
    if rule == FINISHED_ISLAND:
        return ISLAND_OVERGROWS
    if rule == BETWEEN_ISLANDS:
        return ISLANDS_MEET
    if rule == LAST_CELL:
        return LAND_OVERGROWS
    if rule == ONLY_WAY_TO_A_NUMBER:
        return LAND_HAS_NO_NUMBER
    if rule == NO_POOL:
        return SEA_HAS_A_POOL
    if rule == SEA_MUST_CONNECT:
        return SEA_SPLITS
    return LAND_IS_UNREACHABLE if rule == OUT_OF_REACH else ISLAND_CANNOT_GROW


cdef inline void report_unsolvable(
    Job* job, const Puzzle* puzzle, const Board* b, Report* out
) noexcept nogil:
    # The board is as the solver left it. If only search showed that there is no solution, report nothing.
    cdef int name
    if blame_numbers(puzzle, out) or (puzzle.givens != NULL and blame_givens(job, puzzle, out)):
        return
    if b.broken and b.broken_rule < GIVEN:
        name = template_of_rule(b.broken_rule)
        fault_at(out, name, name, unframed(b.broken_cell, b.width), b.width)
