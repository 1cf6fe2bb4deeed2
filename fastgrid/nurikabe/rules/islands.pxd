# The rules about one island, or one patch of land with no number.

from fastgrid.native.base cimport add, add_if, pop
from fastgrid.nurikabe.board cimport (
    BETWEEN_ISLANDS, FINISHED_ISLAND, JOINED, JUST_ENOUGH_ROOM, LAND, LAST_CELL, ONLY_WAY_TO_A_NUMBER,
    ONLY_WAY_TO_GROW, SEA, UNDECIDED, WALL, Board, Cell, Island, at, contradict, island_at, must_grow,
    new_flood, put, touch,
)


cdef inline void wake(Board* b, int i) noexcept nogil:
    cdef Island* island = island_at(b, i)
    add_if(&b.stale, i, not island.stale)
    island.stale = True


cdef inline void join(Board* b, int start) noexcept nogil:
    # Add a land cell, and the land that it leads to, to the island that it touches.
    cdef int i = at(b, start).owner
    cdef Island* island = island_at(b, i)
    cdef int next_join = b.joins.size
    cdef int p, q, k
    cdef Cell* near
    at(b, start).state = JOINED
    add(&b.joins, start)
    while next_join < b.joins.size:
        p = b.joins.data[next_join]
        next_join += 1
        island.need -= 1
        b.first_change, b.last_change = min(b.first_change, p), max(b.last_change, p)
        for k in range(4):
            q = p + b.ring[2 * k]
            near = at(b, q)
            if near.state & (SEA | WALL):
                continue
            if near.owner == 0:
                touch(b, q, i)
            elif near.owner != i:
                between_islands(b, q)
                continue
            if near.state == LAND:
                near.state = JOINED
                add(&b.joins, q)
    if island.need < 0:
        contradict(b, island.home, FINISHED_ISLAND)
    wake(b, i)


cdef inline void between_islands(Board* b, int p) noexcept nogil:
    # A cell that touches two islands is sea.
    if b.rules >> BETWEEN_ISLANDS & 1 or at(b, p).state != UNDECIDED:
        put(b, p, SEA, BETWEEN_ISLANDS)


cdef inline int next_exit(const Board* b, int p) noexcept nogil:
    # The first undecided cell in an island's list from p on. There must be one.
    while at(b, p).state != UNDECIDED:
        p = at(b, p).next_touched
    return p


cdef inline void finished_island(Board* b, Island* island) noexcept nogil:
    # An island of the right size is surrounded by sea.
    cdef int p = island.last_touched
    while island.need == 0 and island.exits:
        p = next_exit(b, p)
        put(b, p, SEA, FINISHED_ISLAND)


cdef inline void only_way_to_grow(Board* b, Island* island) noexcept nogil:
    # An island that is too small takes its only exit.
    if island.exits > 1 or not must_grow(island):
        return
    if island.exits:
        put(b, next_exit(b, island.last_touched), LAND, ONLY_WAY_TO_GROW)
    else:
        contradict(b, island.home, ONLY_WAY_TO_GROW)


cdef inline void last_cell(Board* b, Island* island) noexcept nogil:
    # An island lacks one cell and has two exits, which meet at a corner. Either finishes it, so the
    # outer cell that touches both is sea.
    cdef int p, q, k, corner
    if island.need != 1 or island.exits != 2:
        return
    p = next_exit(b, island.last_touched)
    q = next_exit(b, at(b, p).next_touched)
    p, q = min(p, q), max(p, q)
    if q - p != b.stride - 1 and q - p != b.stride + 1:
        return
    for k in range(2):
        corner = p + b.stride if k else q - b.stride
        if not at(b, corner).state & (JOINED | WALL):
            put(b, corner, SEA, LAST_CELL)


cdef inline void only_way_to_a_number(Board* b, int start) noexcept nogil:
    # Land with no number takes its only exit.
    cdef int mark, p, q, k, way = 0
    cdef Cell* near
    if at(b, start).state != LAND:
        return
    mark = new_flood(b)
    at(b, start).seen = mark
    add(&b.flood, start)
    while b.flood.size:
        p = pop(&b.flood)
        b.meter.work += 1
        for k in range(4):
            q = p + b.ring[2 * k]
            near = at(b, q)
            if near.state == UNDECIDED and q != way:
                if way:
                    return
                way = q
            elif near.state == LAND and near.seen != mark:
                near.seen = mark
                add(&b.flood, q)
    if way:
        put(b, way, LAND, ONLY_WAY_TO_A_NUMBER)
    else:
        contradict(b, start, ONLY_WAY_TO_A_NUMBER)


cdef inline void just_enough_room(Board* b, Island* island) noexcept nogil:
    # An island that can spread into just as many cells as it lacks takes them all.
    cdef int mark, p, q, k, head = 0
    cdef Cell* near
    cdef bint fresh
    if island.exits > island.need or not must_grow(island):
        return
    mark = new_flood(b)
    p = island.last_touched
    while b.flood.size < island.exits:
        p = next_exit(b, p)
        add(&b.flood, p)
        p = at(b, p).next_touched
    while head < b.flood.size <= island.need:
        p = b.flood.data[head]
        head += 1
        for k in range(4):
            q = p + b.ring[2 * k]
            near = at(b, q)
            fresh = ((near.state & (SEA | WALL) | near.owner) == 0) & (near.seen != mark)
            near.seen = mark
            add_if(&b.flood, q, fresh)
    b.meter.work += head
    if b.flood.size < island.need:
        contradict(b, island.home, JUST_ENOUGH_ROOM)
    elif b.flood.size == island.need:
        while b.flood.size:
            put(b, pop(&b.flood), LAND, JUST_ENOUGH_ROOM)
