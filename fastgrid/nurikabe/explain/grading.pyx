"""Waves of direct techniques, and what-ifs measured in waves."""

from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.nurikabe.base cimport allocate
from fastgrid.nurikabe.board cimport (
    GIVEN, LAND, SEA, UNDECIDED, add, at, load, pop, put, release, resize, retract, suppose,
)
from fastgrid.nurikabe.explain.view cimport (
    EVERY_RULE, LAST_CELL, OUT_OF_REACH, UNCLAIMED, WHAT_IF, decide, look, release_view, set_cells,
    set_numbers, shape_view,
)
from fastgrid.nurikabe.rules cimport settle

cdef enum:
    GUESS_WAVES = 16  # a guess counts as a lone what-if of this length


cdef int shape_grader(Grader* g, int width, int height, Meter* meter) except -1 nogil:
    shape_view(&g.view, width, height, meter)
    cdef int marks = 2 * g.view.size
    g.suspects = Stack(<int*>allocate(marks, 2 * sizeof(int) + 1), 0, marks)
    g.refuted = Stack(g.suspects.data + marks, 0, marks)
    g.harmless = <uint8_t*>(g.refuted.data + marks)
    return 0


cdef void release_grader(Grader* g) noexcept nogil:
    release_view(&g.view)
    release(&g.board)
    free(g.suspects.data)


cdef void begin(Grader* g, const int32_t* numbers, const int8_t* grid) noexcept nogil:
    set_numbers(&g.view, numbers)
    set_cells(&g.view, grid)
    g.numbers, g.loaded, g.hardest, g.level = numbers, False, -1, EASY
    memset(g.tallies, 0, sizeof(g.tallies))
    g.tallies[AREA] = g.view.width * g.view.height


cdef int list_suspects(Grader* g) except -1 nogil:
    cdef View* v = &g.view
    cdef Board* b = &g.board
    cdef int p, i, mark, state, since
    if not g.loaded:
        resize(b, v.width, v.height, v.meter)
        load(b, g.numbers)
        g.loaded = True
    for p in range(v.size):
        if v.state[p] == SEA or v.state[p] == LAND:
            put(b, p, v.state[p], GIVEN)
    g.suspects.size = 0
    if not settle(b):
        return 0
    memset(g.harmless, 0, 2 * v.size)
    for mark in range(2 * v.size):
        p, state, since = mark >> 1, SEA if mark & 1 else LAND, b.decided.size
        if v.state[p] != UNDECIDED or g.harmless[mark] or (g.answer != NULL and g.answer[p] == state):
            continue
        suppose(b)
        put(b, p, state, GIVEN)
        if settle(b):
            for i in range(since, b.decided.size):  # whatever follows from a harmless mark is harmless
                p = b.decided.data[i]
                g.harmless[2 * p + (at(b, p).state == SEA)] = True
        else:
            add(&g.suspects, mark)
        retract(b)
    return 0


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
    cdef int i, waves, cells = 0, fewest = 0
    list_suspects(g)
    g.refuted.size, g.waves = 0, limit
    for i in range(g.suspects.size):
        waves = measure(g, g.suspects.data[i], g.waves, &cells)
        if waves == 0:
            continue
        if waves < g.waves:
            g.refuted.size, g.waves = 0, waves
        if g.refuted.size == 0 or cells < fewest:
            g.simplest, fewest = g.suspects.data[i], cells
        add(&g.refuted, g.suspects.data[i])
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
            g.tallies[SEARCH] += undecided // max(offers, 1)
            g.tallies[DEPTH] += undecided * (g.waves if offers else GUESS_WAVES)
            for i in range(offers):
                if not decide(v, g.refuted.data[i] ^ 1):
                    return BROKEN
        if offers <= 0:
            return BROKEN if offers else STUCK if undecided else SOLVED
