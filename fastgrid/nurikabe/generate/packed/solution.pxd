# A solution under construction. Its cells are numbered as a Board's are.
#
# Every change keeps the islands apart and the sea connected. Pools may come and go: `remove_pools` ends them.

from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from fastgrid.native.base cimport Ints, Meter, add, add_if, allocate, pop, reserve, within
from fastgrid.native.random cimport random_below
from fastgrid.nurikabe.board cimport Board, cell_of

cdef enum:
    OUTSIDE = -1


cdef struct SolutionCell:
    int home  # the cell of its island's number, 0 for sea, or OUTSIDE
    int size  # of the island whose number is here
    int seen  # the id of the last flood fill that visited it


cdef struct IslandOptions:
    int mean  # the mean island wanted, in sixteenths of a cell
    int largest
    bint symmetric


cdef struct Solution:
    # Zeroed before `init_solution`, and released after its last use.
    const Board* board  # for its geometry
    IslandOptions options
    SolutionCell* cells
    int land, islands, ones  # how many cells of land, islands, and islands of size 1
    Ints history  # pairs: a cell, and the home that it had
    Ints pool_cells  # cells that may be part of a pool
    Ints body  # the cells of one island
    Ints flood
    int floods
    uint64_t random  # the state of a SplitMix64 stream
    Meter* meter


cdef enum:
    LONGEST_CHAIN = 400  # the most land that `splits_sea` follows; past it, assume that the sea would split


cdef inline SolutionCell* cell_at(const Solution* s, int p) noexcept nogil:
    return &s.cells[within(p, s.flood.room)]


cdef inline int mirror(const Solution* s, int p) noexcept nogil:
    return s.board.size - 1 - p


cdef inline int shortfall(const Solution* s) noexcept nogil:
    # How much land the islands lack to have the mean wanted, in sixteenths of a cell.
    return s.options.mean * s.islands - 16 * s.land


cdef inline int mean_shortfall(const Solution* s) noexcept nogil:
    # The shortfall per island, clamped to one cell either way. The 6 damps it while islands are few.
    return max(-16, min(shortfall(s) // (s.islands + 6), 16))


cdef inline int below(Solution* s, int bound) noexcept nogil:
    # A random number from 0 to bound - 1. C leaves the order of calls within an expression open, so no
    # expression may draw twice.
    return random_below(&s.random, bound)


cdef inline void reassign(Solution* s, int p, int home) noexcept nogil:
    cdef int old = cell_at(s, p).home
    cell_at(s, old).size -= 1
    if old:
        s.ones += (cell_at(s, old).size == 1) - (cell_at(s, old).size == 0)
    cell_at(s, home).size += 1
    if home:
        s.ones += (cell_at(s, home).size == 1) - (cell_at(s, home).size == 2)
    s.land += (home != 0) - (old != 0)
    s.islands += (home == p) - (old == p)
    cell_at(s, p).home = home


cdef inline void change(Solution* s, int p, int home) noexcept nogil:
    # With no memory to record it, the change is still made, so that the caller's loop comes to its end.
    if reserve(s.meter, &s.history, 2) == 0 and reserve(s.meter, &s.pool_cells, 1) == 0:
        add(&s.history, p)
        add(&s.history, cell_at(s, p).home)
        add_if(&s.pool_cells, p, home == 0)
    reassign(s, p, home)


cdef inline int touching(const Solution* s, int p) noexcept nogil:
    # The home of the one island next to p: 0 if there is none, and -1 if there are more.
    cdef int k, home, low = 1 << 30, high = 0
    for k in range(4):
        home = cell_at(s, p + s.board.ring[2 * k]).home
        high = max(high, home)
        low = min(low, home if home > 0 else 1 << 30)
    return high if low >= high else -1


cdef inline bint touches_sea(const Solution* s, int p) noexcept nogil:
    cdef int k
    for k in range(4):
        if cell_at(s, p + s.board.ring[2 * k]).home == 0:
            return True
    return False


cdef inline int pools_at(const Solution* s, int p) noexcept nogil:
    # How many pools p is part of, or would be if it were sea.
    cdef const int* ring = &s.board.ring[0]
    cdef int k, count = 0
    for k in range(0, 8, 2):
        count += not (
            cell_at(s, p + ring[k]).home | cell_at(s, p + ring[k + 1]).home
            | cell_at(s, p + ring[(k + 2) & 7]).home
        )
    return count


cdef inline int init_solution(Solution* s, const Board* b, IslandOptions options) noexcept nogil:
    s.board, s.options, s.meter = b, options, b.meter
    s.cells = <SolutionCell*>allocate(b.meter, b.size, sizeof(SolutionCell) + 2 * sizeof(int))
    if s.cells == NULL:
        return -1
    s.body = Ints(<int*>(s.cells + b.size), 0, b.size)
    s.flood = Ints(s.body.data + b.size, 0, b.size)
    return reserve(b.meter, &s.pool_cells, b.size)


cdef inline void release_solution(Solution* s) noexcept nogil:
    free(s.cells)
    free(s.history.data)
    free(s.pool_cells.data)


cdef inline void clear(Solution* s) noexcept nogil:
    # Make everything sea.
    cdef int p, row, column
    s.land = s.islands = s.ones = s.floods = s.history.size = s.pool_cells.size = 0
    for p in range(s.board.size):
        s.cells[p] = SolutionCell(OUTSIDE, 0, 0)
    for row in range(s.board.height):
        for column in range(s.board.width):
            cell_at(s, cell_of(s.board, row, column)).home = 0


cdef inline void revert(Solution* s, int size) noexcept nogil:
    # Take back the changes since `history` had this size.
    while s.history.size > size:
        s.history.size -= 2
        reassign(s, s.history.data[s.history.size], s.history.data[s.history.size + 1])


cdef inline void trace(Solution* s, int p) noexcept nogil:
    # List in `body` the cells joined to p that share its home, nearest first.
    cdef int k, head = 0, home = cell_at(s, p).home
    cdef SolutionCell* near
    s.floods += 1
    s.body.size, cell_at(s, p).seen = 0, s.floods
    add(&s.body, p)
    while head < s.body.size:
        p = s.body.data[head]
        head += 1
        for k in range(4):
            near = cell_at(s, p + s.board.ring[2 * k])
            add_if(&s.body, p + s.board.ring[2 * k], (near.home == home) & (near.seen != s.floods))
            near.seen = s.floods
    s.meter.work += head


cdef inline bint splits_sea(Solution* s, int p) noexcept nogil:
    # Whether making p land would cut the sea in two, or leave none.
    # Land at p splits the sea if it closes a loop: if two separate stretches of land or wall around p are
    # already connected elsewhere, through edges, corners or the frame.
    cdef const int* ring = &s.board.ring[0]
    cdef int starts[4]
    cdef int k, i, q, corner, following, count = 0, seas = 0, framed = 0, first_flood = s.floods + 1
    cdef bint at_frame
    cdef SolutionCell* near
    for k in range(0, 8, 2):
        corner, following = p + ring[k + 1], p + ring[(k + 2) & 7]
        starts[count] = corner if cell_at(s, corner).home else following
        seas += cell_at(s, p + ring[k]).home == 0
        count += (cell_at(s, p + ring[k]).home == 0) & (cell_at(s, starts[count]).home != 0)
    if count < 2:
        return seas == 0
    for i in range(count):
        q, s.flood.size = starts[i], 0
        s.floods += 1
        at_frame = cell_at(s, q).home == OUTSIDE
        if not at_frame:
            if cell_at(s, q).seen >= first_flood:
                return True
            if i == count - 1 and not framed:
                break
            cell_at(s, q).seen = s.floods
            add(&s.flood, q)
        for _ in range(LONGEST_CHAIN):
            if not s.flood.size:
                break
            q = pop(&s.flood)
            s.meter.work += 1
            for k in range(8):
                near = cell_at(s, q + ring[k])
                at_frame |= near.home == OUTSIDE
                add_if(&s.flood, q + ring[k], (near.home > 0) & (near.seen != s.floods))
                near.seen = s.floods
        framed += at_frame
        if framed > 1 or s.flood.size:
            return True
    return False


cdef inline void remove_island(Solution* s, int home) noexcept nogil:
    cdef int i
    trace(s, home)
    for i in range(s.body.size):
        change(s, s.body.data[i], 0)


cdef inline void remove_land(Solution* s, int p) noexcept nogil:
    # Turn a cell of land into sea, along with any part of its island that this cuts off from the number. If
    # the cell is the number, or has no sea beside it, the whole island goes, and under symmetry its partner
    # too.
    cdef int home = cell_at(s, p).home
    cdef int i
    if p == home or not touches_sea(s, p):
        remove_island(s, home)
        if s.options.symmetric and mirror(s, home) != home:
            remove_island(s, mirror(s, home))
        return
    change(s, p, 0)
    while find_cut_off(s, p, home):
        for i in range(s.body.size):
            change(s, s.body.data[i], 0)


cdef inline bint find_cut_off(Solution* s, int p, int home) noexcept nogil:
    # List in `body` a part of an island that lies next to p and is cut off from its number, if there is one.
    cdef int k
    for k in range(4):
        if cell_at(s, p + s.board.ring[2 * k]).home == home:
            trace(s, p + s.board.ring[2 * k])
            if cell_at(s, home).seen != s.floods:
                return True
    return False


cdef inline void set_number(Solution* s, int p) noexcept nogil:
    # Give the cells joined to p that share its home a number at p.
    cdef int i
    trace(s, p)
    for i in range(s.body.size):
        change(s, s.body.data[i], p)
