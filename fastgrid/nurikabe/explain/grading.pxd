# Grading: solve with the easiest techniques that make progress, and count what that takes.
#
# A wave is all the deductions that one position offers, made together. A what-if's depth is the number of
# waves from its supposition to the contradiction.

from libc.stdint cimport int8_t, int32_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.engine.kind cimport (
    CONTRADICTED, EASY, EXPERT, HARD, MEDIUM, SOLVED, STUCK, UNFINISHED, Level, Outcome,
)
from fastgrid.native.base cimport Ints, Meter, add, failed, pop, reserve
from fastgrid.nurikabe.board cimport GIVEN, LAND, SEA, UNDECIDED, Board, at, load, put, release, resize
from fastgrid.nurikabe.explain.techniques cimport look
from fastgrid.nurikabe.explain.view cimport (
    EVERY_RULE, LAST_CELL, NO_TECHNIQUE, OUT_OF_REACH, SOLVER_RULES, WHAT_IF, View, decide, init_view,
    release_view, set_cells, set_numbers,
)
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, refutes, release_prober

cdef enum:
    SHORT_WAVES = 3  # the greatest depth of a short what-if, counting the wave that meets the contradiction

cdef enum:
    # The tallies, which `total_effort` weighs.
    AREA
    FAR_CELLS  # cells decided by the direct techniques that look further than a patch's neighbours
    SEARCH  # how hard what-ifs are to find: undecided cells / refuted literals, summed over their waves
    DEPTH  # how hard they are to follow: undecided cells * depth, summed likewise
    SHAPE_SEARCH  # as SEARCH, for the waves of techniques that are beyond the solver's rules
    TALLY_COUNT


cdef struct Grader:
    # Zeroed before `init_grader`, and released after its last use.
    View view
    Board board  # the solver's, which tells quickly whether a what-if is worth measuring
    bint loaded  # whether the board has this puzzle
    const int32_t* numbers
    Prober prober  # for what-ifs on `board`
    Ints refuted  # the literals that lead to a contradiction in the fewest waves
    int waves, simplest  # that number of waves, and the literal that decides the fewest cells on the way
    int hardest  # the hardest technique needed so far, or -1
    Level level
    int what_if_waves
    int64_t tallies[TALLY_COUNT]


cdef inline int init_grader(Grader* g, int width, int height, Meter* meter) noexcept nogil:
    if init_view(&g.view, width, height, meter) < 0 or resize(&g.board, width, height, meter) < 0:
        return -1
    return -1 if prepare(&g.prober, &g.board) < 0 else reserve(meter, &g.refuted, 2 * g.view.size)


cdef inline void release_grader(Grader* g) noexcept nogil:
    release_view(&g.view)
    release(&g.board)
    release_prober(&g.prober)
    free(g.refuted.data)


cdef inline void begin(Grader* g, const int32_t* numbers, const int8_t* grid) noexcept nogil:
    # Start on a puzzle, as `set_numbers` and `set_cells` do. The numbers are borrowed.
    set_numbers(&g.view, numbers)
    set_cells(&g.view, grid)
    g.numbers, g.loaded, g.hardest, g.level, g.what_if_waves = numbers, False, -1, EASY, 0
    memset(g.tallies, 0, sizeof(g.tallies))
    g.tallies[AREA] = g.view.width * g.view.height


cdef inline int sync_board(Grader* g) noexcept nogil:
    # Copy the view's decided cells to the board, and run the rules. Return 0 on a contradiction.
    cdef View* v = &g.view
    cdef int p
    if not g.loaded:
        load(&g.board, g.numbers)
        g.loaded = True
    for p in range(v.size):
        if v.state[p] == SEA or v.state[p] == LAND:
            put(&g.board, p, v.state[p], GIVEN)
    g.prober.round += 1
    return settle(&g.board)


cdef inline int refutation_depth(Grader* g, int literal, int limit, int* cells) noexcept nogil:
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


cdef inline void find_what_ifs(Grader* g, int limit) noexcept nogil:
    # Fill `refuted` with the shallowest what-ifs, of depth `limit` at most. Call it only when the direct
    # techniques are stuck.
    cdef int literal, p, state, waves, cells = 0, fewest = 0
    g.refuted.size, g.waves = 0, limit
    if sync_board(g) <= 0:
        return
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


cdef inline int direct_wave(Grader* g, int rules) noexcept nogil:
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


cdef inline Outcome advance(Grader* g, Level ceiling) noexcept nogil:
    # Reason as far as a level allows. If the job fails, the tallies are those of the waves so far.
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
                g.level = max(g.level, MEDIUM)
        if failed(v.meter):
            return UNFINISHED
        if offers == 0 and undecided and ceiling >= HARD:
            g.hardest, g.level = WHAT_IF, max(g.level, HARD)
            find_what_ifs(g, SHORT_WAVES if ceiling == HARD else v.size)
            if failed(v.meter):
                return UNFINISHED
            offers = g.refuted.size
            g.what_if_waves += offers > 0
            if offers and g.waves > SHORT_WAVES:
                g.level = EXPERT
            g.tallies[SEARCH] += undecided // max(offers, 1)  # being stuck counts as one what-if
            g.tallies[DEPTH] += undecided * g.waves if offers else 0
            for i in range(offers):
                if not decide(v, g.refuted.data[i] ^ 1):
                    return CONTRADICTED
        if offers <= 0:
            return CONTRADICTED if offers else STUCK if undecided else SOLVED


cdef inline double total_effort(const Grader* g) noexcept nogil:
    # `python -m bench grading` checks these weights against published ratings. The ratings hardly tell DEPTH
    # from SEARCH, and a fit gives all to SEARCH. Part of that weight is moved to DEPTH, so that long what-ifs
    # score more than short ones. The sum is in whole numbers, so that every CPU rounds it alike.
    cdef const int64_t* t = &g.tallies[0]
    cdef int64_t direct = 610 * t[AREA] + 1200 * t[FAR_CELLS] + 75 * t[SHAPE_SEARCH]
    return (direct + 600 * t[SEARCH] + 37 * t[DEPTH]) / 10000.0


cdef inline bint solve_by_probing(Grader* g, bint short_only) noexcept nogil:
    # A quick test before grading: solve `board` with the solver's rules and what-ifs (only short ones, if
    # asked), in any order and with no tallies. Return whether every cell is decided. It needs
    # `prober.answer`.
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
