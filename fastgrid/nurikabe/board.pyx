"""Allocating, loading and restoring a position."""

from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastgrid.native.base cimport allocate


cdef int* assign_memory(FixedInts* stack, int* memory, int room) noexcept nogil:
    stack.data, stack.room = memory, room
    return memory + room


cdef int resize(Board* b, int width, int height, Meter* meter) except -1 nogil:
    cdef int stride = width + 1, size = (height + 2) * stride + 1, words = (size - stride + 63) // 64
    cdef int margin = stride // 64 + 1, room = width * height + 2
    cdef int plane_words = (FAR + 12) * words + 2 * margin
    cdef int row, column, p
    cdef int* ints
    b.meter = meter
    if b.sea != NULL and b.width == width and b.height == height:
        return 0
    release(b)
    b.sea = <Word*>allocate(
        1, plane_words * sizeof(Word) + size * sizeof(Cell) + room * (sizeof(Island) + 14 * sizeof(int))
    )
    b.width, b.height, b.stride, b.size, b.words = width, height, stride, size, words
    b.ring[:] = [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1]
    b.land, b.touched, b.cut_cells = b.sea + words, b.sea + 2 * words, b.sea + 3 * words
    b.saved, b.inside, b.levels = b.sea + 4 * words, b.sea + 8 * words, b.sea + 9 * words
    b.free = b.levels + (FAR + 1) * words
    b.wave = b.free + words + margin
    b.cells = <Cell*>(b.sea + plane_words)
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


cdef void release(Board* b) noexcept nogil:
    free(b.sea)
    b.sea = NULL


cdef void load(Board* b, const int32_t* numbers) noexcept nogil:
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


cdef void give(Board* b, const int8_t* grid) noexcept nogil:
    cdef int row, column
    for row in range(b.height):
        for column in range(b.width):
            if grid[0] >= 0:
                put(b, cell_of(b, row, column), SEA if grid[0] else LAND, GIVEN)
            grid += 1


cdef void read(const Board* b, int8_t* grid) noexcept nogil:
    cdef int row, column, state
    for row in range(b.height):
        for column in range(b.width):
            state = at(b, cell_of(b, row, column)).state
            grid[row * b.width + column] = (state == SEA) - (state == UNDECIDED)


cdef void suppose(Board* b) noexcept nogil:
    assert not b.supposing and not b.broken and b.head == b.decided.size
    b.supposing, b.was_cut_off = True, b.maybe_cut_off
    b.marks[:] = [b.decided.size, b.joins.size, b.touches.size, b.merges.size]
    memcpy(b.saved, b.sea, 4 * b.words * sizeof(Word))


cdef void retract(Board* b) noexcept nogil:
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
