# The known cells that a step rests on: a set from which its technique still makes the deduction, and from
# which no cell can be left out.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from fastgrid.native.base cimport Ints, add, add_if, failed, pop
from fastgrid.nurikabe.board cimport LAND, SEA, UNDECIDED, WALL
from fastgrid.nurikabe.explain.techniques cimport look
from fastgrid.nurikabe.explain.view cimport (
    BETWEEN_NUMBERS, FINISHED_ISLAND, LAST_CELL, NO_POOL, NO_TECHNIQUE, ONLY_ISLAND_FOR_A_SQUARE,
    ONLY_ISLAND_IN_REACH, ONLY_WAY_FOR_THE_SEA, OUT_OF_REACH, Technique, View, ViewCell, cell_at,
)


cdef struct Finding:
    # What one technique makes of a position: some cells of one value, or a contradiction.
    Technique technique
    int anchor  # the cell that it is about, or 0
    int goal  # the land, or the top left of the square, that the island at the anchor must get to; or 0
    bint sea


cdef struct Citer:
    View* view  # it holds the whole position between calls
    Ints cells  # of the finding in hand, in reading order; none for a contradiction
    Ints optional  # the cells that may yet be left out, the least wanted last
    int* tally  # for sorting them: two for each cell
    uint8_t* known  # the whole position, while the view holds a part of it
    uint8_t* unused  # in a what-if: cells that followed from it, and that no step has cited so far


cdef struct Box:
    int top, bottom, left, right


cdef inline bint is_about_reach(Technique technique) noexcept nogil:
    # These rest on what no island can do, and so on every number.
    return technique == OUT_OF_REACH or has_goal(technique)


cdef inline bint has_goal(int technique) noexcept nogil:
    return technique == ONLY_ISLAND_IN_REACH or technique == ONLY_ISLAND_FOR_A_SQUARE


cdef inline Finding finding_of(const View* v, int literal) noexcept nogil:
    cdef const ViewCell* cell = cell_at(v, literal >> 1)
    cdef Technique technique = <Technique>v.technique[literal]
    return Finding(technique, cell.anchor[literal & 1], cell.goal if has_goal(technique) else 0, literal & 1)


cdef inline bint finds(const View* v, const Finding* finding, int p) noexcept nogil:
    # Whether the last look deduced a cell in just this way.
    cdef Finding found
    if v.technique[2 * p + finding.sea] != finding.technique:
        return False
    found = finding_of(v, 2 * p + finding.sea)
    return found.anchor == finding.anchor and found.goal == finding.goal


cdef inline bint still_follows(Citer* c, const Finding* finding) noexcept nogil:
    cdef int i
    look(c.view, 1 << finding.technique)
    for i in range(c.cells.size):
        if not finds(c.view, finding, c.cells.data[i]):
            return False
    return c.cells.size > 0 or c.view.fault != NO_TECHNIQUE


cdef inline Box box_of(const View* v, const int* cells, int count) noexcept nogil:
    cdef Box box = Box(v.size, 0, v.size, 0)
    cdef int i, row, column
    for i in range(count):
        row, column = cells[i] // v.stride, cells[i] % v.stride
        box = Box(min(box.top, row), max(box.bottom, row), min(box.left, column), max(box.right, column))
    return box


cdef inline Box target_of(const Citer* c, const Finding* finding) noexcept nogil:
    return box_of(c.view, c.cells.data, c.cells.size) if c.cells.size else box_of(c.view, &finding.anchor, 1)


cdef inline int distance(const View* v, Box box, int p) noexcept nogil:
    cdef int row = p // v.stride, column = p % v.stride
    return max(box.top - row, row - box.bottom, 0) + max(box.left - column, column - box.right, 0)


cdef inline void list_optional(Citer* c, const Finding* finding) noexcept nogil:
    # List the view's cells by a counting sort: the nearest first, and the unused after all others.
    cdef View* v = c.view
    cdef Box box = target_of(c, finding)
    cdef int p, i, span = v.width + v.height
    cdef bint keeps_numbers = is_about_reach(finding.technique)
    memset(c.tally, 0, (2 * span + 1) * sizeof(int))
    v.flood.size = 0
    for p in range(v.size):
        if v.state[p] & (SEA | LAND) and not (keeps_numbers and v.number[p]):
            add(&v.flood, p)
            cell_at(v, p).order = distance(v, box, p) + span * c.unused[p]
            c.tally[cell_at(v, p).order + 1] += 1
    for i in range(2 * span):
        c.tally[i + 1] += c.tally[i]
    c.optional.size = v.flood.size
    for i in range(v.flood.size):
        p = v.flood.data[i]
        c.optional.data[c.tally[cell_at(v, p).order]] = p
        c.tally[cell_at(v, p).order] += 1


cdef inline bint forget(Citer* c, const Finding* finding, int first, int past, bint needed) noexcept nogil:
    # Forget a run of the optional cells if the finding still follows, or else what can be of each half.
    # `needed` says that it is already known not to. Return whether all were forgotten.
    cdef int i, middle = first + (past - first) // 2
    cdef const int* cells = c.optional.data
    if not needed:
        for i in range(first, past):
            c.view.state[cells[i]] = UNDECIDED
        if still_follows(c, finding):
            return True
        for i in range(first, past):
            c.view.state[cells[i]] = c.known[cells[i]]
    if middle > first and not failed(c.view.meter):
        forget(c, finding, first, middle, forget(c, finding, middle, past, False))
    return False


cdef inline void recall_patch(Citer* c, int start, bint with_shore) noexcept nogil:
    # Put back the cells that are joined to one and share its state, and perhaps their neighbours.
    cdef View* v = c.view
    cdef int p, q, k, state = c.known[start]
    v.flood.size, v.state[start] = 0, state
    add(&v.flood, start)
    while v.flood.size:
        p = pop(&v.flood)
        for k in range(4):
            q = p + v.sides[k]
            add_if(&v.flood, q, c.known[q] == state != v.state[q])
            if with_shore or c.known[q] == state:
                v.state[q] = c.known[q]


cdef inline bint recall_nearby(Citer* c, const Finding* finding) noexcept nogil:
    # The commonest deductions rest only on a patch or a square. Leave just that in the view, and return
    # whether all of it is needed. This is quicker than forgetting by trial, and has the same result.
    cdef View* v = c.view
    cdef Technique technique = finding.technique
    cdef int p, k, nearest = 0, least = 2 * v.size, cost, anchor = finding.anchor
    cdef Box box
    if c.cells.size == 0 or technique == OUT_OF_REACH or technique > LAST_CELL:
        return False
    for p in range(v.size):
        v.state[p] &= WALL
    for k in range(4):
        p = anchor + (k & 1) + (k >> 1) * v.stride
        if technique == NO_POOL:
            v.state[p] = c.known[p]
        elif technique == BETWEEN_NUMBERS and c.known[anchor + v.sides[k]] == LAND:
            recall_patch(c, anchor + v.sides[k], False)
    if technique == NO_POOL or technique == BETWEEN_NUMBERS:
        return technique == NO_POOL
    recall_patch(c, anchor, technique > FINISHED_ISLAND)
    if technique == ONLY_WAY_FOR_THE_SEA:  # one more cell of sea shows that there is something to join
        box = target_of(c, finding)
        for p in range(v.size):
            if c.known[p] == SEA and v.state[p] == UNDECIDED:
                cost = distance(v, box, p) + v.size * c.unused[p]
                if cost < least:
                    nearest, least = p, cost
        v.state[nearest] = c.known[nearest]
    return True


cdef inline void forget_far_numbers(Citer* c, const Finding* finding) noexcept nogil:
    # Show only the numbers that come close.
    cdef View* v = c.view
    cdef int p, diagonal = (v.stride + 1) * (finding.technique == ONLY_ISLAND_FOR_A_SQUARE)
    cdef int corners[2]
    corners[:] = [finding.goal, finding.goal + diagonal]
    cdef Box box = box_of(v, corners, 2) if finding.goal else target_of(c, finding)
    for p in range(v.size):
        if v.number[p] > 0 and v.state[p] == LAND and distance(v, box, p) > v.number[p]:
            v.state[p] = UNDECIDED


cdef inline void begin_citing(Citer* c, Finding* finding) noexcept nogil:
    # Leave in the view only what a finding rests on, until `end_citing`. Unused cells are cited only if they
    # must be, and then count as used. A contradiction may change to another of the same kind.
    cdef View* v = c.view
    cdef int p
    memcpy(c.known, v.state, v.size)
    if not recall_nearby(c, finding):
        list_optional(c, finding)
        forget(c, finding, 0, c.optional.size, not is_about_reach(finding.technique))
    if c.cells.size == 0 and still_follows(c, finding):
        finding.anchor = v.fault_cell
    for p in range(v.size):
        c.unused[p] &= v.state[p] == UNDECIDED
    if is_about_reach(finding.technique):
        forget_far_numbers(c, finding)


cdef inline void end_citing(Citer* c) noexcept nogil:
    memcpy(c.view.state, c.known, c.view.size)
