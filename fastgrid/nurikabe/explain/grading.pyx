"""Waves of direct techniques, and what-ifs measured in waves."""

from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.native.base cimport allocate
from fastgrid.nurikabe.board cimport GIVEN, LAND, SEA, UNDECIDED, add, at, load, pop, put, release, resize
from fastgrid.nurikabe.explain.view cimport (
    EVERY_RULE, LAST_CELL, OUT_OF_REACH, UNCLAIMED, WHAT_IF, decide, look, release_view, set_cells,
    set_numbers, shape_view,
)
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport prepare, refutes, release_prober


cdef int shape_grader(Grader* g, int width, int height, Meter* meter) except -1 nogil:
    shape_view(&g.view, width, height, meter)
    cdef int marks = 2 * g.view.size
    g.refuted = Stack(<int*>allocate(marks, sizeof(int)), 0, marks)
    return 0


cdef void release_grader(Grader* g) noexcept nogil:
    release_view(&g.view)
    release(&g.board)
    release_prober(&g.prober)
    free(g.refuted.data)


cdef void begin(Grader* g, const int32_t* numbers, const int8_t* grid) noexcept nogil:
    set_numbers(&g.view, numbers)
    set_cells(&g.view, grid)
    g.numbers, g.loaded, g.hardest, g.level = numbers, False, -1, EASY
    memset(g.tallies, 0, sizeof(g.tallies))
    g.tallies[AREA] = g.view.width * g.view.height


cdef int share_position(Grader* g) except -1 nogil:
    # Bring the board up to the view, and settle it. Return 0 on a contradiction.
    cdef View* v = &g.view
    cdef int p
    if not g.loaded:
        resize(&g.board, v.width, v.height, v.meter)
        prepare(&g.prober, &g.board)
        load(&g.board, g.numbers)
        g.loaded = True
    for p in range(v.size):
        if v.state[p] == SEA or v.state[p] == LAND:
            put(&g.board, p, v.state[p], GIVEN)
    g.prober.round += 1
    return settle(&g.board)


cdef int measure(Grader* g, int mark, int limit, int* cells) except -1 nogil:
    # Return the waves from a mark to its contradiction, or 0 if that is more than `limit`.
    cdef View* v = &g.view
    cdef int before = v.decided.size, waves = 0, i
    cdef bint sound = decide(v, mark)
    while sound and waves < limit:
        look(v, EVERY_RULE)
        waves, sound = waves + 1, v.fault == UNCLAIMED
        if v.claims.size == 0:
            break
        for i in range(v.claims.size):
            sound &= decide(v, v.claims.data[i])
    cells[0] = v.decided.size - before
    v.undecided += cells[0]
    while v.decided.size > before:
        v.state[pop(&v.decided)] = UNDECIDED
    return 0 if sound else waves


cdef int sweep(Grader* g, int limit) except -1 nogil:
    cdef int mark, p, state, waves, cells = 0, fewest = 0
    g.refuted.size, g.waves = 0, limit
    if not share_position(g):
        return 0
    for mark in range(2 * g.view.size):
        p, state = mark >> 1, SEA if mark & 1 else LAND
        if g.view.state[p] != UNDECIDED or not refutes(&g.prober, &g.board, p, state):
            continue
        waves = measure(g, mark, g.waves, &cells)
        if waves == 0:
            continue
        if waves < g.waves:
            g.refuted.size, g.waves = 0, waves
        if g.refuted.size == 0 or cells < fewest:
            g.simplest, fewest = mark, cells
        add(&g.refuted, mark)
    return 0


cdef int direct_wave(Grader* g, int rules) except -2 nogil:
    # Return how many cells it decided, or -1 on a contradiction. A technique harder than any so far
    # is used only when there is no other, so the hardest used was needed.
    cdef View* v = &g.view
    cdef int before = v.undecided, easiest = UNCLAIMED, i
    look(v, rules)
    if v.fault != UNCLAIMED:
        return -1
    for i in range(v.claims.size):
        easiest = min(easiest, v.claim[v.claims.data[i]])
    if easiest != UNCLAIMED:
        g.hardest = max(g.hardest, easiest)
    for i in range(v.claims.size):
        if v.claim[v.claims.data[i]] <= g.hardest and not decide(v, v.claims.data[i]):
            return -1
    g.tallies[FAR_CELLS] += before - v.undecided if rules >> OUT_OF_REACH else 0
    return before - v.undecided


cdef int advance(Grader* g, Level ceiling) except -1 nogil:
    cdef View* v = &g.view
    cdef int near = (1 << OUT_OF_REACH) - 1, plain = (1 << LAST_CELL) - 1
    cdef int undecided, offers, i
    while True:
        undecided = v.undecided
        offers = direct_wave(g, near)
        if offers == 0:
            offers = direct_wave(g, plain & ~near)
        if offers == 0 and ceiling >= MEDIUM:
            offers = direct_wave(g, EVERY_RULE & ~plain)
            if offers:
                g.level = max(g.level, <int>MEDIUM)
        if offers == 0 and undecided and ceiling >= HARD:
            g.hardest, g.level = WHAT_IF, max(g.level, <int>HARD)
            sweep(g, SHORT_WAVES if ceiling == HARD else v.size)
            offers = g.refuted.size
            if offers and g.waves > SHORT_WAVES:
                g.level = EXPERT
            g.tallies[SEARCH] += undecided // max(offers, 1)  # a guess counts as a lone what-if
            g.tallies[DEPTH] += undecided * g.waves if offers else 0
            for i in range(offers):
                if not decide(v, g.refuted.data[i] ^ 1):
                    return BROKEN
        if offers <= 0:
            return BROKEN if offers else STUCK if undecided else SOLVED


cdef int hurry(Grader* g, bint short_only) except -1 nogil:
    cdef View* v = &g.view
    cdef Board* b = &g.board
    cdef int marks = 2 * v.size, untried = marks, mark = 0, copied = 0, cells, p, state
    share_position(g)
    while b.undecided and untried:
        while copied < b.decided.size:
            p = b.decided.data[copied]
            decide(v, 2 * p + (at(b, p).state == SEA))
            copied += 1
        mark, untried = mark + 1 if mark + 1 < marks else 0, untried - 1
        p, state = mark >> 1, SEA if mark & 1 else LAND
        if v.state[p] != UNDECIDED or not refutes(&g.prober, b, p, state):
            continue
        if not short_only or measure(g, mark, SHORT_WAVES, &cells):
            put(b, p, SEA + LAND - state, GIVEN)
            settle(b)
            g.prober.round += 1
            untried = marks
    return b.undecided == 0
