# A position, with what the rules need to know about it, and a way back to an earlier one.
#
# Cells are numbered row by row inside a frame of walls: one wall ends each row, and there is a row of
# walls above and below. So every cell has eight neighbours. A bitboard has a bit for each cell.
#
# An island's home is the cell of its number. Its exits are the undecided cells next to it.

from libc.stdint cimport int8_t, int32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastgrid.native.base cimport Ints, Meter, Word, add, allocate, bit, pop, within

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
    # Why a cell was decided.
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


cdef struct Board:
    int width, height, stride
    int size  # cells and walls
    int words  # in a bitboard
    int ring[8]  # the steps to a cell's neighbours, clockwise from north
    int undecided
    int island_count
    int longest  # the largest number
    Cell* cells
    Island* islands  # numbered from 1

    # Bitboards. The first four are adjacent, and `saved` holds their copy during a what-if.
    Word* sea
    Word* land
    Word* touched  # cells with an owner
    Word* cut_cells  # cells that would close a loop of land and walls
    Word* saved
    Word* inside  # cells that are not walls
    Word* levels  # for reach.pxd: FAR + 1 bitboards of exits, by their island's need; clear between uses
    Word* free  # for reach.pxd: cells that are not sea and touch no island
    Word* wave  # for reach.pxd: cells reached so far; clear between uses, and padded by over a row of zeros

    # The trails, oldest first, from which `retract` undoes a what-if.
    Ints decided
    Ints joins  # cells that became JOINED
    Ints touches  # cells that got an owner
    Ints merges  # pairs: a group, and the group that took it in

    # What the rules have yet to look at.
    int head  # in `decided`
    Ints stale  # islands
    Ints unnumbered  # land with no number
    Ints cut_candidates  # cells at which land might now close a loop
    int first_change, last_change  # the span of cells changed since reach was worked out
    bint maybe_cut_off  # whether land may have cut off undecided cells

    Ints nearby  # scratch, for islands
    Ints flood
    int floods
    int rules  # a bit for each rule in use
    bint broken  # a contradiction was met, by `broken_rule` at `broken_cell`
    int broken_rule, broken_cell

    bint supposing
    int marks[4]  # the sizes of the four trails when the what-if began
    bint was_cut_off
    Meter* meter


cdef inline Cell* at(const Board* b, int p) noexcept nogil:
    return &b.cells[within(p, b.size)]


cdef inline Island* island_at(const Board* b, int i) noexcept nogil:
    return &b.islands[within(i, b.island_count + 1)]


cdef inline int framed(int cell, int width) noexcept nogil:
    # A cell of a plain grid, as a board numbers it.
    return cell + cell // width + width + 2


cdef inline int unframed(int p, int width) noexcept nogil:
    return p - p // (width + 1) - width - 1


cdef inline int cell_of(const Board* b, int row, int column) noexcept nogil:
    return (row + 1) * b.stride + column + 1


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


cdef inline int* assign_memory(Ints* stack, int* memory, int room) noexcept nogil:
    stack.data, stack.room = memory, room
    return memory + room


cdef inline int resize(Board* b, int width, int height, Meter* meter) noexcept nogil:
    # A board must be zeroed before its first `resize`, and released after its last use.
    cdef int stride = width + 1, size = (height + 2) * stride + 1, words = (size - stride + 63) // 64
    cdef int margin = stride // 64 + 1, room = width * height + 2
    cdef int bitboard_words = (FAR + 12) * words + 2 * margin
    cdef int row, column, p
    cdef int* ints
    b.meter = meter
    if b.sea != NULL and b.width == width and b.height == height:
        return 0
    release(b)
    cdef size_t other_bytes = size * sizeof(Cell) + room * (sizeof(Island) + 14 * sizeof(int))
    b.sea = <Word*>allocate(meter, bitboard_words + other_bytes // sizeof(Word), sizeof(Word))
    if b.sea == NULL:
        return -1
    b.width, b.height, b.stride, b.size, b.words = width, height, stride, size, words
    b.ring[:] = [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1]
    b.land, b.touched, b.cut_cells = b.sea + words, b.sea + 2 * words, b.sea + 3 * words
    b.saved, b.inside, b.levels = b.sea + 4 * words, b.sea + 8 * words, b.sea + 9 * words
    b.free = b.levels + (FAR + 1) * words
    b.wave = b.free + words + margin
    b.cells = <Cell*>(b.sea + bitboard_words)
    b.islands = <Island*>(b.cells + size)
    ints = assign_memory(&b.decided, <int*>(b.islands + room), room)
    ints = assign_memory(&b.joins, ints, room)
    ints = assign_memory(&b.touches, ints, room)
    ints = assign_memory(&b.merges, ints, 2 * room)
    ints = assign_memory(&b.stale, ints, room)
    ints = assign_memory(&b.unnumbered, ints, 5 * room)
    ints = assign_memory(&b.cut_candidates, ints, room)
    ints = assign_memory(&b.nearby, ints, room)
    assign_memory(&b.flood, ints, room)
    for row in range(height):
        for column in range(width):
            p = cell_of(b, row, column)
            b.inside[within(p >> 6, words)] |= bit(p)
    return 0


cdef inline void release(Board* b) noexcept nogil:
    free(b.sea)
    b.sea = NULL


cdef inline void load(Board* b, const int32_t* numbers) noexcept nogil:
    # Start afresh from a grid of numbers. No rule has run yet.
    cdef int area = b.width * b.height, land = 0
    cdef int row, column, p, number
    memset(b.sea, 0, 4 * b.words * sizeof(Word))
    memset(b.cells, 0, b.size * sizeof(Cell))
    for p in range(b.stride):
        build_wall(b, p)
        build_wall(b, b.size - 1 - p)
    for row in range(b.height + 1):
        build_wall(b, cell_of(b, row, -1))
    at(b, FRAME).next_member, at(b, FRAME).members = FRAME, b.size
    b.decided.size = b.joins.size = b.touches.size = b.merges.size = 0
    b.head = b.stale.size = b.unnumbered.size = b.cut_candidates.size = 0
    b.first_change, b.last_change = 0, b.size
    b.floods = b.island_count = b.longest = 0
    b.maybe_cut_off = b.broken = b.supposing = False
    b.undecided, b.rules = area, -1
    b.islands[0] = Island(0, 0, 0, 0, 0, True)  # absorbs the updates of cells with no owner
    b.meter.work += area // 4 + 1
    for row in range(b.height):
        for column in range(b.width):
            number = numbers[row * b.width + column]
            if number == 0:
                continue
            p = cell_of(b, row, column)
            if max(number, 1) > area - land:
                contradict(b, p, JUST_ENOUGH_ROOM)
                return
            land += max(number, 1)
            b.island_count += 1
            number = number if number > 0 else UNBOUNDED
            b.islands[b.island_count] = Island(p, (min(number, b.height) + 1) * b.stride, number, 0, 0, False)
            b.longest = max(b.longest, number)
            touch(b, p, b.island_count)
            put(b, p, LAND, GIVEN)


cdef inline void build_wall(Board* b, int p) noexcept nogil:
    at(b, p).state, at(b, p).group = WALL, FRAME


cdef inline void give(Board* b, const int8_t* grid) noexcept nogil:
    # Fix the decided cells of a grid of 1, 0 and -1, or write the position as such a grid.
    cdef int row, column
    for row in range(b.height):
        for column in range(b.width):
            if grid[0] >= 0:
                put(b, cell_of(b, row, column), SEA if grid[0] else LAND, GIVEN)
            grid += 1


cdef inline void read(const Board* b, int8_t* grid) noexcept nogil:
    cdef int row, column, state
    for row in range(b.height):
        for column in range(b.width):
            state = at(b, cell_of(b, row, column)).state
            grid[row * b.width + column] = (state == SEA) - (state == UNDECIDED)


cdef inline void suppose(Board* b) noexcept nogil:
    # Begin a what-if, from a settled position; take it back. What-ifs do not nest.
    assert not b.supposing and not b.broken and b.head == b.decided.size
    b.supposing, b.was_cut_off = True, b.maybe_cut_off
    b.marks[:] = [b.decided.size, b.joins.size, b.touches.size, b.merges.size]
    memcpy(b.saved, b.sea, 4 * b.words * sizeof(Word))


cdef inline void retract(Board* b) noexcept nogil:
    cdef Cell* cell
    cdef Island* island
    cdef int small, large
    while b.merges.size > b.marks[3]:
        large = pop(&b.merges)
        small = pop(&b.merges)
        splice(b, small, large)
        relabel(b, small, small)
        at(b, large).members -= at(b, small).members
    while b.joins.size > b.marks[1]:
        cell = at(b, pop(&b.joins))
        cell.state = LAND
        island_at(b, cell.owner).need += 1
    b.undecided += b.decided.size - b.marks[0]
    while b.decided.size > b.marks[0]:
        cell = at(b, pop(&b.decided))
        cell.state, cell.group = UNDECIDED, 0
        island_at(b, cell.owner).exits += 1
    while b.touches.size > b.marks[2]:
        cell = at(b, pop(&b.touches))
        island = island_at(b, cell.owner)
        island.exits -= cell.state == UNDECIDED
        island.last_touched, cell.owner = cell.next_touched, 0
    while b.stale.size:
        island_at(b, pop(&b.stale)).stale = False
    while b.cut_candidates.size:
        at(b, pop(&b.cut_candidates)).queued = False
    memcpy(b.sea, b.saved, 4 * b.words * sizeof(Word))
    b.head, b.unnumbered.size, b.maybe_cut_off = b.decided.size, 0, b.was_cut_off
    b.first_change, b.last_change = b.size, 0
    b.supposing = b.broken = False
    b.meter.work += 2 + b.words // 8
