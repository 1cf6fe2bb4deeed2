# The techniques about the shapes that one island can still take.
#
# None of them reports a fault, as what-ifs do not use them.

from fastgrid.native.base cimport add, add_if, failed, poll, pop
from fastgrid.nurikabe.board cimport LAND, SEA, UNDECIDED
from fastgrid.nurikabe.explain.far_rules cimport is_free, list_exits
from fastgrid.nurikabe.explain.view cimport (
    EVERY_SHAPE_COVERS, EVERY_SHAPE_TOUCHES, LEAVE_THE_SEA_JOINED, Patch, View, cell_at, deduce, start_flood,
)

cdef enum:
    # The most cells that an island may lack, for a person to count its room, and to try each of its shapes.
    MOST_COUNTED = 20
    MOST_TRIED = 3


cdef inline bint has_room(View* v, const Patch* island, int barred, bint with_neighbours) noexcept nogil:
    # Whether the island has a shape that avoids a cell, and perhaps that cell's neighbours.
    # If so, the flood starts with the cells of one.
    cdef int mark = start_flood(v, barred), head = 0, p, q, k
    v.flood.size = 0
    for k in range(4 * with_neighbours):
        cell_at(v, barred + v.sides[k]).seen = mark
    for k in range(island.exits, island.end):
        p = v.exits.data[k]
        add_if(&v.flood, p, (cell_at(v, p).beside == island.home) & (cell_at(v, p).seen != mark))
    while head < v.flood.size < island.need:
        p = v.flood.data[head]
        head += 1
        for k in range(4):
            q = p + v.sides[k]
            add_if(&v.flood, q, is_free(v, q) & (cell_at(v, q).seen != mark))
            cell_at(v, q).seen = mark
    v.meter.work += 2 + head
    return v.flood.size >= island.need


cdef inline void every_shape(View* v, const Patch* island) noexcept nogil:
    # A cell is land if the island has too little room without it. A cell beside another island is sea if
    # this one, which cannot take it, has too little room without its neighbours.
    cdef int shape[MOST_COUNTED]
    cdef int i, k, q
    if not 0 < island.need <= MOST_COUNTED or not has_room(v, island, 0, False):
        return
    for i in range(island.need):  # what holds for every shape holds for this one, so look no further
        shape[i] = v.flood.data[i]
    for i in range(island.need):
        if v.state[shape[i]] == UNDECIDED and not has_room(v, island, shape[i], False):
            deduce(v, shape[i], False, EVERY_SHAPE_COVERS, island.home)
        for k in range(4):
            q = shape[i] + v.sides[k]
            if v.state[q] == UNDECIDED and 0 != cell_at(v, q).beside != island.home:
                if not has_room(v, island, q, True):
                    deduce(v, q, True, EVERY_SHAPE_TOUCHES, island.home)


cdef struct Trial:
    # A shape under construction. Its cells are land in `View.state` for the time being.
    int cells[MOST_TRIED]
    int was[MOST_TRIED]  # their true states
    int count
    bint found  # whether any shape has fitted. If so, `View.agreed` has the literals that all such share.


cdef inline bint in_shape(const Trial* trial, int p) noexcept nogil:
    cdef int i
    for i in range(trial.count):
        if trial.cells[i] == p:
            return True
    return False


cdef inline void list_shore(View* v, const Patch* island) noexcept nogil:
    cdef int mark = start_flood(v, island.home), p, q, k
    cdef bint fresh
    v.shore.size = 0
    while v.flood.size:
        p = pop(&v.flood)
        for k in range(4):
            q = p + v.sides[k]
            fresh = cell_at(v, q).seen != mark
            cell_at(v, q).seen = mark
            add_if(&v.flood, q, fresh & (v.state[q] == LAND))
            add_if(&v.shore, q, fresh & (v.state[q] <= SEA))


cdef inline int mark_shore(View* v, const Patch* island, const Trial* trial) noexcept nogil:
    # Fill the flood with the shore, the cells that are not land next to the finished island, and return their
    # mark. Return 0 if it touches land that it does not hold.
    cdef int mark = start_flood(v, 0), i, k, q
    v.flood.size = 0
    for i in range(v.shore.size):
        q = v.shore.data[i]
        add_if(&v.flood, q, v.state[q] <= SEA)
        cell_at(v, q).seen = mark
    for i in range(trial.count):
        for k in range(4):
            q = trial.cells[i] + v.sides[k]
            if v.state[q] == LAND and cell_at(v, q).beside != island.home and not in_shape(trial, q):
                return 0
            add_if(&v.flood, q, (v.state[q] <= SEA) & (cell_at(v, q).seen != mark))
            cell_at(v, q).seen = mark
    return mark


cdef inline bint shore_is_joined(View* v, int shore) noexcept nogil:
    # Whether the cells in the flood, which have the mark `shore`, are joined by cells that are not land.
    cdef int left = v.flood.size - 1, head = 0, mark, p, q, k
    cdef bint fresh
    if left <= 0:
        return True
    mark = start_flood(v, v.flood.data[0])
    while left and head < v.flood.size:
        p = v.flood.data[head]
        head += 1
        for k in range(4):
            q = p + v.sides[k]
            fresh = (v.state[q] <= SEA) & (cell_at(v, q).seen != mark)
            left -= fresh & (cell_at(v, q).seen == shore)
            add_if(&v.flood, q, fresh)
            cell_at(v, q).seen = mark
    v.meter.work += head
    return left == 0


cdef inline void weigh_shape(View* v, const Patch* island, Trial* trial) noexcept nogil:
    # If the finished shape fits, keep only the agreed literals that it shares.
    cdef int shore = mark_shore(v, island, trial), kept = 0, i, literal, p
    cdef int* agreed = v.agreed.data
    v.meter.work += 4 + v.flood.size
    if shore == 0:
        return
    if not trial.found:
        v.agreed.size = 0
        for i in range(v.flood.size):
            add_if(&v.agreed, 2 * v.flood.data[i] + 1, v.state[v.flood.data[i]] == UNDECIDED)
        for i in range(trial.count):
            add_if(&v.agreed, 2 * trial.cells[i], trial.was[i] == UNDECIDED)
        trial.found = shore_is_joined(v, shore)
        return
    for i in range(v.agreed.size):
        literal, p = agreed[i], agreed[i] >> 1
        if (v.state[p] == UNDECIDED and cell_at(v, p).seen == shore) if literal & 1 else v.state[p] == LAND:
            agreed[i], agreed[kept] = agreed[kept], literal
            kept += 1
    if kept < v.agreed.size and shore_is_joined(v, shore):
        v.agreed.size = kept


cdef inline void try_shapes(View* v, const Patch* island, Trial* trial, int first) noexcept nogil:
    # Redelmeier's method, which meets each shape once: `View.frontier` has each cell that has come next to
    # the shape, and those before `first` have had their turn.
    cdef int end = v.frontier.size, depth = trial.count, i, k, p, q
    if depth == island.need:
        weigh_shape(v, island, trial)
        return
    for i in range(first, end):
        if (trial.found and v.agreed.size == 0) or poll(v.meter) < 0:
            break
        p = v.frontier.data[i]
        trial.cells[depth], trial.was[depth], trial.count = p, v.state[p], depth + 1
        v.state[p] = LAND
        for k in range(4 * (trial.count < island.need)):
            q = p + v.sides[k]
            if is_free(v, q) and not cell_at(v, q).in_frontier:
                cell_at(v, q).in_frontier = True
                add(&v.frontier, q)
        try_shapes(v, island, trial, i + 1)
        while v.frontier.size > end:
            cell_at(v, pop(&v.frontier)).in_frontier = False
        v.state[p], trial.count = trial.was[depth], depth


cdef inline void leave_the_sea_joined(View* v, const Patch* island) noexcept nogil:
    # Of the ways to finish an island, drop those that cut the sea round it. The rest may agree on a cell.
    cdef Trial trial
    cdef int i
    if not 0 < island.need <= MOST_TRIED:
        return
    list_shore(v, island)
    list_exits(v, island)
    v.frontier.size = trial.count = trial.found = 0
    for i in range(v.flood.size):
        add(&v.frontier, v.flood.data[i])
    try_shapes(v, island, &trial, 0)
    for i in range(v.agreed.size if trial.found and not failed(v.meter) else 0):
        deduce(v, v.agreed.data[i] >> 1, v.agreed.data[i] & 1, LEAVE_THE_SEA_JOINED, island.home)
