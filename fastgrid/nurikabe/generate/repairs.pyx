"""Changes to an island that the solver could not settle."""

from fastgrid.nurikabe.generate.growth cimport drain, extend, plant
from fastgrid.nurikabe.generate.layout cimport (
    below, change, find_cut_off, mirror, on_coast, plot, pools_at, rehome, revert, shortfall, sink, trace,
)

cdef enum:
    TRIES = 6
    ONE_COST = 24  # of making a 1, beside the cost of moving the mean island the wrong way
    TOLERANCE = 58  # the most that a change may cost in the first round


cdef int appeal(Layout* a, int p) noexcept nogil:
    # A number helps most at a tip that no pool calls for, and close to other numbers.
    cdef int k, q, home = plot(a, p).home, sides = 0, score = below(a, 16)
    for k in range(0, 8, 2):
        q = p + a.board.ring[k + 1]
        score += 109 * (plot(a, q).home == q != home)
        q = p + a.board.ring[k]
        sides += plot(a, q).home == home
        if plot(a, q).home == 0:
            q += a.board.ring[k]
            score += 28 * (plot(a, q).home == q != home)
    return score + 91 * (sides == 1) + 54 * (pools_at(a, p) == 0)


cdef int move_number(Layout* a, int home, bint may_stay) except -1 nogil:
    # Under symmetry the twin number moves too, and so must stay on its own island.
    cdef int i, p, score, best = home, best_score = -1, twin = mirror(a, home)
    trace(a, home)
    for i in range(not may_stay, a.body.size):
        p = a.body.data[i]
        if a.style.symmetric and (twin == home or plot(a, mirror(a, p)).home != twin):
            continue
        score = appeal(a, p)
        if score > best_score:
            best, best_score = p, score
    if best == home:
        return 0
    if a.style.symmetric:
        rehome(a, mirror(a, best))
    rehome(a, best)
    return 1


cdef int place_numbers(Layout* a) except -1 nogil:
    cdef int p
    for p in range(a.board.size):
        if plot(a, p).home == p:
            move_number(a, p, True)
    return 0


cdef int split(Layout* a, int p) except -1 nogil:
    # Let the sea in at p, and give a number to each part that this cuts off.
    cdef int home = plot(a, p).home, islands = a.islands
    if a.style.symmetric or p == home or plot(a, home).size < 5 or pools_at(a, p) or not on_coast(a, p):
        return 0
    change(a, p, 0)
    while find_cut_off(a, p, home):
        if a.body.size < 2:
            return 0
        rehome(a, a.body.data[below(a, a.body.size)])
    return a.islands > islands and plot(a, home).size > 1


cdef int alter(Layout* a, int p, int round) except -1 nogil:
    cdef int home = plot(a, p).home
    cdef int choice = below(a, 54)
    if below(a, 100) < min(round, 25 if a.style.symmetric else 10):
        choice = 54 + below(a, 4)
    if choice < 22:
        return extend(a, home)
    if choice < 44:
        return split(a, p)
    if choice < 52:
        return move_number(a, home, False)
    if choice == 57:
        return plant(a, p) and drain(a, 0, 2)
    if choice & 1:
        sink(a, p)
        return drain(a, p, 0)
    sink(a, home)
    return drain(a, 0, 1)


cdef int repair(Layout* a, int p, int lack, int round) except -1 nogil:
    cdef int start = a.history.size, before = shortfall(a), ones = a.ones, cost
    if plot(a, p).home == 0:
        return 0
    for _ in range(TRIES):
        a.meter.work += 5
        a.wet.size = 0
        if alter(a, p, round) and a.islands:
            cost = (shortfall(a) - before) * (3 * lack + 9) // 8 + ONE_COST * (a.ones - ones)
            if cost <= TOLERANCE + round:
                return 1
        revert(a, start)
    return 0
