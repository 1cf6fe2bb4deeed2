"""The complete search: clause learning, with the islands and the sea as its theory."""

from libc.stdlib cimport free

from fastgrid.native.base cimport allocate, poll, push
from fastgrid.native.cdcl cimport (
    BINARY, THEORY, Variable, add_clause, assign, backtrack, block_model, find_model, prefer, release_sat,
    value, variable,
)
from fastgrid.nurikabe.solve.encoding cimport VariableInfo, cell_at, encode, info_of, release_encoding
from fastgrid.nurikabe.solve.region cimport TOO_FAR, Region, Visit, explain_region, node_of, propagate_region


cdef int wake(Search* search, int region) except -1 nogil:
    if not search.encoding.regions[region].stale:
        search.encoding.regions[region].stale = True
        if region:
            push(&search.stale, region)
    return 0


cdef int keep_apart(Search* search, int literal) except -1 nogil:
    # A cell that one island takes is barred to the others, and so are its neighbours.
    cdef const Encoding* e = &search.encoding
    cdef Sat* sat = &search.sat
    cdef const VariableInfo* taken = info_of(e, literal >> 1)
    cdef int k, rival
    for k in range(5):
        rival = cell_at(e, taken.cell + (e.board.ring[2 * k] if k < 4 else 0)).last_variable
        while rival:
            if value(sat, 2 * rival) >= 0 and info_of(e, rival).region != taken.region:
                if value(sat, 2 * rival):
                    push(&sat.conflict, literal ^ 1)
                    push(&sat.conflict, 2 * rival + 1)
                    return 0
                assign(sat, 2 * rival + 1, BINARY, literal ^ 1)
            rival = info_of(e, rival).previous
            sat.meter.work += 1
    return 1


cdef int propagate(Sat* sat) except -1 nogil:
    # The sea is the largest region, so it waits until the islands have settled.
    cdef Search* search = <Search*>sat.theory
    cdef Region* regions = search.encoding.regions
    cdef int literal, region, assigned = sat.assigned
    cdef const Variable* v
    while sat.theory_head < assigned:
        literal = sat.trail[sat.theory_head]
        sat.theory_head += 1
        region = info_of(&search.encoding, literal >> 1).region
        v = variable(sat, literal)
        if region < 0 or (v.cause == THEORY and v.reason == TOO_FAR):
            continue
        wake(search, region)
        if region and not literal & 1 and not keep_apart(search, literal):
            return 0
    while sat.assigned == assigned:
        if search.stale_head < search.stale.size:
            region = search.stale.data[search.stale_head]
            search.stale_head += 1
        elif regions[0].stale:
            region = search.stale_head = search.stale.size = 0
        else:
            search.stale_head = search.stale.size = 0
            break
        regions[region].stale = False
        if not propagate_region(&regions[region], sat, &search.scratch):
            return 0
        poll(sat.meter)
    return 1


cdef int explain(Sat* sat, int literal, int tag, Ints* out) except -1 nogil:
    cdef Search* search = <Search*>sat.theory
    cdef Region* region = &search.encoding.regions[info_of(&search.encoding, literal >> 1).region]
    cdef int time = variable(sat, literal).position
    return explain_region(region, sat, &search.scratch, tag, node_of(region, literal), time, out)


cdef void start_with_the_sea(Search* search) noexcept nogil:
    # Branch on sea-or-land variables before those that say which island takes a cell: they imply more.
    # Try sea first, unless a `?` leaves the amount of land open.
    cdef const Region* sea = &search.encoding.regions[0]
    cdef int node
    for node in range(sea.settled, sea.size):
        prefer(&search.sat, sea.nodes[node].literal + (sea.least < sea.most), 1.0 / (node + 1))


cdef int begin_search(Search* search, int variables) except -1 nogil:
    cdef int region
    cdef Scratch* scratch = &search.scratch
    encode(&search.encoding, &search.sat, variables)
    search.loose = variables > 0
    search.sat.theory, search.sat.propagate, search.sat.explain = search, propagate, explain
    start_with_the_sea(search)
    scratch.size = search.encoding.largest
    scratch.visits = <Visit*>allocate(scratch.size, sizeof(Visit))
    scratch.queues[0] = <int*>allocate(scratch.size, sizeof(int))
    scratch.queues[1] = <int*>allocate(scratch.size, sizeof(int))
    for region in range(search.encoding.region_count):
        wake(search, region)
    return 0


cdef void release_search(Search* search) noexcept nogil:
    release_sat(&search.sat)
    release_encoding(&search.encoding)
    free(search.scratch.visits)
    free(search.scratch.queues[0])
    free(search.scratch.queues[1])
    free(search.stale.data)


cdef void write_cells(const Search* search, int8_t* grid, int level) noexcept nogil:
    cdef const Region* sea = &search.encoding.regions[0]
    cdef const Board* b = search.encoding.board
    cdef int node, literal, p
    for node in range(sea.settled, sea.size):
        literal, p = sea.nodes[node].literal, sea.nodes[node].cell - b.stride - 1
        if value(&search.sat, literal) and variable(&search.sat, literal).level <= level:
            grid[p - p // b.stride] = value(&search.sat, literal) > 0


cdef int block_cells(Search* search) except -1 nogil:
    cdef const Region* sea = &search.encoding.regions[0]
    cdef Ints* clause = &search.encoding.clause
    cdef int node
    clause.size = 0
    for node in range(sea.settled, sea.size):
        push(clause, sea.nodes[node].literal + (value(&search.sat, sea.nodes[node].literal) > 0))
    backtrack(&search.sat, 0)
    return add_clause(&search.sat, clause.data, clause.size)


cdef int next_solution(Search* search, int8_t* grid) except -1 nogil:
    if search.found:
        block_cells(search) if search.loose else block_model(&search.sat)
    cdef int outcome = find_model(&search.sat)
    search.found = outcome == 1
    if search.found:
        write_cells(search, grid, search.sat.decisions.size)
    return outcome


cdef void write_proved(const Search* search, int8_t* grid) noexcept nogil:
    if search.sat.theory != NULL:
        write_cells(search, grid, 0)
