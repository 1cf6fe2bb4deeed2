# What is left of a settled position, as variables, clauses and regions.
#
# Each undecided cell has a variable that says it is sea. Each island has one for each cell that it can
# reach, which says that it takes the cell. Region 0 is the sea, and the others are unfinished islands.

from libc.stdlib cimport free

from fastgrid.native.base cimport Ints, add, allocate, failed, give_up, poll, reserve, within
from fastgrid.native.clauses cimport FALSE, TRUE, Sat, add_clause, start
from fastgrid.native.job cimport OUT_OF_MEMORY
from fastgrid.nurikabe.board cimport (
    JOINED, LAND, SEA, UNDECIDED, WALL, Board, Cell, Island, at, cell_of, island_at, must_grow, new_flood,
)
from fastgrid.nurikabe.solve.region cimport Node, Region


cdef struct EncodedCell:
    # What the encoding knows about one cell.
    int sea  # the literal that says that it is sea
    int last_variable  # the last variable by which an island takes it, or 0
    int node  # in the region being built, or -1


cdef struct VariableInfo:
    # What the encoding knows about one variable.
    int region  # or -1 for an auxiliary one
    int cell
    int previous  # the same cell's previous variable, or 0


cdef struct Encoding:
    # Zeroed before `lay_out`, and released after its last use.
    const Board* board
    EncodedCell* cells
    Region* regions
    int region_count
    int first_spare  # the first auxiliary variable
    int largest  # the most nodes in a region
    Ints variables  # of VariableInfo
    Ints nodes  # of Node: each region's, and then one more that ends its list of edges
    Ints edges
    Ints border  # the cells along the edge of the board, in order round it
    Ints clause


cdef enum:
    MAX_VARIABLES = 1 << 22  # about a gigabyte, with their clauses


cdef inline EncodedCell* cell_at(const Encoding* encoding, int p) noexcept nogil:
    return &encoding.cells[within(p, encoding.board.size)]


cdef inline VariableInfo* info_of(const Encoding* encoding, int variable) noexcept nogil:
    return <VariableInfo*>&encoding.variables.data[within(3 * variable, encoding.variables.size)]


cdef inline Node* node_at(const Encoding* encoding, int index) noexcept nogil:
    return <Node*>&encoding.nodes.data[within(3 * index, encoding.nodes.size)]


cdef inline void release_encoding(Encoding* e) noexcept nogil:
    free(e.cells)
    free(e.regions)
    free(e.variables.data)
    free(e.nodes.data)
    free(e.edges.data)
    free(e.border.data)
    free(e.clause.data)


cdef inline int make_room(Encoding* e) noexcept nogil:
    # For one more region of any size.
    cdef const Board* b = e.board
    if e.variables.size // 3 > MAX_VARIABLES:
        return give_up(b.meter, OUT_OF_MEMORY)
    reserve(b.meter, &e.variables, 3 * b.size)
    reserve(b.meter, &e.nodes, 3 * b.size)
    reserve(b.meter, &e.edges, 6 * b.size)
    return poll(b.meter)


cdef inline int new_literal(Encoding* e, int region, int p) noexcept nogil:
    cdef int variable = e.variables.size // 3
    add(&e.variables, region)
    add(&e.variables, p)
    add(&e.variables, cell_at(e, p).last_variable)
    if region > 0:
        cell_at(e, p).last_variable = variable
    return 2 * variable


cdef inline void add_node(Encoding* e, int literal, int p) noexcept nogil:
    # The edges that are added next are this node's.
    add(&e.nodes, literal)
    add(&e.nodes, e.edges.size)
    add(&e.nodes, p)


cdef inline void add_edges(Encoding* e, int p, int unwanted) noexcept nogil:
    cdef int k, node
    for k in range(4):
        node = cell_at(e, p + e.board.ring[2 * k]).node
        if node >= 0 and node != unwanted:
            add(&e.edges, node)


cdef inline void close_region(Encoding* e, int size, int settled, int least, int most) noexcept nogil:
    cdef Region* region = &e.regions[e.region_count]
    region.size, region.settled, region.least, region.most = size, settled, least, min(most, size)
    region.first_variable = e.variables.size // 3 - (size - settled)
    e.region_count += 1
    e.largest = max(e.largest, size)
    e.board.meter.work += 4 * size
    add_node(e, FALSE, 0)


cdef inline void build_sea(Encoding* e, Board* b) noexcept nogil:
    # Each connected component of known sea is one node. `b.flood` lists their cells, one after another.
    cdef int p, q, k, i, head = 0, settled = 0, size, missing = b.width * b.height
    cdef bint exact = True
    new_flood(b)
    for p in range(b.size):
        if at(b, p).state != SEA or cell_at(e, p).node >= 0:
            continue
        cell_at(e, p).node = settled
        add(&b.flood, p)
        while head < b.flood.size:
            for k in range(4):
                q = b.flood.data[head] + b.ring[2 * k]
                if at(b, q).state == SEA and cell_at(e, q).node < 0:
                    cell_at(e, q).node = settled
                    add(&b.flood, q)
            head += 1
        settled += 1
    size = settled
    for p in range(b.size):
        if at(b, p).state == UNDECIDED:
            cell_at(e, p).node = size
            size += 1
    for i in range(b.flood.size):
        p = b.flood.data[i]
        cell_at(e, p).sea = TRUE
        if i == 0 or cell_at(e, p).node != cell_at(e, b.flood.data[i - 1]).node:
            add_node(e, TRUE, p)
        add_edges(e, p, cell_at(e, p).node)
    for p in range(b.size):
        if at(b, p).state == UNDECIDED:
            cell_at(e, p).sea = new_literal(e, 0, p)
            add_node(e, cell_at(e, p).sea, p)
            add_edges(e, p, -1)
    for p in range(b.size):
        cell_at(e, p).node = -1
    missing -= b.flood.size + b.joins.size
    for i in range(1, b.island_count + 1):
        if must_grow(island_at(b, i)):
            missing -= island_at(b, i).need
        elif island_at(b, i).need and island_at(b, i).exits:
            exact = False
    close_region(e, size, settled, missing if exact else 0, missing)


cdef inline void build_island(Encoding* e, Board* b, const Island* island) noexcept nogil:
    # Node 0 is the island so far. The others are the cells within its reach, nearest first.
    cdef int p = island.last_touched, q, k, i, head = 0, distance = 1, layer_end
    cdef Cell* near
    new_flood(b)
    add_node(e, TRUE, island.home)
    while p:
        if at(b, p).state == UNDECIDED:
            add(&b.flood, p)
            cell_at(e, p).node = b.flood.size
            add(&e.edges, b.flood.size)
        p = at(b, p).next_touched
    while head < b.flood.size and distance < island.need:
        layer_end = b.flood.size
        for i in range(head, layer_end):
            for k in range(4):
                q = b.flood.data[i] + b.ring[2 * k]
                near = at(b, q)
                if not near.state & (SEA | WALL) and near.owner == 0 and cell_at(e, q).node < 0:
                    add(&b.flood, q)
                    cell_at(e, q).node = b.flood.size
        head, distance = layer_end, distance + 1
    for i in range(b.flood.size):
        p = b.flood.data[i]
        add_node(e, new_literal(e, e.region_count, p), p)
        if i < island.exits:
            add(&e.edges, 0)
        add_edges(e, p, -1)
    for i in range(b.flood.size):
        cell_at(e, b.flood.data[i]).node = -1
    close_region(e, b.flood.size + 1, 1, island.need if must_grow(island) else 0, island.need)


cdef inline void list_border(Encoding* e, const Board* b) noexcept nogil:
    cdef int side, p = cell_of(b, 0, 0)
    if b.width > 1 and b.height > 1:
        for side in range(4):
            for _ in range((b.height if side & 1 else b.width) - 1):
                add(&e.border, p)
                p += b.ring[(2 * side + 2) & 7]


cdef inline void clause(Sat* sat, int a, int b, int c, int d) noexcept nogil:
    # A shorter clause is filled up with FALSE.
    cdef int literals[4]
    literals[:] = [a, b, c, d]
    add_clause(sat, literals, 4)


cdef inline int land(const Encoding* e, int p) noexcept nogil:
    return cell_at(e, p).sea ^ 1


cdef inline void add_cell_clauses(Encoding* e, Sat* sat, int p) noexcept nogil:
    # A cell is sea or some island takes it, and the square below and right of it is no pool.
    cdef int below = p + e.board.stride, variable = cell_at(e, p).last_variable
    if at(e.board, p).state == UNDECIDED or at(e.board, p).state == LAND:
        e.clause.size = 0
        add(&e.clause, cell_at(e, p).sea)
        while variable:
            add(&e.clause, 2 * variable)
            variable = info_of(e, variable).previous
        add_clause(sat, e.clause.data, e.clause.size)
    if at(e.board, p).state <= SEA:
        clause(sat, land(e, p), land(e, p + 1), land(e, below), land(e, below + 1))


cdef inline int takes(const Encoding* e, const Region* region, int p) noexcept nogil:
    # The literal that says that p is part of an island, which `mark_nodes` has marked.
    if cell_at(e, p).node > 0:
        return region.nodes[cell_at(e, p).node].literal
    if at(e.board, p).state == JOINED and at(e.board, p).owner == at(e.board, region.nodes[0].cell).owner:
        return TRUE
    return FALSE


cdef inline void add_island_clauses(Encoding* e, Sat* sat, const Region* region) noexcept nogil:
    cdef const Board* b = e.board
    cdef int node, p, q, k, own
    for node in range(1, region.size):
        p, own = region.nodes[node].cell, region.nodes[node].literal
        clause(sat, own ^ 1, land(e, p), FALSE, FALSE)
        e.clause.size = 0
        add(&e.clause, own ^ 1)
        for k in range(4):
            q = p + b.ring[2 * k]
            if at(b, q).state != WALL:
                clause(sat, own ^ 1, cell_at(e, q).sea, takes(e, region, q), FALSE)
                add(&e.clause, takes(e, region, q))
            # An island that met itself only at a corner would part the two cells of sea there.
            q = p + b.ring[2 * k + 1]
            if q > p or takes(e, region, q) == TRUE:
                clause(
                    sat, own ^ 1, takes(e, region, q) ^ 1,
                    land(e, p + b.ring[2 * k]), land(e, p + b.ring[(2 * k + 2) & 7]),
                )
        add_clause(sat, e.clause.data, e.clause.size)


cdef inline void add_border_clauses(Encoding* e, Sat* sat, const Region* region, int* spare) noexcept nogil:
    # An island meets the border in one stretch at most, or it would split the sea. Going round the border,
    # the auxiliary variable `begun` says that a stretch has started, and forbids a second start. If `sat` is
    # NULL, only allocate those variables.
    cdef int i, here, before, begun = FALSE, now
    for i in range(e.border.size):
        here = takes(e, region, e.border.data[i])
        before = takes(e, region, e.border.data[i - 1 if i else e.border.size - 1])
        if here == FALSE or before == TRUE:
            continue
        now = 2 * spare[0]
        spare[0] += 1
        if sat == NULL:
            new_literal(e, -1, 0)
            continue
        clause(sat, here ^ 1, before, begun ^ 1, FALSE)
        clause(sat, here ^ 1, before, now, FALSE)
        clause(sat, begun ^ 1, now, FALSE, FALSE)
        # These make `now` a function of the cells, so that no solution is found twice.
        clause(sat, now ^ 1, begun, here, FALSE)
        clause(sat, now ^ 1, begun, before ^ 1, FALSE)
        begun = now
    e.board.meter.work += e.border.size


cdef inline void mark_nodes(Encoding* e, const Region* region, bint marked) noexcept nogil:
    cdef int node
    for node in range(1, region.size):
        cell_at(e, region.nodes[node].cell).node = node if marked else -1


cdef inline int lay_out(Encoding* e, Board* b) noexcept nogil:
    # Number the variables, and build the regions. With too many, the job runs out of memory.
    cdef int p, i, spare = 0, first_node = 0
    cdef Region* region
    e.board = b
    e.cells = <EncodedCell*>allocate(b.meter, b.size, sizeof(EncodedCell))
    e.regions = <Region*>allocate(b.meter, b.island_count + 1, sizeof(Region))
    reserve(b.meter, &e.border, b.size)
    reserve(b.meter, &e.clause, b.size)
    if make_room(e) < 0:
        return -1
    for p in range(b.size):
        e.cells[p] = EncodedCell(FALSE, 0, -1)
    new_literal(e, -1, 0)
    list_border(e, b)
    build_sea(e, b)
    for i in range(1, b.island_count + 1):
        if island_at(b, i).exits:
            if make_room(e) < 0:
                return -1
            build_island(e, b, island_at(b, i))
    e.first_spare = e.variables.size // 3
    for i in range(e.region_count):
        region = &e.regions[i]
        region.nodes, region.edges = node_at(e, first_node), e.edges.data
        first_node += region.size + 1
        if i:
            if reserve(b.meter, &e.variables, 3 * e.border.size) < 0 or poll(b.meter) < 0:
                return -1
            mark_nodes(e, region, True)
            add_border_clauses(e, NULL, region, &spare)
            mark_nodes(e, region, False)
    return 0


cdef inline int encode(Encoding* e, Sat* sat, int variables) noexcept nogil:
    # After `lay_out`, start `sat`, with auxiliary variables added to make at least so many, and give it the
    # clauses.
    cdef const Board* b = e.board
    cdef int p, i, first_spare = e.first_spare
    cdef Region* region
    if reserve(b.meter, &e.variables, 3 * variables) < 0:
        return -1
    while e.variables.size // 3 < variables:
        new_literal(e, -1, 0)
    if start(sat, e.variables.size // 3, b.meter) < 0:
        return -1
    for p in range(b.size):
        add_cell_clauses(e, sat, p)
    for i in range(1, e.region_count):
        if failed(b.meter):
            break
        region = &e.regions[i]
        mark_nodes(e, region, True)
        add_island_clauses(e, sat, region)
        add_border_clauses(e, sat, region, &first_spare)
        for p in range(1, region.size):
            if at(b, region.nodes[p].cell).owner:
                clause(sat, cell_at(e, region.nodes[p].cell).sea, region.nodes[p].literal, FALSE, FALSE)
        mark_nodes(e, region, False)
    return -1 if failed(b.meter) else 0
