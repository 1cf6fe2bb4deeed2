# The techniques that look across the board. They need the view's patches.

from fastgrid.native.base cimport add, add_if, pop
from fastgrid.nurikabe.board cimport LAND, SEA, UNDECIDED, WALL
from fastgrid.nurikabe.explain.near_rules cimport must_grow
from fastgrid.nurikabe.explain.view cimport (
    JUST_ENOUGH_ROOM, OUT_OF_REACH, SEA_MUST_CONNECT, Patch, View, ViewCell, cell_at, deduce, fault,
    start_flood,
)


cdef inline bint is_free(const View* v, int p) noexcept nogil:
    # Whether any island that gets next to this cell could take it.
    return (v.state[p] & (SEA | WALL) | cell_at(v, p).beside) == 0


cdef inline void list_exits(View* v, const Patch* island) noexcept nogil:
    # Leave out those that touch another island.
    cdef int k
    v.flood.size = 0
    for k in range(island.exits, island.end):
        add_if(&v.flood, v.exits.data[k], cell_at(v, v.exits.data[k]).beside == island.home)


cdef inline void out_of_reach(View* v) noexcept nogil:
    cdef const Patch* island
    cdef int i, p, q, k, head, left
    cdef bint further
    for i in range(v.patch_count):
        island = &v.patches[i]
        if island.need < 2:
            continue
        list_exits(v, island)
        for k in range(v.flood.size):
            cell_at(v, v.flood.data[k]).reach = island.need if must_grow(island) else 1 << 30
        head = 0
        while head < v.flood.size:
            p = v.flood.data[head]
            head += 1
            left = cell_at(v, p).reach - must_grow(island)
            if left == 0:
                break
            for k in range(4):
                q = p + v.sides[k]
                further = is_free(v, q) & (cell_at(v, q).reach < left)
                cell_at(v, q).reach = left if further else cell_at(v, q).reach
                add_if(&v.flood, q, further)
        v.meter.work += head
    for p in range(v.size):
        if is_free(v, p) & (cell_at(v, p).reach == 0):
            if v.state[p] == LAND:
                fault(v, OUT_OF_REACH, p)
            else:
                deduce(v, p, True, OUT_OF_REACH, 0)


cdef inline void just_enough_room(View* v, const Patch* island) noexcept nogil:
    cdef int mark, p, q, k, head = 0
    if not must_grow(island):
        return
    mark = start_flood(v, island.home)
    list_exits(v, island)
    while head < v.flood.size <= island.need:
        p = v.flood.data[head]
        head += 1
        for k in range(4):
            q = p + v.sides[k]
            add_if(&v.flood, q, is_free(v, q) & (cell_at(v, q).seen != mark))
            cell_at(v, q).seen = mark
    v.meter.work += head
    if v.flood.size < island.need:
        fault(v, JUST_ENOUGH_ROOM, island.home)
    elif v.flood.size == island.need:
        for k in range(v.flood.size):
            if v.state[v.flood.data[k]] == UNDECIDED:
                deduce(v, v.flood.data[k], False, JUST_ENOUGH_ROOM, island.home)


cdef inline void sea_must_connect(View* v) noexcept nogil:
    # Cut cells, by Hopcroft and Tarjan's search from a cell of sea. What it does not reach is land.
    cdef int root = 0, count = 1, mark, p, q
    cdef ViewCell* here
    cdef ViewCell* near
    while root < v.size and v.state[root] != SEA:
        root += 1
    if root == v.size:
        return
    mark, here = start_flood(v, root), cell_at(v, root)
    here.order = here.low = here.turn = here.seas = 0
    p = root
    while True:
        if here.turn < 4:
            q = p + v.sides[here.turn]
            here.turn += 1
            near = cell_at(v, q)
            if v.state[q] > SEA:
                continue
            if near.seen == mark:
                here.low = min(here.low, near.order)
                continue
            near.seen, near.order, near.low, near.turn, near.seas = mark, count, count, 0, v.state[q]
            count += 1
            add(&v.flood, q)
            p, here = q, near
            continue
        pop(&v.flood)
        if v.flood.size == 0:
            break
        p, near = v.flood.data[v.flood.size - 1], here
        here = cell_at(v, p)
        if (near.low >= here.order) & near.seas & (v.state[p] == UNDECIDED):
            deduce(v, p, True, SEA_MUST_CONNECT, p)
        here.low, here.seas = min(here.low, near.low), here.seas | near.seas
    v.meter.work += count
    for p in range(v.size):
        if (v.state[p] <= SEA) & (cell_at(v, p).seen != mark):
            if v.state[p] == SEA:
                fault(v, SEA_MUST_CONNECT, p)
            else:
                deduce(v, p, False, SEA_MUST_CONNECT, 0)
