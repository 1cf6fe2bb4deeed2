"""Setting up a view, and listing its deductions."""

from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.native.base cimport allocate, poll
from fastgrid.nurikabe.board cimport WALL, pop
from fastgrid.nurikabe.explain.far_rules cimport just_enough_room, out_of_reach, sea_must_connect
from fastgrid.nurikabe.explain.near_rules cimport (
    apply_patch_rules, no_pool, only_way_for_the_sea, trace_patch,
)
from fastgrid.nurikabe.explain.shape_rules cimport every_shape, leave_the_sea_joined
from fastgrid.nurikabe.explain.supply_rules cimport find_suppliers, list_goals, only_island


cdef int init_view(View* v, int width, int height, Meter* meter) except -1 nogil:
    cdef int stride = width + 1, size = (height + 2) * stride + 1
    v.width, v.height, v.stride, v.size, v.meter = width, height, stride, size, meter
    v.sides[:] = [-stride, -1, 1, stride]
    v.cells = <ViewCell*>allocate(size, sizeof(ViewCell) + sizeof(Patch) + 12 * sizeof(int) + 3)
    v.patches = <Patch*>(v.cells + size)
    v.number = <int32_t*>(v.patches + size)
    v.deductions = FixedInts(<int*>(v.number + size), 0, 2 * size)
    v.decided = FixedInts(v.deductions.data + 2 * size, 0, size)
    v.exits = FixedInts(v.decided.data + size, 0, 4 * size)
    v.flood = FixedInts(v.exits.data + 4 * size, 0, size)
    v.frontier = FixedInts(v.flood.data + size, 0, size)
    v.shore = FixedInts(v.frontier.data + size, 0, size)
    v.agreed = FixedInts(v.shore.data + size, 0, size)
    v.state = <uint8_t*>(v.agreed.data + size)
    v.technique = v.state + size
    memset(v.state, WALL, size)
    memset(v.technique, NO_TECHNIQUE, 2 * size)
    return 0


cdef void release_view(View* v) noexcept nogil:
    free(v.cells)
    v.cells = NULL


cdef void set_numbers(View* v, const int32_t* numbers) noexcept nogil:
    cdef int row, column
    for row in range(v.height):
        for column in range(v.width):
            v.number[(row + 1) * v.stride + column + 1] = numbers[row * v.width + column]


cdef void set_cells(View* v, const int8_t* grid) noexcept nogil:
    cdef int row, column, p, value
    v.undecided = v.decided.size = 0
    for row in range(v.height):
        for column in range(v.width):
            p = (row + 1) * v.stride + column + 1
            value = grid[row * v.width + column] if grid != NULL else -(v.number[p] == 0)
            v.state[p] = LAND * (value == 0) + SEA * (value == 1)
            v.undecided += value < 0


cdef int look(View* v, int rules) except -1 nogil:
    cdef int p, i
    cdef int sea_rules = 1 << ONLY_WAY_FOR_THE_SEA | 1 << NO_POOL | 1 << SEA_MUST_CONNECT
    v.meter.work += v.size
    poll(v.meter)
    while v.deductions.size:
        v.technique[pop(&v.deductions)] = NO_TECHNIQUE
    for p in range(v.size):
        v.cells[p].beside = v.cells[p].seen = v.cells[p].reach = v.cells[p].in_frontier = 0
    v.rules, v.fault = rules, NO_TECHNIQUE
    v.floods = v.patch_count = v.exits.size = 0
    if rules & ~sea_rules:
        for p in range(v.size):
            if (v.state[p] == LAND) & (v.cells[p].seen == 0):
                trace_patch(v, p)
    for i in range(v.patch_count):
        apply_patch_rules(v, &v.patches[i])
    if uses(v, ONLY_WAY_FOR_THE_SEA):
        only_way_for_the_sea(v)
    if uses(v, NO_POOL):
        no_pool(v)
    if uses(v, OUT_OF_REACH) and v.fault == NO_TECHNIQUE:
        out_of_reach(v)
    if uses(v, JUST_ENOUGH_ROOM):
        for i in range(v.patch_count):
            just_enough_room(v, &v.patches[i])
    if uses(v, SEA_MUST_CONNECT) and v.fault == NO_TECHNIQUE:
        sea_must_connect(v)
    if rules & ~SOLVER_RULES and v.fault == NO_TECHNIQUE:
        look_at_islands(v)
    return 0


cdef int look_at_islands(View* v) except -1 nogil:
    cdef int i
    cdef bint has_goals = uses(v, ONLY_ISLAND_IN_REACH) or uses(v, ONLY_ISLAND_FOR_A_SQUARE)
    if has_goals:
        find_suppliers(v)
        list_goals(v)
    for i in range(v.patch_count):
        if has_goals:
            only_island(v, &v.patches[i])
        if uses(v, EVERY_SHAPE_COVERS) or uses(v, EVERY_SHAPE_TOUCHES):
            every_shape(v, &v.patches[i])
        if uses(v, LEAVE_THE_SEA_JOINED):
            leave_the_sea_joined(v, &v.patches[i])
    return 0
