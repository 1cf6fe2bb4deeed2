# The complete search: clause learning, with the islands and the sea as its theory.

from libc.stdint cimport int8_t
from libc.stdlib cimport free

from fastgrid.native.base cimport Ints, Meter, add, allocate, failed, poll, reserve
from fastgrid.native.cdcl cimport block_model, find_model
from fastgrid.native.clauses cimport (
    BINARY, THEORY, Sat, Variable, add_clause, assign, backtrack, prefer, release_sat, value, variable,
)
from fastgrid.nurikabe.board cimport Board, unframed
from fastgrid.nurikabe.solve.encoding cimport (
    Encoding, VariableInfo, cell_at, encode, info_of, release_encoding,
)
from fastgrid.nurikabe.solve.region cimport (
    TOO_FAR, Region, Scratch, Visit, explain_region, node_of, propagate_region,
)


cdef struct Search:
    # Zeroed before `begin_search`, and released after its last use.
    Sat sat
    Encoding encoding
    Scratch scratch
    Ints stale  # islands to propagate, as a queue from `stale_head`
    int stale_head
    bint loose  # whether a solution may have several models
    bint found  # whether the solver is at a solution


cdef inline void wake(Search* search, int region) noexcept nogil:
    if not search.encoding.regions[region].stale:
        search.encoding.regions[region].stale = True
        if region:
            add(&search.stale, region)


cdef inline bint keep_apart(Search* search, int literal) noexcept nogil:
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
                    add(&sat.conflict, literal ^ 1)
                    add(&sat.conflict, 2 * rival + 1)
                    return False
                assign(sat, 2 * rival + 1, BINARY, literal ^ 1)
            rival = info_of(e, rival).previous
            sat.meter.work += 1
    return True


cdef inline int propagate(Sat* sat) noexcept nogil:
    # The sea is the largest region, so it waits until the islands have settled.
    cdef Search* search = <Search*>sat.theory
    cdef Region* regions = search.encoding.regions
    cdef int literal, region, assigned = sat.assigned
    cdef const Variable* v
    if reserve(sat.meter, &search.stale, search.encoding.region_count) < 0:
        return -1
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
        if poll(sat.meter) < 0:
            return -1
    return 1


cdef inline void explain(Sat* sat, int literal, int tag, Ints* out) noexcept nogil:
    cdef Search* search = <Search*>sat.theory
    cdef Region* region = &search.encoding.regions[info_of(&search.encoding, literal >> 1).region]
    cdef int time = variable(sat, literal).position
    explain_region(region, sat, &search.scratch, tag, node_of(region, literal), time, out)


cdef inline void start_with_the_sea(Search* search) noexcept nogil:
    # Branch on sea-or-land variables before those that say which island takes a cell: they imply more.
    # Try sea first, unless a `?` leaves the amount of land open.
    cdef const Region* sea = &search.encoding.regions[0]
    cdef int node
    for node in range(sea.settled, sea.size):
        prefer(&search.sat, sea.nodes[node].literal + (sea.least < sea.most), 1.0 / (node + 1))


cdef inline int begin_search(Search* search, int variables) noexcept nogil:
    # Call `lay_out` on the encoding first, with a board that is settled and stays as it is. `variables` is
    # how many to have, if the caller has clauses to add on variables of its own; or else 0.
    cdef int region
    cdef Scratch* scratch = &search.scratch
    cdef Meter* meter = search.encoding.board.meter
    if encode(&search.encoding, &search.sat, variables) < 0:
        return -1
    search.loose = variables > 0
    start_with_the_sea(search)
    scratch.size = search.encoding.largest
    scratch.visits = <Visit*>allocate(meter, scratch.size, sizeof(Visit))
    scratch.queues[0] = <int*>allocate(meter, scratch.size, sizeof(int))
    scratch.queues[1] = <int*>allocate(meter, scratch.size, sizeof(int))
    if reserve(meter, &search.stale, search.encoding.region_count) < 0 or failed(meter):
        return -1
    search.sat.theory, search.sat.propagate, search.sat.explain = search, propagate, explain
    for region in range(search.encoding.region_count):
        wake(search, region)
    return 0


cdef inline void release_search(Search* search) noexcept nogil:
    release_sat(&search.sat)
    release_encoding(&search.encoding)
    free(search.scratch.visits)
    free(search.scratch.queues[0])
    free(search.scratch.queues[1])
    free(search.stale.data)


cdef inline void write_cells(const Search* search, int8_t* grid, int level) noexcept nogil:
    cdef const Region* sea = &search.encoding.regions[0]
    cdef const Board* b = search.encoding.board
    cdef int node, literal, p
    for node in range(sea.settled, sea.size):
        literal, p = sea.nodes[node].literal, sea.nodes[node].cell
        if value(&search.sat, literal) and variable(&search.sat, literal).level <= level:
            grid[unframed(p, b.width)] = value(&search.sat, literal) > 0


cdef inline int block_cells(Search* search) noexcept nogil:
    cdef const Region* sea = &search.encoding.regions[0]
    cdef Ints* clause = &search.encoding.clause
    cdef int node
    clause.size = 0
    for node in range(sea.settled, sea.size):
        add(clause, sea.nodes[node].literal + (value(&search.sat, sea.nodes[node].literal) > 0))
    backtrack(&search.sat, 0)
    return add_clause(&search.sat, clause.data, clause.size)


cdef inline int next_solution(Search* search, int8_t* grid) noexcept nogil:
    # Write the undecided cells of a solution not yet found into `grid` and return 1, or return 0 or PAUSED.
    if search.found and (block_cells(search) if search.loose else block_model(&search.sat)) < 0:
        return -1
    cdef int outcome = find_model(&search.sat)
    search.found = outcome == 1
    if search.found:
        write_cells(search, grid, search.sat.decisions.size)
    return outcome


cdef inline void write_proved(const Search* search, int8_t* grid) noexcept nogil:
    # Write the cells that are proved to be the same in every solution not yet found.
    if search.sat.theory != NULL:
        write_cells(search, grid, 0)
