# Applies the techniques to a view.

from fastgrid.native.base cimport poll, pop
from fastgrid.nurikabe.board cimport LAND
from fastgrid.nurikabe.explain.far_rules cimport just_enough_room, out_of_reach, sea_must_connect
from fastgrid.nurikabe.explain.near_rules cimport (
    apply_patch_rules, no_pool, only_way_for_the_sea, trace_patch,
)
from fastgrid.nurikabe.explain.shape_rules cimport every_shape, leave_the_sea_joined
from fastgrid.nurikabe.explain.supply_rules cimport find_suppliers, list_goals, only_island
from fastgrid.nurikabe.explain.view cimport (
    EVERY_SHAPE_COVERS, EVERY_SHAPE_TOUCHES, JUST_ENOUGH_ROOM, LEAVE_THE_SEA_JOINED, NO_POOL, NO_TECHNIQUE,
    ONLY_ISLAND_FOR_A_SQUARE, ONLY_ISLAND_IN_REACH, ONLY_WAY_FOR_THE_SEA, OUT_OF_REACH, SEA_MUST_CONNECT,
    SOLVER_RULES, View, uses,
)


cdef inline void look(View* v, int rules) noexcept nogil:
    # Apply each technique in `rules` once, replacing `deductions` and `fault`. No cell is changed.
    # Once the job has failed, it finds nothing.
    cdef int p, i
    cdef int sea_rules = 1 << ONLY_WAY_FOR_THE_SEA | 1 << NO_POOL | 1 << SEA_MUST_CONNECT
    v.meter.work += v.size
    while v.deductions.size:
        v.technique[pop(&v.deductions)] = NO_TECHNIQUE
    for p in range(v.size):
        v.cells[p].beside = v.cells[p].seen = v.cells[p].reach = v.cells[p].in_frontier = 0
    v.rules, v.fault = rules, NO_TECHNIQUE
    v.floods = v.patch_count = v.exits.size = 0
    if poll(v.meter) < 0:
        return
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


cdef inline void look_at_islands(View* v) noexcept nogil:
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
