"""The moves on a solution under construction."""

from libc.stdlib cimport free

from fastgrid.native.base cimport allocate
from fastgrid.nurikabe.board cimport add, add_if, cell_of, pop

cdef enum:
    LONGEST_CHAIN = 400  # the most land that `splits_sea` follows; past it, assume that the sea would split


cdef int init_solution(Solution* s, const Board* b, IslandOptions options) except -1 nogil:
    s.board, s.options, s.meter = b, options, b.meter
    s.cells = <SolutionCell*>allocate(b.size, sizeof(SolutionCell) + 2 * sizeof(int))
    s.body = FixedInts(<int*>(s.cells + b.size), 0, b.size)
    s.flood = FixedInts(s.body.data + b.size, 0, b.size)
    return 0


cdef void release_solution(Solution* s) noexcept nogil:
    free(s.cells)
    free(s.history.data)
    free(s.pool_cells.data)


cdef void clear(Solution* s) noexcept nogil:
    cdef int p, row, column
    s.land = s.islands = s.ones = s.floods = s.history.size = s.pool_cells.size = 0
    for p in range(s.board.size):
        s.cells[p] = SolutionCell(OUTSIDE, 0, 0)
    for row in range(s.board.height):
        for column in range(s.board.width):
            cell_at(s, cell_of(s.board, row, column)).home = 0


cdef void revert(Solution* s, int size) noexcept nogil:
    while s.history.size > size:
        s.history.size -= 2
        reassign(s, s.history.data[s.history.size], s.history.data[s.history.size + 1])


cdef void trace(Solution* s, int p) noexcept nogil:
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


cdef bint splits_sea(Solution* s, int p) noexcept nogil:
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


cdef int remove_island(Solution* s, int home) except -1 nogil:
    cdef int i
    trace(s, home)
    for i in range(s.body.size):
        change(s, s.body.data[i], 0)
    return 0


cdef int remove_land(Solution* s, int p) except -1 nogil:
    cdef int home = cell_at(s, p).home
    cdef int i
    if p == home or not touches_sea(s, p):
        remove_island(s, home)
        return remove_island(s, mirror(s, home)) if s.options.symmetric and mirror(s, home) != home else 0
    change(s, p, 0)
    while find_cut_off(s, p, home):
        for i in range(s.body.size):
            change(s, s.body.data[i], 0)
    return 0


cdef bint find_cut_off(Solution* s, int p, int home) noexcept nogil:
    cdef int k
    for k in range(4):
        if cell_at(s, p + s.board.ring[2 * k]).home == home:
            trace(s, p + s.board.ring[2 * k])
            if cell_at(s, home).seen != s.floods:
                return True
    return False


cdef int set_number(Solution* s, int p) except -1 nogil:
    cdef int i
    trace(s, p)
    for i in range(s.body.size):
        change(s, s.body.data[i], p)
    return 0
