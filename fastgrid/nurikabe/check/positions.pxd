# Judges a position by the rules of the puzzle. Cells are numbered row by row, with no walls.

from libc.stdint cimport int8_t, int32_t
from libc.stdlib cimport free, malloc

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.names cimport GIVEN
from fastgrid.engine.report cimport (
    BROKEN, CELL, CELL_CLUE, DONE, NUMBER, OPEN, PHRASE, PROGRESS, STEP, Report, end, mark_of, put, say_place,
)
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail
from fastgrid.nurikabe.names cimport (
    DIFFERS_FROM_GIVEN, ISLAND_TOO_BIG, ISLAND_TOO_SMALL, ISLAND_WITHOUT_NUMBER, ISLAND_WITH_TWO_NUMBERS,
    POOL, SHADED_NUMBER, SPLIT_SEA,
)

cdef enum:
    # Sets of cell values, a bit for each.
    UNDECIDED_CELLS = 1
    LAND_CELLS = 2
    SEA_CELLS = 4


cdef struct Member:
    # A cell's place in the regions of one kind. A region goes by its first cell, which has its totals.
    int first  # or -1 if the cell is in no region
    int following  # the region's next cell in reading order, or -1
    int size, seas, numbers  # how many cells it has: in all, of sea, and with a number
    bint is_open  # whether an undecided cell lies next to it


cdef struct Judge:
    Report* report
    const int32_t* numbers
    int width, area
    int8_t* grid
    int* queue
    Member* regions
    Member* rooms  # the regions that are not sea
    int8_t* progress  # by the cell of a number


cdef inline void find_regions(const Judge* j, int values, Member* members) noexcept nogil:
    # Find the groups of cells that have these values and are joined by edges.
    cdef int start, head, cell, near, k, column
    cdef Member* region
    for cell in range(j.area):
        members[cell] = Member(-1, -1, 0, 0, 0, False)
    for start in range(j.area):
        region = &members[start]
        if region.first >= 0 or not values >> (j.grid[start] + 1) & 1:
            continue
        region.first, region.size, j.queue[0], head = start, 1, start, 0
        while head < region.size:
            cell, head = j.queue[head], head + 1
            column = cell % j.width
            region.seas += j.grid[cell] == 1
            region.numbers += j.numbers[cell] != 0
            for k in range(4):
                near = cell + (2 * k - 1 if k < 2 else j.width if k == 2 else -j.width)
                if not 0 <= near < j.area or (k == 0 and column == 0) or (k == 1 and column == j.width - 1):
                    continue
                region.is_open |= j.grid[near] < 0
                if members[near].first < 0 and values >> (j.grid[near] + 1) & 1:
                    members[near].first, j.queue[region.size] = start, near
                    region.size += 1
    for cell in range(j.area - 1, -1, -1):
        if 0 <= members[cell].first < cell:
            region = &members[members[cell].first]
            members[cell].following, region.following = region.following, cell


cdef inline void open_fault(Report* report, int rule, int template, int cell, int width) noexcept nogil:
    # Begin a fault, and its sentence with the place that is its first value.
    put(report, STEP, rule)
    put(report, PHRASE, template)
    say_place(report, cell, width)


cdef inline void fault_at(Report* report, int rule, int template, int cell, int width) noexcept nogil:
    # A whole fault of one cell.
    open_fault(report, rule, template, cell, width)
    end(report)
    put(report, CELL, mark_of(cell, 0))
    end(report)


cdef inline void close_fault(const Judge* j, int cell, int value) noexcept nogil:
    # End the sentence, and the fault. Its cells are those of a region that have this value.
    end(j.report)
    while cell >= 0:
        if j.grid[cell] == value:
            put(j.report, CELL, mark_of(cell, value))
        cell = j.regions[cell].following
    end(j.report)


cdef inline void report_pools(const Judge* j) noexcept nogil:
    cdef const int8_t* grid = j.grid
    cdef int cell, k, below
    for cell in range(j.area - j.width - 1):
        below = cell + j.width
        if grid[cell] == grid[cell + 1] == grid[below] == grid[below + 1] == 1 and (cell + 1) % j.width:
            open_fault(j.report, POOL, POOL, cell, j.width)
            end(j.report)
            for k in range(4):
                put(j.report, CELL, mark_of((below if k >> 1 else cell) + (k & 1), 1))
            end(j.report)


cdef inline void report_split_sea(const Judge* j) noexcept nogil:
    # Every part of the sea but the largest, the smallest first.
    cdef int start, cell, size = 0, next_size, left = -1
    find_regions(j, SEA_CELLS | UNDECIDED_CELLS, j.regions)
    for start in range(j.area):
        left += j.regions[start].seas > 0
    while left > 0:
        next_size = j.area
        for start in range(j.area):
            if j.regions[start].seas > size:
                next_size = min(next_size, j.regions[start].seas)
            elif left and 0 < j.regions[start].seas == size:
                left, cell = left - 1, start
                while j.grid[cell] != 1:
                    cell = j.regions[cell].following
                open_fault(j.report, SPLIT_SEA, SPLIT_SEA, cell, j.width)
                close_fault(j, cell, 1)
        size = next_size


cdef inline int next_number(const Judge* j, int cell) noexcept nogil:
    # The first cell with a number in a region's list, from this one on. There must be one.
    while not j.numbers[cell]:
        cell = j.regions[cell].following
    return cell


cdef inline void judge_island(const Judge* j, int first) noexcept nogil:
    cdef const Member* island = &j.regions[first]
    cdef const Member* room = &j.rooms[j.rooms[first].first]
    cdef int home = next_number(j, first) if island.numbers else first, number = j.numbers[home]
    if island.numbers > 1:
        open_fault(j.report, ISLAND_WITH_TWO_NUMBERS, ISLAND_WITH_TWO_NUMBERS, home, j.width)
        say_place(j.report, next_number(j, j.regions[home].following), j.width)
    elif not room.numbers:
        open_fault(j.report, ISLAND_WITHOUT_NUMBER, ISLAND_WITHOUT_NUMBER, first, j.width)
    elif 0 < number < island.size:
        open_fault(j.report, ISLAND_TOO_BIG, ISLAND_TOO_BIG, home, j.width)
        put(j.report, NUMBER, island.size)
        put(j.report, NUMBER, number)
    elif room.size < number:
        open_fault(j.report, ISLAND_TOO_SMALL, ISLAND_TOO_SMALL, home, j.width)
        put(j.report, NUMBER, room.size)
        put(j.report, NUMBER, number)
    else:
        j.progress[home] = OPEN if island.is_open else DONE
        return
    close_fault(j, first, 0)


cdef inline int check_position(
    Job* job, const Puzzle* puzzle, const int8_t* state, Report* out
) noexcept nogil:
    # An undecided cell counts as its given, or as land if it has a number. The faults come first.
    cdef int area = puzzle.height * puzzle.width, first = out.size, cell, given
    cdef bint solved = True
    cdef Judge j
    j.report, j.numbers, j.width, j.area = out, <const int32_t*>puzzle.clues, puzzle.width, area
    j.regions = <Member*>malloc(area * (2 * sizeof(Member) + sizeof(int) + 2))
    if j.regions == NULL:
        return fail(job, OUT_OF_MEMORY)
    j.rooms, j.queue = j.regions + area, <int*>(j.regions + 2 * area)
    j.grid = <int8_t*>(j.queue + area)
    j.progress = j.grid + area
    for cell in range(area):
        given = -1 if puzzle.givens == NULL else puzzle.givens[cell]
        if given >= 0 and state[cell] == 1 - given:
            fault_at(out, GIVEN, DIFFERS_FROM_GIVEN, cell, j.width)
        j.grid[cell] = state[cell] if state[cell] >= 0 else given if given >= 0 else -(j.numbers[cell] == 0)
        j.progress[cell] = BROKEN
        solved &= j.grid[cell] >= 0
    for cell in range(area):
        if j.numbers[cell] and j.grid[cell] == 1:
            fault_at(out, SHADED_NUMBER, SHADED_NUMBER, cell, j.width)
    report_pools(&j)
    report_split_sea(&j)
    find_regions(&j, LAND_CELLS | UNDECIDED_CELLS, j.rooms)
    find_regions(&j, LAND_CELLS, j.regions)
    for cell in range(area):
        if j.regions[cell].first == cell:
            judge_island(&j, cell)
    solved &= out.size == first
    for cell in range(area):
        if j.numbers[cell]:
            put(out, CELL_CLUE, cell)
            put(out, PROGRESS, j.progress[cell])
    free(j.regions)
    job.work += 3 * area
    return fail(job, OUT_OF_MEMORY) if out.lost else solved
