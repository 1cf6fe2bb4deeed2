# A position, with every deduction that a person could make from it in one step.
#
# The solver's rules change the board as they go. These techniques only list deductions, all from the same
# position, so the list depends neither on their order nor on which way up the puzzle is.
#
# A literal is a cell with a value: 2 * cell, plus 1 for sea. Cells are numbered as a Board's are.

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.native.base cimport Ints, Meter, add, allocate, within
from fastgrid.nurikabe.board cimport LAND, SEA, UNDECIDED, WALL

cdef enum Technique:
    # Easiest first. names.pxd has their names in the same order.
    AROUND_A_ONE
    BETWEEN_NUMBERS
    FINISHED_ISLAND
    ONLY_WAY_TO_GROW
    ONLY_WAY_FOR_THE_SEA
    NO_POOL
    OUT_OF_REACH
    ONLY_WAY_TO_A_NUMBER
    LAST_CELL
    SEA_MUST_CONNECT
    JUST_ENOUGH_ROOM
    ONLY_ISLAND_IN_REACH
    ONLY_ISLAND_FOR_A_SQUARE
    EVERY_SHAPE_COVERS
    EVERY_SHAPE_TOUCHES
    LEAVE_THE_SEA_JOINED
    WHAT_IF

cdef enum:
    # Sets of techniques, a bit for each.
    SOLVER_RULES = 2047  # up to JUST_ENOUGH_ROOM: those that a Board has too, and that a what-if follows
    EVERY_RULE = 65535

cdef enum:
    NO_TECHNIQUE = 31
    SEVERAL = -1


cdef struct ViewCell:
    int beside  # the home of the one island that this cell is in or next to, or 0, or SEVERAL
    int seen  # the id of the last flood fill that visited it
    int reach  # the most cells that an island could still take from here on, this one included
    # For the depth-first search of the sea: its preorder number, the least that its subtree has an edge to,
    # whether that subtree holds sea, and the next side to follow.
    int order, low, seas, turn
    int anchor[2]  # for land and for sea: the cell that the easiest deduction is about
    bint in_frontier
    # For supply_rules.pxd.
    int supplier  # the home of the one island that can reach this cell, or 0, or SEVERAL
    int second_reach  # as `reach`, for the next best island
    int spare  # as `reach`, for the island in hand
    int first_goal, next_goal
    int goal  # where the island is going, if that is why this cell is land


cdef struct Patch:
    # Land that is joined by edges.
    int first
    int home  # the cell of its number, or 0
    int need  # how many cells it lacks
    int exits, end  # its undecided neighbours lie between these places in `View.exits`


cdef struct View:
    # Zeroed before `init_view`, and released after its last use.
    int width, height, stride, size
    int sides[4]
    int undecided
    uint8_t* state
    int32_t* number  # it counts only while its cell is land
    uint8_t* technique  # by literal: the easiest technique that deduces it, or NO_TECHNIQUE
    ViewCell* cells
    Patch* patches
    int patch_count
    Ints deductions  # literals
    Ints decided
    Ints exits
    Ints flood
    Ints frontier  # cells to try, for one island
    Ints shore  # that island's neighbours
    Ints agreed  # literals that its shapes share
    int floods
    int rules  # a bit for each technique in use
    int fault, fault_cell  # the easiest technique that met a contradiction, or NO_TECHNIQUE
    Meter* meter


cdef inline ViewCell* cell_at(const View* v, int p) noexcept nogil:
    return &v.cells[within(p, v.size)]


cdef inline bint uses(const View* v, Technique technique) noexcept nogil:
    return v.rules >> technique & 1


cdef inline void deduce(View* v, int p, bint sea, Technique technique, int anchor) noexcept nogil:
    cdef int literal = within(2 * p + sea, 2 * v.size)
    if uses(v, technique) and technique < v.technique[literal]:
        if v.technique[literal] == NO_TECHNIQUE:
            add(&v.deductions, literal)
        v.technique[literal] = technique
        cell_at(v, p).anchor[sea] = anchor


cdef inline void fault(View* v, Technique technique, int p) noexcept nogil:
    if uses(v, technique) and <int>technique < v.fault:
        v.fault, v.fault_cell = technique, p


cdef inline bint decide(View* v, int literal) noexcept nogil:
    # Return False if the cell already has the other value.
    cdef int p = within(literal >> 1, v.size), state = SEA if literal & 1 else LAND
    if v.state[p] == UNDECIDED:
        v.state[p] = state
        v.undecided -= 1
        add(&v.decided, p)
    return v.state[p] == state


cdef inline int start_flood(View* v, int p) noexcept nogil:
    # Start a flood fill at p, and return its id. Ids rise throughout one call of `look`.
    v.floods += 1
    v.flood.size, cell_at(v, p).seen = 0, v.floods
    add(&v.flood, p)
    return v.floods


cdef inline int init_view(View* v, int width, int height, Meter* meter) noexcept nogil:
    cdef int stride = width + 1, size = (height + 2) * stride + 1
    v.width, v.height, v.stride, v.size, v.meter = width, height, stride, size, meter
    v.sides[:] = [-stride, -1, 1, stride]
    v.cells = <ViewCell*>allocate(meter, size, sizeof(ViewCell) + sizeof(Patch) + 12 * sizeof(int) + 3)
    if v.cells == NULL:
        return -1
    v.patches = <Patch*>(v.cells + size)
    v.number = <int32_t*>(v.patches + size)
    v.deductions = Ints(<int*>(v.number + size), 0, 2 * size)
    v.decided = Ints(v.deductions.data + 2 * size, 0, size)
    v.exits = Ints(v.decided.data + size, 0, 4 * size)
    v.flood = Ints(v.exits.data + 4 * size, 0, size)
    v.frontier = Ints(v.flood.data + size, 0, size)
    v.shore = Ints(v.frontier.data + size, 0, size)
    v.agreed = Ints(v.shore.data + size, 0, size)
    v.state = <uint8_t*>(v.agreed.data + size)
    v.technique = v.state + size
    memset(v.state, WALL, size)
    memset(v.technique, NO_TECHNIQUE, 2 * size)
    return 0


cdef inline void release_view(View* v) noexcept nogil:
    free(v.cells)
    v.cells = NULL


cdef inline void set_numbers(View* v, const int32_t* numbers) noexcept nogil:
    cdef int row, column
    for row in range(v.height):
        for column in range(v.width):
            v.number[(row + 1) * v.stride + column + 1] = numbers[row * v.width + column]


cdef inline void set_cells(View* v, const int8_t* grid) noexcept nogil:
    # Take a grid of 1, 0 and -1. With no grid, only the numbers are decided.
    cdef int row, column, p, value
    v.undecided = v.decided.size = 0
    for row in range(v.height):
        for column in range(v.width):
            p = (row + 1) * v.stride + column + 1
            value = grid[row * v.width + column] if grid != NULL else -(v.number[p] == 0)
            v.state[p] = LAND * (value == 0) + SEA * (value == 1)
            v.undecided += value < 0
