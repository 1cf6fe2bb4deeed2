# The moves on a sketch, each scored from the cells and islands that it touches.

from libc.stdint cimport int64_t

from fastgrid.native.base cimport reserve, within
from fastgrid.nurikabe.generate.natural.looks cimport BIT, FEW_VALUES, GRAIN, VALUES, Isle
from fastgrid.nurikabe.generate.natural.sketch cimport (
    ANYTHING, FAULT, Move, Sketch, Totals, all_faults, change_land, change_number, delist, enlist, give_home,
    island_faults, label, move_at, moves_made, opposite, survey, toggle_land,
)
from fastgrid.nurikabe.generate.natural.windows cimport IS_LAND, IS_NUMBER, RING, SIDES

cdef enum:
    HOPE = 2 * BIT  # a flip is weighed in full only if its windows leave it this close to being accepted
    VARIETY = 4 * BIT  # for each value in use, of a theme with few
    LARGEST_PULL = 5 * BIT // 2  # for each cell of the largest island, up to the theme's
    MEAN_PULL = 6  # times the square of the land that the mean island lacks, in sixteenths, for each cell


cdef inline bint cuts_sea(Sketch* s, int p) noexcept nogil:
    # Whether making p land would cut the sea in two, or leave none.
    # A walker leaves by each side that is sea, and keeps its left hand on the shore. If it comes back by the
    # next such side to its left, it has gone round land that p does not join to itself. They take turns, and
    # the last need not finish, so the cost is that of the shortest shore.
    cdef int ring = s.windows[p] & RING, walkers = 0, k, heading
    cdef int cells[4]
    cdef int headings[4]
    cdef int endings[4]
    if s.tables.arcs[ring] < 2:
        return s.tables.arcs[ring] == 0
    for k in range(4):
        if not ring >> 2 * k & 1:
            heading = (k + 3) & 3
            while ring >> 2 * heading & 1:
                heading = (heading + 3) & 3
            cells[walkers], headings[walkers], endings[walkers] = p + s.ring[2 * k], k, heading ^ 2
            walkers += 1
    while walkers > 2:
        s.meter.work += 1
        k = walkers
        while k:
            k -= 1
            heading = s.tables.onward[s.windows[cells[k]] & RING][headings[k]]
            cells[k], headings[k] = cells[k] + s.ring[2 * heading], heading
            if cells[k] == p:
                if heading != endings[k]:
                    return True
                walkers -= 1
                cells[k], headings[k], endings[k] = cells[walkers], headings[walkers], endings[walkers]
    if walkers < 2:
        return False
    # Most often there are just two, and they stay in registers.
    cdef int one = cells[0], other = cells[1], one_way = headings[0], other_way = headings[1], steps = 0
    while (one != p) & (other != p):
        one_way = s.tables.onward[s.windows[one] & RING][one_way]
        other_way = s.tables.onward[s.windows[other] & RING][other_way]
        one, other, steps = one + s.ring[2 * one_way], other + s.ring[2 * other_way], steps + 1
    s.meter.work += steps
    return (one == p and one_way != endings[0]) or (other == p and other_way != endings[1])


cdef inline int64_t score_totals(const Sketch* s) noexcept nogil:
    # The part of the score that is about the whole board, times the area.
    cdef const Totals* t = &s.totals
    cdef int64_t lack = s.theme.mean * t.islands - 16 * t.land if s.theme.mean else 0
    cdef int64_t plain = LARGEST_PULL * min(t.largest, s.theme.largest) + <int64_t>s.island_bonus * t.islands
    plain -= <int64_t>s.theme.bias.land_penalty * t.land
    plain += t.values * (s.looks.weights[VALUES + s.theme.family] + VARIETY * (s.theme.family == FEW_VALUES))
    return (
        plain * s.width * s.height - MEAN_PULL * lack * lack
        + <int64_t>t.grain * t.grain * s.looks.weights[GRAIN]
    )


cdef inline bint among(const Isle* isles, int count, int home) noexcept nogil:
    cdef int i
    for i in range(count):
        if isles[i].home == home:
            return True
    return False


cdef inline int exchange(Sketch* s, const Isle* olds, int gone, const Isle* news, int come) noexcept nogil:
    # Replace some islands by others, in all but `homes` and `isles`. Return the change in their own scores
    # and in those of their numbers; `score_totals` has the rest.
    cdef int i, gain = 0
    for i in range(come):
        enlist(s, news[i].size)
        gain += news[i].score + (0 if among(olds, gone, news[i].home) else change_number(s, news[i].home))
    for i in range(gone):
        delist(s, olds[i].size)
        gain -= olds[i].score - (0 if among(news, come, olds[i].home) else change_number(s, olds[i].home))
    return gain


cdef inline bint decide(
    Sketch* s, Move* move, int gain, int least, Totals before, int64_t score, int faults
) noexcept nogil:
    # Finish a move whose land has been changed, or else put everything back. The last three arguments are the
    # totals, their score and the faults from before it.
    cdef Isle* olds = move.isles
    cdef Isle* news = move.isles + move.olds
    cdef int i, p = move.cell, area = s.width * s.height
    cdef bint made
    s.meter.work += 8
    gain += exchange(s, olds, move.olds, news, move.news)
    score = gain * <int64_t>area + score_totals(s) - score
    made = least == ANYTHING or score >= <int64_t>(least + s.strictness * (all_faults(s) - faults)) * area
    made = made and reserve(s.meter, &s.history, sizeof(Move) // sizeof(int)) == 0
    if not made:
        for i in range(move.olds + move.news):
            s.counts[move.isles[i].size] += 1 if i < move.olds else -1
            s.windows[move.isles[i].home] ^= IS_NUMBER
        if move.flips:
            toggle_land(s, p)
        s.totals = before
        return False
    s.homes[p] = 0
    s.gained += score // area
    if move.flips and move.olds == move.news == 1 and olds.home == news.home:
        s.isles[news.home], s.homes[p] = news[0], news.home if news.size > olds.size else 0
    else:
        for i in range(move.news):
            label(s, &news[i])
    s.history.size += sizeof(Move) // sizeof(int)
    move_at(&s.history, moves_made(s) - 1)[0] = move[0]
    return True


cdef inline bint plan_land(Sketch* s, Move* move) noexcept nogil:
    # The new land starts an island, or joins those beside it.
    cdef int k, home, p = move.cell
    cdef Isle isle = Isle(0, 1, s.rows[p], s.rows[p], s.columns[p], s.columns[p], 0)
    cdef const Isle* old
    for k in range(4):
        home = s.homes[p + s.ring[2 * k]]
        if home and not among(move.isles, move.olds, home):
            old = &s.isles[home]
            move.isles[move.olds] = old[0]
            move.olds += 1
            isle.size += old.size
            isle.top, isle.bottom = min(isle.top, old.top), max(isle.bottom, old.bottom)
            isle.left, isle.right = min(isle.left, old.left), max(isle.right, old.right)
    if isle.size > s.ceiling or (s.fixed and move.olds != 1):
        return False
    give_home(s, &isle, move.isles[(move.dice & 255) * move.olds >> 8].home if move.olds else p)
    move.isles[move.olds], move.news = isle, 1
    return True


cdef inline bint plan_sea(Sketch* s, Move* move) noexcept nogil:
    # The new sea leaves its island in pieces. One with no number gets one: at either end, or anywhere.
    cdef int k, q, dice, p = move.cell, home = s.homes[p], first_flood = s.floods + 1
    cdef Isle isle
    move.isles[0], move.olds = s.isles[home], 1
    for k in range(4):
        q = p + s.ring[2 * k]
        if not s.windows[q] & IS_LAND or s.seen[q] >= first_flood:
            continue
        isle = survey(s, q)
        if home != p and s.seen[home] == s.floods:
            q = home
        elif s.fixed:
            return False
        else:
            dice = (move.dice >> 3 * k) & 127
            q = s.body.data[max(0, min((dice - 32) * isle.size // 64, isle.size - 1))]
        give_home(s, &isle, q)
        move.isles[1 + move.news] = isle
        move.news += 1
    return move.news or not s.fixed


cdef inline bint is_frozen(const Sketch* s, int p) noexcept nogil:
    return s.frozen.top <= s.rows[p] <= s.frozen.bottom and s.frozen.left <= s.columns[p] <= s.frozen.right


cdef inline bint flip(Sketch* s, int p, int dice, int least) noexcept nogil:
    # Make a move if it can be made, and gains at least `least`. Return whether it was.
    cdef const int* scores = &s.tables.scores[0]
    cdef int k, near, window = s.windows[within(p, s.size)], hope = HOPE, gain
    cdef int pools = s.strictness * FAULT * s.tables.pool_count[window & RING]
    cdef bint was_land = window & IS_LAND
    cdef Move move
    if window & SIDES == SIDES or (s.frozen.size and is_frozen(s, p)):
        return False
    gain = scores[window ^ IS_LAND] - scores[window]
    if window & IS_NUMBER:  # no window has a number on sea, so take it away first
        hope += scores[window ^ IS_LAND ^ IS_NUMBER] - scores[window ^ IS_LAND]
    for k in range(8):
        near = s.windows[p + s.ring[k]]
        gain += scores[near ^ 1 << (k ^ 4)] - scores[near]
    hope += gain + (-pools if was_land else pools)
    if hope < least and hope + hope_of_mending(s, p) < least:
        return False
    move.cell, move.dice, move.flips, move.olds, move.news = p, dice, True, 0, 0
    if not was_land and (not plan_land(s, &move) or cuts_sea(s, p)):
        return False
    cdef Totals before = s.totals
    cdef int64_t score = score_totals(s)
    cdef int faults = all_faults(s)
    change_land(s, p)
    if was_land and not plan_sea(s, &move):
        change_land(s, p)
        return False
    return decide(s, &move, gain, least, before, score, faults)


cdef inline int hope_of_mending(const Sketch* s, int p) noexcept nogil:
    # About what a flip could gain by ending the faults of the islands that it changes.
    cdef int k, home, faults = FAULT if s.theme.mean else 0
    if s.totals.faults:
        for k in range(5):
            home = s.homes[p + s.ring[2 * k] if k < 4 else p]
            faults = max(faults, island_faults(s, home))
    return s.strictness * faults


cdef inline bint renumber(Sketch* s, int p, int dice, int least) noexcept nogil:
    # Under symmetry the partner's number comes too, if it can.
    cdef int i, home = s.homes[p]
    cdef int cells[2]
    cdef Move move
    if home == 0 or home == p or s.fixed:
        return False
    cells[:] = [p, opposite(s, p)]
    move.cell, move.dice, move.flips = p, dice, False
    move.olds = move.news = 1 + (s.theme.symmetric and home != s.homes[cells[1]] == opposite(s, home))
    for i in range(move.olds):
        move.isles[i] = move.isles[move.olds + i] = s.isles[s.homes[cells[i]]]
        give_home(s, &move.isles[move.olds + i], cells[i])
    return decide(s, &move, 0, least, s.totals, score_totals(s), all_faults(s))


cdef inline void take_back(Sketch* s, int moves) noexcept nogil:
    # Take back all but the first `moves` moves.
    cdef const Move* move
    cdef int i
    while moves_made(s) > moves:
        move = move_at(&s.history, moves_made(s) - 1)
        if move.flips:
            change_land(s, move.cell)
            s.homes[move.cell] = 0
        exchange(s, move.isles + move.olds, move.news, move.isles, move.olds)
        for i in range(move.olds):
            label(s, &move.isles[i])
        s.history.size -= sizeof(Move) // sizeof(int)
