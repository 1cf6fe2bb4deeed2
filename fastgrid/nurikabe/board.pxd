# A position, with what the rules need to know about it, and a way back to an earlier one.
#
# Cells are numbered row by row inside a frame of walls: one wall ends each row, and there is a row of
# walls above and below. So every cell has eight neighbours. A plane is a bitboard: a bit a cell.
#
# An island's home is the cell of its number. Its exits are the undecided cells next to it.

from libc.stdint cimport int8_t, int32_t

from fastgrid.native.base cimport Meter, Word, bit, within

cdef enum:
    # A cell's state. The values are chosen so that the sum over a 2×2 square is 3 only if three cells are
    # sea and one is undecided.
    UNDECIDED = 0
    SEA = 1
    LAND = 8  # not yet joined to a number
    JOINED = 16  # land that is joined to a number
    WALL = 32

cdef enum:
    FRAME = 1  # the group of the walls
    UNBOUNDED = 1 << 24  # the size of a `?`
    FAR = 63  # an island that needs this many cells is taken to reach any distance

cdef enum Rule:
    # Why a cell was decided. The names are in rules/propagation.pyx.
    FINISHED_ISLAND
    BETWEEN_ISLANDS
    ONLY_WAY_TO_GROW
    LAST_CELL
    ONLY_WAY_TO_A_NUMBER
    NO_POOL
    SEA_MUST_CONNECT
    OUT_OF_REACH
    JUST_ENOUGH_ROOM
    GIVEN
    WHAT_IF


cdef struct Cell:
    int state
    int owner  # the island that this cell belongs to or touches, or 0
    int next_touched  # the next older cell with the same owner, or 0
    int group  # land and walls that meet, even at a corner, share a group; other cells have 0
    int next_member  # the group's cells form a ring
    int members  # a group's id is one of its cells; in that cell, this is the group's size
    int seen  # the id of the last flood fill that visited it
    short rule
    short queued  # whether it is in `Board.cut_candidates`


cdef struct Island:
    int home  # the cell of its number
    int span  # how far from its home, in cell numbers, a change can matter to it
    int need  # how many cells it lacks
    int exits  # how many undecided cells it owns
    int last_touched  # the newest cell that it owns: the head of a list through `Cell.next_touched`
    bint stale  # whether it is in `Board.stale`


cdef struct FixedInts:
    # A list of ints with a fixed capacity, in memory that its owner allocates.
    int* data
    int size
    int room


cdef struct Board:
    int width, height, stride
    int size  # cells and walls
    int words  # in a plane
    int ring[8]  # the steps to a cell's neighbours, clockwise from north
    int undecided
    int island_count
    int longest  # the largest number
    Cell* cells
    Island* islands  # numbered from 1

    # Planes. The first four are adjacent, and `saved` holds their copy during a what-if.
    Word* sea
    Word* land
    Word* touched  # cells with an owner
    Word* cut_cells  # cells that would close a loop of land and walls
    Word* saved
    Word* inside  # cells that are not walls
    Word* levels  # for reach.pxd: FAR + 1 planes of exits, by their island's need; clear between uses
    Word* free  # for reach.pxd: cells that are not sea and touch no island
    Word* wave  # for reach.pxd: cells reached so far; clear between uses, and padded by over a row of zeros

    # The trails, oldest first, from which `retract` undoes a what-if.
    FixedInts decided
    FixedInts joins  # cells that became JOINED
    FixedInts touches  # cells that got an owner
    FixedInts merges  # pairs: a group, and the group that took it in

    # What the rules have yet to look at.
    int head  # in `decided`
    FixedInts stale  # islands
    FixedInts unnumbered  # land with no number
    FixedInts cut_candidates  # cells at which land might now close a loop
    int first_change, last_change  # the span of cells changed since reach was worked out
    bint maybe_cut_off  # whether land may have cut off undecided cells

    FixedInts nearby  # scratch, for islands
    FixedInts flood
    int floods
    int rules  # a bit for each rule in use
    bint broken  # a contradiction was met, by `broken_rule` at `broken_cell`
    int broken_rule, broken_cell

    bint supposing
    int marks[4]  # the sizes of the four trails when the what-if began
    bint was_cut_off
    Meter* meter


# A board must be zeroed before its first `resize`, and released after its last use.
cdef int resize(Board* b, int width, int height, Meter* meter) except -1 nogil
cdef void release(Board* b) noexcept nogil
# Start afresh from a grid of numbers. No rule has run yet.
cdef void load(Board* b, const int32_t* numbers) noexcept nogil
# Fix the decided cells of a grid of 1, 0 and -1, or write the position as such a grid.
cdef void give(Board* b, const int8_t* grid) noexcept nogil
cdef void read(const Board* b, int8_t* grid) noexcept nogil
# Begin a what-if, from a settled position; take it back. What-ifs do not nest.
cdef void suppose(Board* b) noexcept nogil
cdef void retract(Board* b) noexcept nogil


cdef inline Cell* at(const Board* b, int p) noexcept nogil:
    return &b.cells[within(p, b.size)]


cdef inline Island* island_at(const Board* b, int i) noexcept nogil:
    return &b.islands[within(i, b.island_count + 1)]


cdef inline int cell_of(const Board* b, int row, int column) noexcept nogil:
    return (row + 1) * b.stride + column + 1


cdef inline void add(FixedInts* stack, int value) noexcept nogil:
    stack.data[within(stack.size, stack.room)] = value
    stack.size += 1


cdef inline void add_if(FixedInts* stack, int value, bint wanted) noexcept nogil:
    # Without a branch, which would be hard to predict.
    stack.data[within(stack.size, stack.room)] = value
    stack.size += wanted


cdef inline int pop(FixedInts* stack) noexcept nogil:
    stack.size -= 1
    return stack.data[within(stack.size, stack.room)]


cdef inline bint must_grow(const Island* island) noexcept nogil:
    return 0 < island.need < UNBOUNDED // 2


cdef inline void contradict(Board* b, int p, Rule rule) noexcept nogil:
    if not b.broken:
        b.broken, b.broken_cell, b.broken_rule = True, p, rule


cdef inline void put(Board* b, int p, int state, Rule rule) noexcept nogil:
    # Decide that a cell is SEA or LAND. If it is already the other, that is a contradiction.
    cdef Cell* cell = at(b, p)
    if cell.state == UNDECIDED:
        cell.state, cell.rule = state, rule
        (b.sea if state == SEA else b.land)[p >> 6] |= bit(p)
        island_at(b, cell.owner).exits -= 1
        b.undecided -= 1
        add(&b.decided, p)
    elif (cell.state == SEA) != (state == SEA):
        contradict(b, p, rule)


cdef inline void touch(Board* b, int p, int i) noexcept nogil:
    # Record that island i is the first to come next to a cell.
    cdef Cell* cell = at(b, p)
    cdef Island* island = island_at(b, i)
    cell.owner, cell.next_touched = i, island.last_touched
    island.last_touched = p
    island.exits += cell.state == UNDECIDED
    b.touched[p >> 6] |= bit(p)
    add(&b.touches, p)


cdef inline void relabel(Board* b, int start, int group) noexcept nogil:
    cdef int p = start
    while True:
        at(b, p).group = group
        p = at(b, p).next_member
        if p == start:
            return


cdef inline void splice(Board* b, int p, int q) noexcept nogil:
    # Join two rings of members. Doing it again parts them.
    at(b, p).next_member, at(b, q).next_member = at(b, q).next_member, at(b, p).next_member


cdef inline int new_flood(Board* b) noexcept nogil:
    # Empty the flood stack, and return a value that no cell's `seen` has.
    cdef int p
    if b.floods == 1 << 30:
        b.floods = 0
        for p in range(b.size):
            b.cells[p].seen = 0
    b.floods += 1
    b.flood.size = 0
    return b.floods
