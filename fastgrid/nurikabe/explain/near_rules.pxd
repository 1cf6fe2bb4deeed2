# The techniques about one patch and its neighbours.

from fastgrid.native.base cimport add_if, pop
from fastgrid.nurikabe.board cimport LAND, SEA, UNBOUNDED, UNDECIDED
from fastgrid.nurikabe.explain.view cimport (
    AROUND_A_ONE, BETWEEN_NUMBERS, FINISHED_ISLAND, LAST_CELL, NO_POOL, ONLY_WAY_FOR_THE_SEA,
    ONLY_WAY_TO_A_NUMBER, ONLY_WAY_TO_GROW, SEVERAL, Patch, View, ViewCell, cell_at, deduce, fault,
    start_flood,
)


cdef inline void trace_patch(View* v, int first) noexcept nogil:
    cdef Patch* patch = &v.patches[v.patch_count]
    cdef int mark = start_flood(v, first), head = 0, p, q, k
    cdef bint fresh
    cdef ViewCell* near
    v.patch_count += 1
    patch[0] = Patch(first, 0, 0, v.exits.size, 0)
    while head < v.flood.size:
        p = v.flood.data[head]
        head += 1
        if v.number[p]:
            if patch.home:
                fault(v, BETWEEN_NUMBERS, patch.home)
            patch.home = p
        for k in range(4):
            q = p + v.sides[k]
            fresh = cell_at(v, q).seen != mark
            cell_at(v, q).seen = mark
            add_if(&v.flood, q, fresh & (v.state[q] == LAND))
            add_if(&v.exits, q, fresh & (v.state[q] == UNDECIDED))
    patch.end = v.exits.size
    if patch.home:
        k = v.number[patch.home]
        patch.need = (min(k, UNBOUNDED // 4) if k > 0 else UNBOUNDED) - head
        for k in range(head):
            cell_at(v, v.flood.data[k]).beside = patch.home
        for k in range(patch.exits, patch.end):
            near = cell_at(v, v.exits.data[k])
            if near.beside:
                deduce(v, v.exits.data[k], True, BETWEEN_NUMBERS, v.exits.data[k])
            near.beside = SEVERAL if near.beside else patch.home


cdef inline bint must_grow(const Patch* patch) noexcept nogil:
    return 0 < patch.need < UNBOUNDED // 2


cdef inline void apply_patch_rules(View* v, const Patch* patch) noexcept nogil:
    cdef int count = patch.end - patch.exits, home = patch.home, k
    cdef const int* exits = v.exits.data + patch.exits
    if home == 0:
        if count == 0:
            fault(v, ONLY_WAY_TO_A_NUMBER, patch.first)
        elif count == 1:
            deduce(v, exits[0], False, ONLY_WAY_TO_A_NUMBER, patch.first)
    elif patch.need < 0:
        fault(v, FINISHED_ISLAND, home)
    elif patch.need == 0:
        for k in range(count):
            deduce(v, exits[k], True, AROUND_A_ONE if v.number[home] == 1 else FINISHED_ISLAND, home)
    elif must_grow(patch):
        if count == 0:
            fault(v, ONLY_WAY_TO_GROW, home)
        elif count == 1:
            deduce(v, exits[0], False, ONLY_WAY_TO_GROW, home)
        elif count == 2 and patch.need == 1:
            last_cell(v, home, min(exits[0], exits[1]), max(exits[0], exits[1]))


cdef inline void last_cell(View* v, int home, int p, int q) noexcept nogil:
    # Either exit finishes the island, so a cell outside it that touches both is sea.
    cdef int k, corner
    if p // v.stride + 1 != q // v.stride or (q - p != v.stride - 1 and q - p != v.stride + 1):
        return
    for k in range(2):
        corner = p + v.stride if k else q - v.stride
        if v.state[corner] == UNDECIDED:
            deduce(v, corner, True, LAST_CELL, home)
        elif v.state[corner] == LAND and cell_at(v, corner).beside != home:
            fault(v, LAST_CELL, home)


cdef inline void no_pool(View* v) noexcept nogil:
    cdef const unsigned char* state = v.state
    cdef int p, k, q, total, stride = v.stride
    for p in range(stride + 1, v.size - 2 * stride - 1):
        total = state[p] + state[p + 1] + state[p + stride] + state[p + stride + 1]
        if total == 4:
            fault(v, NO_POOL, p)
        elif total == 3:
            for k in range(4):
                q = p + (k & 1) + (k >> 1) * stride
                if state[q] == UNDECIDED:
                    deduce(v, q, False, NO_POOL, p)


cdef inline void only_way_for_the_sea(View* v) noexcept nogil:
    # While the sea is in pieces, a piece with one exit takes it.
    cdef int before = v.floods, seas = 0, first, mark, p, q, k, size, ways, way = 0
    cdef bint fresh, is_way
    for p in range(v.size):
        seas += v.state[p] == SEA
    for first in range(v.size):
        if not (v.state[first] == SEA) & (cell_at(v, first).seen <= before):
            continue
        mark, size, ways = start_flood(v, first), 0, 0
        while v.flood.size:
            p = pop(&v.flood)
            size += 1
            for k in range(4):
                q = p + v.sides[k]
                fresh = cell_at(v, q).seen != mark
                cell_at(v, q).seen = mark
                add_if(&v.flood, q, fresh & (v.state[q] == SEA))
                is_way = fresh & (v.state[q] == UNDECIDED)
                ways, way = ways + is_way, q if is_way else way
        if size < seas and ways == 0:
            fault(v, ONLY_WAY_FOR_THE_SEA, first)
        elif size < seas and ways == 1:
            deduce(v, way, True, ONLY_WAY_FOR_THE_SEA, first)
