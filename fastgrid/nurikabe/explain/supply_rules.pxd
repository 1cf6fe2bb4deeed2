# The techniques about land that only one island can supply.
#
# A goal is a place that some island must get to: land with no number, or a 2×2 square with no land.
# It is written as 2 * cell, plus 1 for the square whose top left that cell is.

from fastgrid.native.base cimport add, add_if
from fastgrid.nurikabe.board cimport LAND, SEA, UNDECIDED
from fastgrid.nurikabe.explain.far_rules cimport is_free, list_exits
from fastgrid.nurikabe.explain.near_rules cimport must_grow
from fastgrid.nurikabe.explain.shape_rules cimport MOST_COUNTED
from fastgrid.nurikabe.explain.view cimport (
    ONLY_ISLAND_FOR_A_SQUARE, ONLY_ISLAND_IN_REACH, SEVERAL, Patch, Technique, View, ViewCell, cell_at,
    deduce, start_flood, uses,
)


cdef inline void find_suppliers(View* v) noexcept nogil:
    # Set each cell's `supplier`. An island need not pass a cell that two others reach with as much to spare.
    cdef const Patch* island
    cdef ViewCell* cell
    cdef int i, p, q, k, head, mark, left
    for p in range(v.size):
        v.cells[p].supplier = v.cells[p].reach = v.cells[p].second_reach = 0
    for i in range(v.patch_count):
        island = &v.patches[i]
        if island.need < 1:
            continue
        mark, head = start_flood(v, 0), 0
        list_exits(v, island)
        for k in range(v.flood.size):
            cell_at(v, v.flood.data[k]).spare = island.need
        while head < v.flood.size:
            p = v.flood.data[head]
            head += 1
            cell = cell_at(v, p)
            cell.supplier = SEVERAL if cell.supplier else island.home
            cell.second_reach, cell.reach = min(cell.reach, cell.spare), max(cell.reach, cell.spare)
            left = cell.spare - must_grow(island)
            for k in range(4 * (left > 0)):
                q = p + v.sides[k]
                cell = cell_at(v, q)
                if is_free(v, q) & (cell.seen != mark) & (cell.second_reach < left):
                    cell.seen, cell.spare = mark, left
                    add(&v.flood, q)
        v.meter.work += head


cdef inline int spread(View* v, const Patch* island, int barred) noexcept nogil:
    # Flood the cells that an island can reach without one, and set their `spare`. Return the flood's mark.
    cdef int mark = start_flood(v, 0), head = 0, p, q, k, left
    v.flood.size = 0
    for k in range(island.exits, island.end):
        p = v.exits.data[k]
        if cell_at(v, p).beside == island.home and p != barred:
            cell_at(v, p).seen, cell_at(v, p).spare = mark, island.need
            add(&v.flood, p)
    while head < v.flood.size:
        p = v.flood.data[head]
        head += 1
        left = cell_at(v, p).spare - 1
        if left == 0:
            break
        for k in range(4):
            q = p + v.sides[k]
            if is_free(v, q) & (cell_at(v, q).seen != mark) & (q != barred):
                cell_at(v, q).seen, cell_at(v, q).spare = mark, left
                add(&v.flood, q)
    v.meter.work += head
    return mark


cdef inline int corner(const View* v, int square, int k) noexcept nogil:
    return square + (k & 1) + (k >> 1) * v.stride


cdef inline int square_supplier(const View* v, int square) noexcept nogil:
    # The home of the one island that can give land to a square that has none, or else 0.
    cdef int home = 0, k, p, supplier
    for k in range(4):
        p = corner(v, square, k)
        supplier = cell_at(v, p).supplier
        if v.state[p] > SEA or supplier == SEVERAL or 0 != home != supplier != 0:
            return 0
        home = supplier or home
    return home


cdef inline void list_goals(View* v) noexcept nogil:
    # Link the goals that have one supplier, in a list from that island's home.
    cdef int p, home, goal
    for p in range(v.size):
        v.cells[p].first_goal = 0
    for p in range(v.stride + 1, v.size - v.stride - 1):
        if v.state[p] == LAND:
            goal, home = 2 * p, cell_at(v, p).supplier * uses(v, ONLY_ISLAND_IN_REACH)
        else:
            goal, home = 2 * p + 1, square_supplier(v, p) * uses(v, ONLY_ISLAND_FOR_A_SQUARE)
        if home > 0:
            cell_at(v, p).next_goal, cell_at(v, home).first_goal = cell_at(v, home).first_goal, goal


cdef inline bint is_reached(const View* v, int goal, int mark) noexcept nogil:
    cdef int k
    for k in range(4 if goal & 1 else 1):
        if cell_at(v, corner(v, goal >> 1, k)).seen == mark:
            return True
    return False


cdef inline void list_gates(View* v, const Patch* island) noexcept nogil:
    # Put in `frontier` each undecided cell that is the one best way to a neighbour. Barring any other
    # makes no path longer.
    cdef int mark = spread(v, island, 0), i, k, p, q, ways, way = 0
    cdef bint is_way
    v.frontier.size = 0
    for i in range(v.flood.size):
        p, ways = v.flood.data[i], 0
        for k in range(4):
            q = p + v.sides[k]
            is_way = (cell_at(v, q).seen == mark) & (cell_at(v, q).spare > cell_at(v, p).spare)
            ways, way = ways + is_way, q if is_way else way
        if ways == 1:
            add_if(&v.frontier, way, v.state[way] == UNDECIDED and not cell_at(v, way).in_frontier)
            cell_at(v, way).in_frontier = v.state[way] == UNDECIDED


cdef inline void only_island(View* v, const Patch* island) noexcept nogil:
    # A cell is land if, without it, the island cannot get to a goal that no other can.
    cdef int i, gate, goal, mark
    cdef Technique technique
    if not 1 < island.need <= MOST_COUNTED or cell_at(v, island.home).first_goal == 0:
        return
    list_gates(v, island)
    for i in range(v.frontier.size):
        gate, goal = v.frontier.data[i], cell_at(v, island.home).first_goal
        cell_at(v, gate).in_frontier = False
        mark = spread(v, island, gate)
        while goal:
            technique = ONLY_ISLAND_FOR_A_SQUARE if goal & 1 else ONLY_ISLAND_IN_REACH
            if technique < v.technique[2 * gate] and not is_reached(v, goal, mark):
                deduce(v, gate, False, technique, island.home)
                cell_at(v, gate).goal = goal >> 1
            goal = cell_at(v, goal >> 1).next_goal
