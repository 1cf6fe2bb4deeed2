"""The moves on a solution under construction."""

from libc.stdlib cimport free

from fastgrid.native.base cimport allocate
from fastgrid.nurikabe.board cimport add, add_if, cell_of, pop

cdef enum:
    LONGEST_CHAIN = 400  # land that goes on for longer is taken to close a loop


cdef int shape_layout(Layout* a, const Board* b, Style style) except -1 nogil:
    a.board, a.style, a.meter = b, style, b.meter
    a.plots = <Plot*>allocate(b.size, sizeof(Plot) + 2 * sizeof(int))
    a.body = Stack(<int*>(a.plots + b.size), 0, b.size)
    a.flood = Stack(a.body.data + b.size, 0, b.size)
    return 0


cdef void release_layout(Layout* a) noexcept nogil:
    free(a.plots)
    free(a.history.data)
    free(a.wet.data)


cdef void clear(Layout* a) noexcept nogil:
    cdef int p, row, column
    a.land = a.islands = a.ones = a.floods = a.history.size = a.wet.size = 0
    for p in range(a.board.size):
        a.plots[p] = Plot(OUTSIDE, 0, 0)
    for row in range(a.board.height):
        for column in range(a.board.width):
            plot(a, cell_of(a.board, row, column)).home = 0


cdef void revert(Layout* a, int size) noexcept nogil:
    while a.history.size > size:
        a.history.size -= 2
        reassign(a, a.history.data[a.history.size], a.history.data[a.history.size + 1])


cdef void trace(Layout* a, int p) noexcept nogil:
    cdef int k, head = 0, home = plot(a, p).home
    cdef Plot* near
    a.floods += 1
    a.body.size, plot(a, p).seen = 0, a.floods
    add(&a.body, p)
    while head < a.body.size:
        p = a.body.data[head]
        head += 1
        for k in range(4):
            near = plot(a, p + a.board.ring[2 * k])
            add_if(&a.body, p + a.board.ring[2 * k], (near.home == home) & (near.seen != a.floods))
            near.seen = a.floods
    a.meter.work += head


cdef bint parts_sea(Layout* a, int p) noexcept nogil:
    # It does if two stretches of land or wall round p are already joined, by corners or by the frame.
    cdef const int* ring = &a.board.ring[0]
    cdef int starts[4]
    cdef int k, i, q, corner, following, count = 0, seas = 0, framed = 0, first_flood = a.floods + 1
    cdef bint at_frame
    cdef Plot* near
    for k in range(0, 8, 2):
        corner, following = p + ring[k + 1], p + ring[(k + 2) & 7]
        starts[count] = corner if plot(a, corner).home else following
        seas += plot(a, p + ring[k]).home == 0
        count += (plot(a, p + ring[k]).home == 0) & (plot(a, starts[count]).home != 0)
    if count < 2:
        return seas == 0
    for i in range(count):
        q, a.flood.size = starts[i], 0
        a.floods += 1
        at_frame = plot(a, q).home == OUTSIDE
        if not at_frame:
            if plot(a, q).seen >= first_flood:
                return True
            if i == count - 1 and not framed:
                break
            plot(a, q).seen = a.floods
            add(&a.flood, q)
        for _ in range(LONGEST_CHAIN):
            if not a.flood.size:
                break
            q = pop(&a.flood)
            a.meter.work += 1
            for k in range(8):
                near = plot(a, q + ring[k])
                at_frame |= near.home == OUTSIDE
                add_if(&a.flood, q + ring[k], (near.home > 0) & (near.seen != a.floods))
                near.seen = a.floods
        framed += at_frame
        if framed > 1 or a.flood.size:
            return True
    return False


cdef int sink_island(Layout* a, int home) except -1 nogil:
    cdef int i
    trace(a, home)
    for i in range(a.body.size):
        change(a, a.body.data[i], 0)
    return 0


cdef int sink(Layout* a, int p) except -1 nogil:
    cdef int home = plot(a, p).home
    cdef int i
    if p == home or not on_coast(a, p):
        sink_island(a, home)
        return sink_island(a, mirror(a, home)) if a.style.symmetric and mirror(a, home) != home else 0
    change(a, p, 0)
    while find_cut_off(a, p, home):
        for i in range(a.body.size):
            change(a, a.body.data[i], 0)
    return 0


cdef bint find_cut_off(Layout* a, int p, int home) noexcept nogil:
    cdef int k
    for k in range(4):
        if plot(a, p + a.board.ring[2 * k]).home == home:
            trace(a, p + a.board.ring[2 * k])
            if plot(a, home).seen != a.floods:
                return True
    return False


cdef int rehome(Layout* a, int p) except -1 nogil:
    cdef int i
    trace(a, p)
    for i in range(a.body.size):
        change(a, a.body.data[i], p)
    return 0
