# The rules about the sea.
#
# The sea is cut in two just when land and walls, meeting at edges or corners, form a loop with sea on
# both sides. So keeping them in groups makes connectivity a local question: a cell closes a loop if one
# group lies on two sides of it. Such a cell is a cut cell: an articulation point of the non-land cells.

from fastgrid.native.base cimport add, add_if, bit, lowest, pop
from fastgrid.nurikabe.board cimport (
    LAND, NO_POOL, SEA, SEA_MUST_CONNECT, UNDECIDED, Board, Cell, at, contradict, new_flood, put, splice,
)

cdef enum Cut:
    NO_LOOP
    ONE_SIDED  # a loop, but with sea on one side at most
    SPLIT_SEA


cdef inline void no_pool(Board* b, int p) noexcept nogil:
    # The fourth cell of a 2×2 square that has three of sea is land. p is new sea.
    cdef int k, total, side, corner, other
    for k in range(4):
        side, corner, other = p + b.ring[2 * k], p + b.ring[2 * k + 1], p + b.ring[(2 * k + 2) & 7]
        total = at(b, side).state + at(b, corner).state + at(b, other).state
        if total & ~1 == 2:
            if at(b, side).state == UNDECIDED:
                corner = side
            elif at(b, other).state == UNDECIDED:
                corner = other
            put(b, corner, LAND, NO_POOL)


cdef inline bint find_barriers(const Board* b, int p, int* groups) noexcept nogil:
    # A side of p is open if its neighbour there is neither land nor wall.
    # For each open side of p, find the group that comes next clockwise, if it comes before the next open
    # side. Other sides get distinct negative numbers. Return whether a group turns up twice.
    cdef int k, corner, following, absent
    for k in range(4):
        corner = at(b, p + b.ring[2 * k + 1]).group
        following = at(b, p + b.ring[(2 * k + 2) & 7]).group
        corner = max(corner, following)
        absent = -((at(b, p + b.ring[2 * k]).group != 0) | (corner == 0))
        groups[k] = corner & ~absent | ~k & absent
    return (
        (groups[0] == groups[1]) | (groups[0] == groups[2]) | (groups[0] == groups[3])
        | (groups[1] == groups[2]) | (groups[1] == groups[3]) | (groups[2] == groups[3])
    )


cdef inline bint leads_to_sea(Board* b, int start, int barred) noexcept nogil:
    # Whether a path of undecided cells that avoids `barred` leads from `start` to sea.
    cdef int mark, p, q, k, head = 0
    cdef Cell* near
    if at(b, start).state == SEA:
        return True
    mark = new_flood(b)
    at(b, start).seen = at(b, barred).seen = mark
    add(&b.flood, start)
    while head < b.flood.size:
        p = b.flood.data[head]
        head += 1
        b.meter.work += 1
        for k in range(4):
            q = p + b.ring[2 * k]
            near = at(b, q)
            if near.state == SEA:
                return True
            add_if(&b.flood, q, (near.group == 0) & (near.seen != mark))
            near.seen = mark
    return False


cdef inline Cut cut_by(Board* b, int p) noexcept nogil:
    # What land at p would do. Bit k of `sea_sides` says that side k leads to sea. Two sides that meet the
    # same group close a loop, which parts the sides between them from the rest.
    cdef int groups[4]
    cdef int i, j, k, between, sea_sides = 0
    if not find_barriers(b, p, groups):
        return NO_LOOP
    for k in range(4):
        if groups[k] > 0:
            sea_sides |= leads_to_sea(b, p + b.ring[2 * k], p) << k
    for j in range(1, 4):
        for i in range(j):
            between = (2 << j) - (2 << i)
            if (groups[i] == groups[j]) & (sea_sides & between != 0) & (sea_sides & ~between != 0):
                return SPLIT_SEA
    return ONE_SIDED


cdef inline void queue_neighbours(Board* b, int p) noexcept nogil:
    cdef int k
    cdef Cell* near
    cdef bint fresh
    for k in range(8):
        near = at(b, p + b.ring[k])
        fresh = (near.state | near.queued) == 0
        add_if(&b.cut_candidates, p + b.ring[k], fresh)
        near.queued |= fresh


cdef inline void link(Board* b, int small, int large) noexcept nogil:
    splice(b, small, large)
    at(b, large).members += at(b, small).members
    add(&b.merges, small)
    add(&b.merges, large)


cdef inline void merge(Board* b, int small, int large) noexcept nogil:
    # Any new cut cell lies next to the smaller group.
    cdef int p
    if at(b, small).members > at(b, large).members:
        small, large = large, small
    p = small
    while True:
        at(b, p).group = large
        queue_neighbours(b, p)
        p = at(b, p).next_member
        if p == small:
            break
    b.meter.work += at(b, small).members
    link(b, small, large)


cdef inline void group_land(Board* b, int p) noexcept nogil:
    # Put new land into a group, and see whether that cuts anything off.
    cdef Cut cut = cut_by(b, p)
    cdef Cell* cell = at(b, p)
    cdef int k, group, high = 0
    cdef unsigned low = -1
    if cut == SPLIT_SEA:
        contradict(b, p, SEA_MUST_CONNECT)
        return
    b.maybe_cut_off |= cut == ONE_SIDED
    for k in range(8):
        group = at(b, p + b.ring[k]).group
        high, low = max(high, group), min(low, <unsigned>(group - 1))
    cell.group, cell.next_member, cell.members = p, p, 1
    queue_neighbours(b, p)
    if high:
        cell.group = high
        link(b, p, high)
    if high > <int>(low + 1):
        for k in range(8):
            group = at(b, p + b.ring[k]).group
            if (group != 0) & (group != cell.group):
                merge(b, cell.group, group)


cdef inline void sea_must_connect(Board* b, int p) noexcept nogil:
    # A cut cell with sea on both sides is sea. Any other is remembered, as sea may yet appear on both.
    cdef Cut cut = cut_by(b, p)
    if cut == SPLIT_SEA:
        put(b, p, SEA, SEA_MUST_CONNECT)
    elif cut == ONE_SIDED:
        b.cut_cells[p >> 6] |= bit(p)
    else:
        b.cut_cells[p >> 6] &= ~bit(p)


cdef inline void cut_off_from_the_sea(Board* b) noexcept nogil:
    # Cells that the sea cannot get to are land.
    cdef int mark, p, q, k, word = 0
    cdef Cell* near
    while word < b.words and not b.sea[word]:
        word += 1
    if word == b.words:
        return
    b.maybe_cut_off = False
    b.meter.work += b.size // 2
    mark = new_flood(b)
    p = 64 * word + lowest(b.sea[word])
    at(b, p).seen = mark
    add(&b.flood, p)
    while b.flood.size:
        p = pop(&b.flood)
        for k in range(4):
            q = p + b.ring[2 * k]
            near = at(b, q)
            add_if(&b.flood, q, (near.state <= SEA) & (near.seen != mark))
            near.seen = mark
    for p in range(b.size):
        if (at(b, p).state <= SEA) & (at(b, p).seen != mark):
            put(b, p, LAND, SEA_MUST_CONNECT)
