"""Waves of direct techniques, and what-ifs measured in waves."""

from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.native.base cimport allocate
from fastgrid.nurikabe.board cimport GIVEN, LAND, SEA, UNDECIDED, add, at, load, pop, put, release, resize
from fastgrid.nurikabe.explain.view cimport (
    EVERY_RULE, LAST_CELL, NO_TECHNIQUE, OUT_OF_REACH, SOLVER_RULES, WHAT_IF, decide, init_view, look,
    release_view, set_cells, set_numbers,
)
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport prepare, refutes, release_prober


cdef int init_grader(Grader* g, int width, int height, Meter* meter) except -1 nogil:
    init_view(&g.view, width, height, meter)
    cdef int literals = 2 * g.view.size
    g.refuted = FixedInts(<int*>allocate(literals, sizeof(int)), 0, literals)
    return 0


cdef void release_grader(Grader* g) noexcept nogil:
    release_view(&g.view)
    release(&g.board)
    release_prober(&g.prober)
    free(g.refuted.data)


cdef void begin(Grader* g, const int32_t* numbers, const int8_t* grid) noexcept nogil:
    set_numbers(&g.view, numbers)
    set_cells(&g.view, grid)
    g.numbers, g.loaded, g.hardest, g.level, g.what_if_waves = numbers, False, -1, EASY, 0
    memset(g.tallies, 0, sizeof(g.tallies))
    g.tallies[AREA] = g.view.width * g.view.height


cdef int sync_board(Grader* g) except -1 nogil:
    # Copy the view's decided cells to the board, and run the rules. Return 0 on a contradiction.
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


cdef int refutation_depth(Grader* g, int literal, int limit, int* cells) except -1 nogil:
    # Return the waves from a literal to its contradiction, or 0 if that is more than `limit`.
    cdef View* v = &g.view
    cdef int before = v.decided.size, waves = 0, i
    cdef bint sound = decide(v, literal)
    while sound and waves < limit:
        look(v, SOLVER_RULES)
        waves, sound = waves + 1, v.fault == NO_TECHNIQUE
        if v.deductions.size == 0:
            break
        for i in range(v.deductions.size):
            sound &= decide(v, v.deductions.data[i])
    cells[0] = v.decided.size - before
    v.undecided += cells[0]
    while v.decided.size > before:
        v.state[pop(&v.decided)] = UNDECIDED
    return 0 if sound else waves


cdef int find_what_ifs(Grader* g, int limit) except -1 nogil:
    cdef int literal, p, state, waves, cells = 0, fewest = 0
    g.refuted.size, g.waves = 0, limit
    if not sync_board(g):
        return 0
    for literal in range(2 * g.view.size):
        p, state = literal >> 1, SEA if literal & 1 else LAND
        if g.view.state[p] != UNDECIDED or not refutes(&g.prober, &g.board, p, state):
            continue
        waves = refutation_depth(g, literal, g.waves, &cells)
        if waves == 0:
            continue
        if waves < g.waves:
            g.refuted.size, g.waves = 0, waves
        if g.refuted.size == 0 or cells < fewest:
            g.simplest, fewest = literal, cells
        add(&g.refuted, literal)
    return 0


cdef int direct_wave(Grader* g, int rules) except -2 nogil:
    # Return how many cells it decided, or -1 on a contradiction. A technique harder than any so far
    # is used only when there is no other, so the hardest used was needed.
    cdef View* v = &g.view
    cdef int before = v.undecided, easiest = NO_TECHNIQUE, i
    look(v, rules)
    if v.fault != NO_TECHNIQUE:
        return -1
    for i in range(v.deductions.size):
        easiest = min(easiest, v.technique[v.deductions.data[i]])
    if easiest != NO_TECHNIQUE:
        g.hardest = max(g.hardest, easiest)
    for i in range(v.deductions.size):
        if v.technique[v.deductions.data[i]] <= g.hardest and not decide(v, v.deductions.data[i]):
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
            offers = direct_wave(g, SOLVER_RULES & ~plain)
            if offers == 0 and undecided:
                offers = direct_wave(g, EVERY_RULE & ~SOLVER_RULES)
                g.tallies[SHAPE_SEARCH] += undecided // offers if offers > 0 else 0
            if offers:
                g.level = max(g.level, <int>MEDIUM)
        if offers == 0 and undecided and ceiling >= HARD:
            g.hardest, g.level = WHAT_IF, max(g.level, <int>HARD)
            find_what_ifs(g, SHORT_WAVES if ceiling == HARD else v.size)
            offers = g.refuted.size
            g.what_if_waves += offers > 0
            if offers and g.waves > SHORT_WAVES:
                g.level = EXPERT
            g.tallies[SEARCH] += undecided // max(offers, 1)  # being stuck counts as one what-if
            g.tallies[DEPTH] += undecided * g.waves if offers else 0
            for i in range(offers):
                if not decide(v, g.refuted.data[i] ^ 1):
                    return BROKEN
        if offers <= 0:
            return BROKEN if offers else STUCK if undecided else SOLVED


cdef int solve_by_probing(Grader* g, bint short_only) except -1 nogil:
    cdef View* v = &g.view
    cdef Board* b = &g.board
    cdef int literals = 2 * v.size, untried = literals, literal = 0, copied = 0, cells, p, state
    sync_board(g)
    while b.undecided and untried:
        while copied < b.decided.size:
            p = b.decided.data[copied]
            decide(v, 2 * p + (at(b, p).state == SEA))
            copied += 1
        literal, untried = literal + 1 if literal + 1 < literals else 0, untried - 1
        p, state = literal >> 1, SEA if literal & 1 else LAND
        if v.state[p] != UNDECIDED or not refutes(&g.prober, b, p, state):
            continue
        if not short_only or refutation_depth(g, literal, SHORT_WAVES, &cells):
            put(b, p, SEA + LAND - state, GIVEN)
            settle(b)
            g.prober.round += 1
            untried = literals
    return b.undecided == 0
