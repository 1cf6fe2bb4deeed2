# A position, with what the rules need to know about it, and a way back to an earlier one.
#
# Cells are numbered row by row inside a frame of walls: one wall ends each row, and there is a row of
# walls above and below. So every cell has eight neighbours. A plane holds a bit for each cell.

from libc.stdint cimport int8_t, int32_t

from fastgrid.native.base cimport Meter, Word, bit, within

cdef enum:
    # A cell's state. The sum over a 2×2 square is 3 just when three are sea and one is undecided.
    UNDECIDED = 0
    SEA = 1
    LAND = 8  # not yet joined to a number
    JOINED = 16
    WALL = 32

cdef enum:
    FRAME = 1  # the group of the walls
    UNBOUNDED = 1 << 24  # the size of a `?`
    FAR = 63  # an island that needs this many cells is taken to reach any distance

cdef enum Rule:
    # Why a cell was decided. The names are in rules.pyx.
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
    int members  # the size of the group that is named after this cell
    int seen  # the last flood that came here
    short rule
    short suspect  # whether it is in `Board.suspects`


cdef struct Island:
    int home  # the cell of its number
    int span  # how far from its home, in cell numbers, a change can matter to it
    int need  # how many cells it lacks
    int exits  # how many undecided cells it owns
    int last_touched
    bint stale  # whether it is in `Board.stale`


cdef struct Stack:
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
    Word* necks  # cells that would close a loop of land
    Word* saved
    Word* inside
    Word* levels  # FAR + 1 planes, clear between uses
    Word* free  # scratch
    Word* wave  # clear between uses, with a clear margin of over a row

    # What has happened, oldest first.
    Stack decided
    Stack joins
    Stack touches
    Stack merges  # pairs: a group, and the group that took it in

    # What the rules have yet to look at.
    int head  # in `decided`
    Stack stale  # islands
    Stack strays  # land with no number
    Stack suspects  # possible necks
    int first_change, last_change  # the span of cells changed since reach was worked out
    bint parted  # whether land may have cut off undecided cells

    Stack nearby  # scratch, for islands
    Stack flood
    int floods
    int rules  # a bit for each rule in use
    bint broken  # a contradiction was met, by `broken_rule` at `broken_cell`
    int broken_rule, broken_cell

    bint supposing
    int marks[4]  # the sizes of the four histories when the what-if began
    bint was_parted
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


cdef inline void add(Stack* stack, int value) noexcept nogil:
    stack.data[within(stack.size, stack.room)] = value
    stack.size += 1


cdef inline void add_if(Stack* stack, int value, bint wanted) noexcept nogil:
    # Without a branch, which would be hard to predict.
    stack.data[within(stack.size, stack.room)] = value
    stack.size += wanted


cdef inline int pop(Stack* stack) noexcept nogil:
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
