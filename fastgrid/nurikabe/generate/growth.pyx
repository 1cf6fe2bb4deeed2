"""Grows islands until no pool is left.

Islands that are packed tightly against each other leave the solver few choices, so each new cell is the
best by a score that favours contact. The weights came from a search for the least work at a given spread
of island sizes and share of straight islands.
"""

from fastgrid.native.base cimport poll, push
from fastgrid.nurikabe.board cimport cell_of
from fastgrid.nurikabe.generate.layout cimport (
    OUTSIDE, below, change, clear, mean_shortfall, mirror, parts_sea, plot, pools_at, revert, sink, touching,
    trace,
)

cdef enum:
    BARRED = -1000000
    TIP = 16  # an island grows from this many of its cells, the farthest from its number
    WINDING_MEAN = 64  # islands wind up to this mean, and run straight above it


cdef struct Taste:
    int noise  # added at random to every score
    # What a new cell of land scores for...
    int pool  # each pool that it ends
    int rival_corner, own_corner  # land at each corner
    int rival_facing, edge_facing  # what lies across each side's cell of sea
    int edge, own_side  # what lies at each side
    int third_in_line, fourth_in_line
    int depth  # each step from the number, when an island grows
    # ...and when it is chosen to end a pool:
    int draining  # more for each pool
    int extending  # joining an island, not starting one
    int lonely  # joining a 1
    int crowded  # less for each cell of that island
    int hunger  # joining, for each quarter cell that the mean island lacks
    # How a new island's size is drawn, in sixteenths of a cell:
    int bias, gain  # added to the mean; and for each quarter cell that it lacks
    int steadiness  # the share that is fixed, in 32nds


cdef inline Taste taste_of(const Layout* a) noexcept nogil:
    if a.style.mean > WINDING_MEAN:
        return Taste(
            pool=398, rival_corner=107, own_corner=-364, rival_facing=358, edge_facing=-243, edge=-281,
            own_side=153, third_in_line=100, fourth_in_line=382, depth=-43, draining=-351, extending=377,
            lonely=167, crowded=30, hunger=63, bias=-53, gain=21, steadiness=28, noise=400,
        )
    if a.style.symmetric:
        return Taste(
            pool=-38, rival_corner=37, own_corner=-126, rival_facing=93, edge_facing=21, edge=96,
            own_side=-71, third_in_line=93, fourth_in_line=-81, depth=48, draining=-56, extending=59,
            lonely=77, crowded=7, hunger=45, bias=-9, gain=11, steadiness=28, noise=32,
        )
    return Taste(
        pool=-95, rival_corner=49, own_corner=-105, rival_facing=83, edge_facing=19, edge=70,
        own_side=-35, third_in_line=-55, fourth_in_line=-26, depth=25, draining=-17, extending=46,
        lonely=42, crowded=-3, hunger=42, bias=-16, gain=15, steadiness=20, noise=32,
    )


cdef inline int merit(Layout* a, const Taste* taste, int p, int home) noexcept nogil:
    # The score of p as a cell of an island, or of a new one if `home` is 0.
    cdef int k, step, near, beyond, score = below(a, taste.noise) + taste.pool * pools_at(a, p)
    for k in range(0, 8, 2):
        near = plot(a, p + a.board.ring[k + 1]).home
        score += (near > 0) * (taste.own_corner if near == home else taste.rival_corner)
        step = a.board.ring[k]
        near = plot(a, p + step).home
        if near == OUTSIDE:
            score += taste.edge
            continue
        beyond = plot(a, p + 2 * step).home
        if near == 0:
            score += taste.rival_facing * ((beyond > 0) & (beyond != home)) + taste.edge_facing * (beyond < 0)
            continue
        score += taste.own_side
        if beyond == home:
            score += taste.third_in_line + taste.fourth_in_line * (plot(a, p + 3 * step).home == home)
    return score


cdef int take_best(Layout* a, const int* cells, int* scores, int count) noexcept nogil:
    # Remove and return the best of the cells that would not part the sea, or 0.
    cdef int i, best
    while count:
        best = 0
        for i in range(1, count):
            best = i if scores[i] > scores[best] else best
        if scores[best] == BARRED:
            break
        scores[best] = BARRED
        if not parts_sea(a, cells[best]):
            return cells[best]
    return 0


cdef int extend(Layout* a, int home) except -1 nogil:
    cdef Taste taste = taste_of(a)
    cdef int cells[4 * TIP]
    cdef int scores[4 * TIP]
    cdef int i, k, p, count = 0
    if plot(a, home).size >= a.style.largest:
        return 0
    trace(a, home)
    for i in range(max(a.body.size - TIP, 0), a.body.size):
        for k in range(4):
            p = a.body.data[i] + a.board.ring[2 * k]
            if plot(a, p).home == 0 and touching(a, p) == home:
                cells[count], scores[count] = p, taste.depth * i + merit(a, &taste, p, home)
                count += 1
    p = take_best(a, cells, scores, count)
    if p:
        change(a, p, home)
    return p != 0


cdef int grow(Layout* a, int home) except -1 nogil:
    # Extend a new island to a random size: a fixed part, and a geometric one.
    cdef Taste taste = taste_of(a)
    cdef int mean = max(a.style.mean + taste.bias + taste.gain * mean_shortfall(a) // 4, 16)
    cdef int fixed = max(mean * taste.steadiness // 32, 16)
    cdef int goal = (fixed + below(a, 16)) // 16
    while below(a, mean - fixed + 16) >= 16:
        goal += 1
    while plot(a, home).size < goal and extend(a, home):
        pass
    return 0


cdef int found(Layout* a, int p) except -1 nogil:
    # Start an island at p, which touches none and does not part the sea. Return 0 if symmetry forbids it.
    cdef int start = a.history.size, twin = mirror(a, p) if a.style.symmetric else p
    change(a, p, p)
    if twin != p:
        if plot(a, twin).home or touching(a, twin) or parts_sea(a, twin):
            revert(a, start)
            return 0
        change(a, twin, twin)
        grow(a, twin)
    grow(a, p)
    return 1


cdef int make_way(Layout* a, int p) except -1 nogil:
    cdef int k, q
    for k in range(5):
        q = p + a.board.ring[2 * k] if k < 4 else p
        if plot(a, q).home > 0:
            sink(a, q)
    return 0


cdef int plant(Layout* a, int p) except -1 nogil:
    make_way(a, p)
    if a.style.symmetric:
        make_way(a, mirror(a, p))
    return not parts_sea(a, p) and found(a, p)


cdef int end_pool(Layout* a, int corner, int spared) except -1 nogil:
    cdef Taste taste = taste_of(a)
    cdef int cells[4]
    cdef int scores[4]
    cdef int k, p, home, size
    cells[:] = [corner, corner + 1, corner + a.board.stride, corner + a.board.stride + 1]
    for k in range(4):
        p = cells[k]
        home = touching(a, p)
        size = plot(a, home).size if home > 0 else 0
        if home < 0 or p == spared or size >= a.style.largest:
            scores[k] = BARRED
            continue
        scores[k] = merit(a, &taste, p, home) + taste.draining * pools_at(a, p)
        if home:
            scores[k] += taste.extending + taste.hunger * mean_shortfall(a) // 4
            scores[k] += taste.lonely * (size == 1) - taste.crowded * size
    while True:
        p = take_best(a, cells, scores, 4)
        if p == 0:
            return 0
        home = touching(a, p)
        if home:
            change(a, p, home)
        if home or found(a, p):
            return 1


cdef int evict(Layout* a, int corner, int radius) except -1 nogil:
    # Sink some land near a pool that nothing can end.
    cdef int p, row, column
    for _ in range(16):
        row = corner // a.board.stride - 1 - radius + below(a, 2 * radius + 2)
        column = corner % a.board.stride - 1 - radius + below(a, 2 * radius + 2)
        if 0 <= row < a.board.height and 0 <= column < a.board.width:
            p = cell_of(a.board, row, column)
            if a.style.symmetric and below(a, 2):
                p = mirror(a, p)
            if plot(a, p).home:
                return sink(a, p)
    return 0


cdef inline int pool_with(const Layout* a, int p) noexcept nogil:
    # The top left cell of a pool that p is in, or 0.
    cdef int k, top, bottom
    for k in range(4):
        top = p - (k & 1) - (k >> 1) * a.board.stride
        bottom = top + a.board.stride
        if not plot(a, top).home | plot(a, top + 1).home | plot(a, bottom).home | plot(a, bottom + 1).home:
            return top
    return 0


cdef int drain(Layout* a, int spared, int evictions) except -1 nogil:
    cdef int corner, stalls = 0, fewest = a.wet.size
    while a.wet.size:
        corner = pool_with(a, a.wet.data[a.wet.size - 1])
        if corner == 0:
            a.wet.size -= 1
            continue
        a.meter.work += 20
        poll(a.meter)
        if end_pool(a, corner, spared):
            continue
        if evictions == 0:
            return 0
        evictions -= 1
        stalls = stalls + 1 if a.wet.size >= fewest else 0
        fewest = min(fewest, a.wet.size)
        evict(a, corner, 1 + below(a, min(stalls // 4, 4) + 1))
    return 1


cdef int list_cells(Layout* a) except -1 nogil:
    # Work goes outwards from a random cell, so that each island is packed against earlier ones.
    cdef int width = a.board.width, height = a.board.height
    cdef int top = below(a, height)
    cdef int left = below(a, width)
    cdef int radius, row, column, step
    for radius in range(max(top, height - 1 - top, left, width - 1 - left), -1, -1):
        for row in range(max(top - radius, 0), min(top + radius + 1, height)):
            step = 1 if row == top - radius or row == top + radius else 2 * radius
            column = left - radius
            while column <= left + radius:
                if 0 <= column < width:
                    push(&a.wet, cell_of(a.board, row, column))
                column += step
    return 0


cdef int lay_out(Layout* a) except -1 nogil:
    cdef int p = cell_of(a.board, 0, 0)
    clear(a)
    if a.board.width > 1 and a.board.height > 1:
        list_cells(a)
        return drain(a, 0, 4 * a.board.size)
    # A strip has no pools, and land can lie only at its ends.
    for _ in range(2):
        if below(a, 4) and not (plot(a, p).home or touching(a, p) or parts_sea(a, p)):
            found(a, p)
        p = mirror(a, p)
    return a.islands > 0
