# Changes to an island that the solver could not settle.

from fastgrid.nurikabe.generate.packed.growth cimport extend, force_island, remove_pools
from fastgrid.nurikabe.generate.packed.solution cimport (
    Solution, below, cell_at, change, find_cut_off, mirror, pools_at, remove_land, revert, set_number,
    shortfall, touches_sea, trace,
)

cdef enum:
    TRIES = 6
    ONE_COST = 24  # the cost of each new island of size 1; moving the mean island the wrong way costs too
    TOLERANCE = 58  # the most that a change may cost in the first round


cdef inline int score_number(Solution* s, int p) noexcept nogil:
    # A number tells a solver most when it is close to other numbers, at a tip of its island, and on a cell
    # that the no-pool rule would not show to be land anyway.
    cdef int k, q, home = cell_at(s, p).home, sides = 0, score = below(s, 16)
    for k in range(0, 8, 2):
        q = p + s.board.ring[k + 1]
        score += 109 * (cell_at(s, q).home == q != home)
        q = p + s.board.ring[k]
        sides += cell_at(s, q).home == home
        if cell_at(s, q).home == 0:
            q += s.board.ring[k]
            score += 28 * (cell_at(s, q).home == q != home)
    return score + 91 * (sides == 1) + 54 * (pools_at(s, p) == 0)


cdef inline bint move_number(Solution* s, int home, bint may_stay) noexcept nogil:
    # Under symmetry the partner's number moves too, and so must stay on its own island.
    cdef int i, p, score, best = home, best_score = -1, partner = mirror(s, home)
    trace(s, home)
    for i in range(not may_stay, s.body.size):
        p = s.body.data[i]
        if s.options.symmetric and (partner == home or cell_at(s, mirror(s, p)).home != partner):
            continue
        score = score_number(s, p)
        if score > best_score:
            best, best_score = p, score
    if best == home:
        return False
    if s.options.symmetric:
        set_number(s, mirror(s, best))
    set_number(s, best)
    return True


cdef inline void place_numbers(Solution* s) noexcept nogil:
    # Move every number to where it is likely to help a solver.
    cdef int p
    for p in range(s.board.size):
        if cell_at(s, p).home == p:
            move_number(s, p, True)


cdef inline bint split(Solution* s, int p) noexcept nogil:
    # Turn p into sea, and give a number to each part that this cuts off.
    cdef int home = cell_at(s, p).home, islands = s.islands
    if s.options.symmetric or p == home or cell_at(s, home).size < 5:
        return False
    if pools_at(s, p) or not touches_sea(s, p):
        return False
    change(s, p, 0)
    while find_cut_off(s, p, home):
        if s.body.size < 2:
            return False
        set_number(s, s.body.data[below(s, s.body.size)])
    return s.islands > islands and cell_at(s, home).size > 1


cdef inline bint alter(Solution* s, int p, int round) noexcept nogil:
    cdef int home = cell_at(s, p).home
    # Mostly extend, split, or move the number. Choices from 52 up remove land and grow it again; those from
    # 54 up get likelier as the rounds go by.
    cdef int choice = below(s, 54)
    if below(s, 100) < min(round, 25 if s.options.symmetric else 10):
        choice = 54 + below(s, 4)
    if choice < 22:
        return extend(s, home)
    if choice < 44:
        return split(s, p)
    if choice < 52:
        return move_number(s, home, False)
    if choice == 57:
        return force_island(s, p) and remove_pools(s, 0, 2)
    if choice & 1:
        remove_land(s, p)
        return remove_pools(s, p, 0)
    remove_land(s, home)
    return remove_pools(s, 0, 1)


cdef inline bint repair(Solution* s, int p, int lack, int round) noexcept nogil:
    # Change the island at p at random, leaving a valid solution, or change nothing. Return whether it did.
    # `lack` is the `mean_shortfall`: a change that moves the mean island further from its target is refused.
    # The higher `round` is, the more of that is tolerated, and the likelier the island is to be regrown.
    cdef int start = s.history.size, before = shortfall(s), ones = s.ones, cost
    if cell_at(s, p).home == 0:
        return False
    for _ in range(TRIES):
        s.meter.work += 5
        s.pool_cells.size = 0
        if alter(s, p, round) and s.islands:
            cost = (shortfall(s) - before) * (3 * lack + 9) // 8 + ONE_COST * (s.ones - ones)
            if cost <= TOLERANCE + round:
                return True
        revert(s, start)
    return False
