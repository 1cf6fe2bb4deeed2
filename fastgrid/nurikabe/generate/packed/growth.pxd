# Grows islands until no pool is left.
#
# Islands that are packed tightly against each other leave the solver few choices, so each new cell is the
# best by a score that favours being close to other islands.
#
# The weights came from a search for the least work at a given spread of island sizes and share of straight
# islands. They are part of the generator's version: changing one changes every seed's puzzles.

from fastgrid.native.base cimport add, poll
from fastgrid.nurikabe.board cimport cell_of
from fastgrid.nurikabe.generate.packed.solution cimport (
    OUTSIDE, Solution, below, cell_at, change, clear, mean_shortfall, mirror, pools_at, remove_land, revert,
    splits_sea, touching, trace,
)

#
# A change returns whether it could be made. Only `randomize` and `remove_pools` leave no pool.


cdef enum:
    BARRED = -1000000
    TIP = 16  # an island grows from this many of its cells, the farthest from its number
    WINDING_MEAN = 64  # in sixteenths of a cell: for a larger mean, straight islands are favoured


cdef struct Weights:
    int noise  # added at random to every score
    # What a new cell of land scores for...
    int pool  # each pool that it ends
    int other_corner, own_corner  # each diagonal neighbour in another island, and in its own
    int other_facing, edge_facing  # another island, or the edge, just beyond a neighbour that is sea
    int edge, own_side  # each side on the board's edge, and each on its own island
    int third_in_line, fourth_in_line  # continuing a straight line of two cells, and of three
    int depth  # times the breadth-first rank, from the number, of the cell that it grows from
    # ...and when it is chosen to end a pool:
    int pool_bonus  # more for each pool
    int extending  # joining an island, not starting one
    int joining_one  # joining a 1
    int size_penalty  # less for each cell of that island
    int shortfall_bonus  # joining, for each quarter cell that the mean island lacks
    # How a new island's size is drawn, in sixteenths of a cell:
    int bias, gain  # added to the mean: always, and for each quarter cell that the mean island lacks
    int fixed_share  # the share of the size that is not random, in 32nds


cdef inline Weights weights_for(const Solution* s) noexcept nogil:
    if s.options.mean > WINDING_MEAN:
        return Weights(
            pool=398, other_corner=107, own_corner=-364, other_facing=358, edge_facing=-243, edge=-281,
            own_side=153, third_in_line=100, fourth_in_line=382, depth=-43, pool_bonus=-351, extending=377,
            joining_one=167, size_penalty=30, shortfall_bonus=63, bias=-53, gain=21, fixed_share=28,
            noise=400,
        )
    if s.options.symmetric:
        return Weights(
            pool=-38, other_corner=37, own_corner=-126, other_facing=93, edge_facing=21, edge=96,
            own_side=-71, third_in_line=93, fourth_in_line=-81, depth=48, pool_bonus=-56, extending=59,
            joining_one=77, size_penalty=7, shortfall_bonus=45, bias=-9, gain=11, fixed_share=28, noise=32,
        )
    return Weights(
        pool=-95, other_corner=49, own_corner=-105, other_facing=83, edge_facing=19, edge=70,
        own_side=-35, third_in_line=-55, fourth_in_line=-26, depth=25, pool_bonus=-17, extending=46,
        joining_one=42, size_penalty=-3, shortfall_bonus=42, bias=-16, gain=15, fixed_share=20, noise=32,
    )


cdef inline int score_cell(Solution* s, const Weights* weights, int p, int home) noexcept nogil:
    # The score of p as a cell of an island, or of a new one if `home` is 0.
    cdef int k, step, near, beyond, score = below(s, weights.noise) + weights.pool * pools_at(s, p)
    for k in range(0, 8, 2):
        near = cell_at(s, p + s.board.ring[k + 1]).home
        score += (near > 0) * (weights.own_corner if near == home else weights.other_corner)
        step = s.board.ring[k]
        near = cell_at(s, p + step).home
        if near == OUTSIDE:
            score += weights.edge
            continue
        beyond = cell_at(s, p + 2 * step).home
        if near == 0:
            score += weights.other_facing * ((beyond > 0) & (beyond != home))
            score += weights.edge_facing * (beyond < 0)
            continue
        score += weights.own_side
        if beyond == home:
            score += weights.third_in_line + weights.fourth_in_line * (cell_at(s, p + 3 * step).home == home)
    return score


cdef inline int take_best(Solution* s, const int* cells, int* scores, int count) noexcept nogil:
    # Remove and return the best of the cells that would not part the sea, or 0.
    cdef int i, best
    while count:
        best = 0
        for i in range(1, count):
            best = i if scores[i] > scores[best] else best
        if scores[best] == BARRED:
            break
        scores[best] = BARRED
        if not splits_sea(s, cells[best]):
            return cells[best]
    return 0


cdef inline bint extend(Solution* s, int home) noexcept nogil:
    # Add one cell to an island.
    cdef Weights weights = weights_for(s)
    cdef int cells[4 * TIP]
    cdef int scores[4 * TIP]
    cdef int i, k, p, count = 0
    if cell_at(s, home).size >= s.options.largest:
        return False
    trace(s, home)
    for i in range(max(s.body.size - TIP, 0), s.body.size):
        for k in range(4):
            p = s.body.data[i] + s.board.ring[2 * k]
            if cell_at(s, p).home == 0 and touching(s, p) == home:
                cells[count], scores[count] = p, weights.depth * i + score_cell(s, &weights, p, home)
                count += 1
    p = take_best(s, cells, scores, count)
    if p:
        change(s, p, home)
    return p != 0


cdef inline void grow(Solution* s, int home) noexcept nogil:
    # Extend a new island to a random size: a fixed part, plus one from a geometric distribution.
    cdef Weights weights = weights_for(s)
    cdef int mean = max(s.options.mean + weights.bias + weights.gain * mean_shortfall(s) // 4, 16)
    cdef int fixed = max(mean * weights.fixed_share // 32, 16)
    cdef int goal = (fixed + below(s, 16)) // 16
    while below(s, mean - fixed + 16) >= 16:
        goal += 1
    while cell_at(s, home).size < goal and extend(s, home):
        pass


cdef inline bint start_island(Solution* s, int p) noexcept nogil:
    # Start an island at p, which touches none and does not part the sea. Return False if symmetry forbids it.
    cdef int start = s.history.size, partner = mirror(s, p) if s.options.symmetric else p
    change(s, p, p)
    if partner != p:
        if cell_at(s, partner).home or touching(s, partner) or splits_sea(s, partner):
            revert(s, start)
            return False
        change(s, partner, partner)
        grow(s, partner)
    grow(s, p)
    return True


cdef inline void make_way(Solution* s, int p) noexcept nogil:
    cdef int k, q
    for k in range(5):
        q = p + s.board.ring[2 * k] if k < 4 else p
        if cell_at(s, q).home > 0:
            remove_land(s, q)


cdef inline bint force_island(Solution* s, int p) noexcept nogil:
    # Start an island at p, turning any land in its way into sea.
    make_way(s, p)
    if s.options.symmetric:
        make_way(s, mirror(s, p))
    return not splits_sea(s, p) and start_island(s, p)


cdef inline bint end_pool(Solution* s, int corner, int spared) noexcept nogil:
    cdef Weights weights = weights_for(s)
    cdef int cells[4]
    cdef int scores[4]
    cdef int k, p, home, size
    cells[:] = [corner, corner + 1, corner + s.board.stride, corner + s.board.stride + 1]
    for k in range(4):
        p = cells[k]
        home = touching(s, p)
        size = cell_at(s, home).size if home > 0 else 0
        if home < 0 or p == spared or size >= s.options.largest:
            scores[k] = BARRED
            continue
        scores[k] = score_cell(s, &weights, p, home) + weights.pool_bonus * pools_at(s, p)
        if home:
            scores[k] += weights.extending + weights.shortfall_bonus * mean_shortfall(s) // 4
            scores[k] += weights.joining_one * (size == 1) - weights.size_penalty * size
    while True:
        p = take_best(s, cells, scores, 4)
        if p == 0:
            return False
        home = touching(s, p)
        if home:
            change(s, p, home)
        if home or start_island(s, p):
            return True


cdef inline void remove_nearby(Solution* s, int corner, int radius) noexcept nogil:
    # No cell of this pool can become land. Turn some land nearby into sea, to make room.
    cdef int p, row, column
    for _ in range(16):
        row = corner // s.board.stride - 1 - radius + below(s, 2 * radius + 2)
        column = corner % s.board.stride - 1 - radius + below(s, 2 * radius + 2)
        if 0 <= row < s.board.height and 0 <= column < s.board.width:
            p = cell_of(s.board, row, column)
            if s.options.symmetric and below(s, 2):
                p = mirror(s, p)
            if cell_at(s, p).home:
                remove_land(s, p)
                return


cdef inline int pool_with(const Solution* s, int p) noexcept nogil:
    # The top left cell of a pool that p is in, or 0.
    cdef int k, top, bottom, land
    for k in range(4):
        top = p - (k & 1) - (k >> 1) * s.board.stride
        bottom = top + s.board.stride
        land = cell_at(s, top).home | cell_at(s, top + 1).home
        land |= cell_at(s, bottom).home | cell_at(s, bottom + 1).home
        if not land:
            return top
    return 0


cdef inline bint remove_pools(Solution* s, int spared, int removals) noexcept nogil:
    # Add land, but not at `spared`, until no cell in `pool_cells` is part of a pool. Land that is in the way
    # may be turned into sea, `removals` times at most.
    cdef int corner, stalls = 0, fewest = s.pool_cells.size
    while s.pool_cells.size:
        corner = pool_with(s, s.pool_cells.data[s.pool_cells.size - 1])
        if corner == 0:
            s.pool_cells.size -= 1
            continue
        s.meter.work += 20
        if poll(s.meter) < 0:
            return False
        if end_pool(s, corner, spared):
            continue
        if removals == 0:
            return False
        removals -= 1
        stalls = stalls + 1 if s.pool_cells.size >= fewest else 0
        fewest = min(fewest, s.pool_cells.size)
        remove_nearby(s, corner, 1 + below(s, min(stalls // 4, 4) + 1))
    return True


cdef inline void list_cells(Solution* s) noexcept nogil:
    # List every cell as a possible pool, the farthest from a random cell first. The list is taken from its
    # end, so that each island is packed against earlier ones.
    cdef int width = s.board.width, height = s.board.height
    cdef int top = below(s, height)
    cdef int left = below(s, width)
    cdef int radius, row, column, step
    for radius in range(max(top, height - 1 - top, left, width - 1 - left), -1, -1):
        for row in range(max(top - radius, 0), min(top + radius + 1, height)):
            step = 1 if row == top - radius or row == top + radius else 2 * radius
            column = left - radius
            while column <= left + radius:
                if 0 <= column < width:
                    add(&s.pool_cells, cell_of(s.board, row, column))
                column += step


cdef inline bint randomize(Solution* s) noexcept nogil:
    # Replace the solution by a random one.
    cdef int p = cell_of(s.board, 0, 0)
    clear(s)
    if s.board.width > 1 and s.board.height > 1:
        list_cells(s)
        return remove_pools(s, 0, 4 * s.board.size)
    # A strip has no pools, and land can lie only at its ends.
    for _ in range(2):
        if below(s, 4) and not (cell_at(s, p).home or touching(s, p) or splits_sea(s, p)):
            start_island(s, p)
        p = mirror(s, p)
    return s.islands > 0
