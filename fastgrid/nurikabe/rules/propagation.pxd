# Direct reasoning: runs the named rules, cheapest first, wherever something has changed.

from fastgrid.native.base cimport Word, add, add_if, lowest, poll, pop
from fastgrid.nurikabe.board cimport (
    FINISHED_ISLAND, JUST_ENOUGH_ROOM, LAND, LAST_CELL, NO_POOL, ONLY_WAY_TO_A_NUMBER, ONLY_WAY_TO_GROW,
    OUT_OF_REACH, SEA, SEA_MUST_CONNECT, UNDECIDED, Board, Cell, Island, Rule, at, island_at,
)
from fastgrid.nurikabe.rules.islands cimport (
    finished_island, join, just_enough_room, last_cell, only_way_to_a_number, only_way_to_grow, wake,
)
from fastgrid.nurikabe.rules.reach cimport out_of_reach
from fastgrid.nurikabe.rules.sea cimport cut_off_from_the_sea, group_land, no_pool, sea_must_connect


cdef inline bint uses(const Board* b, Rule rule) noexcept nogil:
    return b.rules >> rule & 1


cdef inline void note_cell(Board* b, int p) noexcept nogil:
    cdef Cell* cell = at(b, p)
    cdef int k
    b.first_change, b.last_change = min(b.first_change, p), max(b.last_change, p)
    b.meter.work += 2
    if cell.state == SEA:
        wake(b, cell.owner)
        for k in range(4):
            add_if(&b.unnumbered, p + b.ring[2 * k], at(b, p + b.ring[2 * k]).state == LAND)
        if uses(b, NO_POOL):
            no_pool(b, p)
        return
    if cell.state == LAND:
        if cell.owner:
            join(b, p)
        else:
            add(&b.unnumbered, p)
    if uses(b, SEA_MUST_CONNECT):
        group_land(b, p)


cdef inline void review_island(Board* b, Island* island) noexcept nogil:
    island.stale = False
    b.meter.work += 1
    if uses(b, FINISHED_ISLAND):
        finished_island(b, island)
    if uses(b, ONLY_WAY_TO_GROW):
        only_way_to_grow(b, island)
    if uses(b, LAST_CELL):
        last_cell(b, island)


cdef inline bint caught_up(const Board* b) noexcept nogil:
    return b.head == b.decided.size and not b.broken


cdef inline void review_cut_candidates(Board* b) noexcept nogil:
    cdef int p
    while b.cut_candidates.size and caught_up(b):
        p = pop(&b.cut_candidates)
        at(b, p).queued = False
        if at(b, p).state == UNDECIDED:
            b.meter.work += 1
            sea_must_connect(b, p)


cdef inline void review_cut_cells(Board* b) noexcept nogil:
    cdef int word
    cdef Word cut_cells
    if b.maybe_cut_off:
        cut_off_from_the_sea(b)
    for word in range(b.words):
        cut_cells = b.cut_cells[word] & ~(b.sea[word] | b.land[word])
        while cut_cells and caught_up(b):
            sea_must_connect(b, 64 * word + lowest(cut_cells))
            cut_cells &= cut_cells - 1


cdef inline void review_reach(Board* b) noexcept nogil:
    # Run the costly, non-local rules, but only for islands that can reach the cells that have changed.
    cdef int i, first = b.first_change - b.stride, last = b.last_change + b.stride
    cdef Island* island
    cdef bint near
    if uses(b, SEA_MUST_CONNECT):
        review_cut_cells(b)
    if not caught_up(b):
        return
    b.nearby.size = 0
    b.meter.work += b.island_count // 8
    for i in range(1, b.island_count + 1):
        island = island_at(b, i)
        near = (island.home + island.span >= b.first_change) & (island.home - island.span <= b.last_change)
        first = min(first, island.home - island.span if near else first)
        last = max(last, island.home + island.span if near else last)
        add_if(&b.nearby, i, near & (0 < island.exits) & (island.exits <= island.need))
    if uses(b, OUT_OF_REACH):
        out_of_reach(b, first, last)
    while uses(b, JUST_ENOUGH_ROOM) and b.nearby.size and caught_up(b):
        just_enough_room(b, island_at(b, pop(&b.nearby)))
    if caught_up(b):
        b.first_change, b.last_change = b.size, 0


cdef inline int settle(Board* b) noexcept nogil:
    # Apply the rules in `b.rules` until none decides anything more. Return 0 on a contradiction, else 1.
    # With every rule in use, a position that is settled and has no undecided cell is a solution.
    while not b.broken:
        if b.head < b.decided.size:
            b.head += 1
            note_cell(b, b.decided.data[b.head - 1])
            continue
        if poll(b.meter) < 0:
            return -1
        if b.stale.size:
            review_island(b, island_at(b, pop(&b.stale)))
        elif b.cut_candidates.size:
            review_cut_candidates(b)
        elif b.unnumbered.size:
            if uses(b, ONLY_WAY_TO_A_NUMBER):
                only_way_to_a_number(b, pop(&b.unnumbered))
            else:
                b.unnumbered.size = 0
        elif b.first_change <= b.last_change:
            review_reach(b)
        else:
            return 1
    return 0
