# Making a natural puzzle hard enough, by hill climbing among unique puzzles.
#
# Refining with a level's own techniques keeps a puzzle from being too hard. One that is then too easy is
# varied within one zone of the board, as a single hard spot is all that a level needs.

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.engine.kind cimport EXPERT, HARD, MEDIUM, STUCK, Level, Puzzle, Verdict
from fastgrid.engine.report cimport free_report
from fastgrid.native.base cimport failed, give_up
from fastgrid.native.job cimport OUT_OF_MEMORY
from fastgrid.nurikabe.board cimport load
from fastgrid.nurikabe.explain.grading cimport DEPTH, FAR_CELLS, SEARCH, SHAPE_SEARCH, Grader, advance, begin
from fastgrid.nurikabe.generate.natural.annealing cimport vary
from fastgrid.nurikabe.generate.natural.moves cimport take_back
from fastgrid.nurikabe.generate.natural.patches cimport fits_a_patch
from fastgrid.nurikabe.generate.natural.polishing cimport polish
from fastgrid.nurikabe.generate.natural.refining cimport Refiner, publish, refine
from fastgrid.nurikabe.generate.natural.sketch cimport Sketch, pick, place
from fastgrid.nurikabe.generate.natural.themes cimport EVERY_WHAT_IF, NO_WHAT_IFS, SEA_AT_EXITS
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport probe
from fastgrid.nurikabe.solve.solver cimport solve_puzzle

cdef enum:
    ZONE = 12  # its side
    HARD_WAVES = 2  # of what-ifs, the fewest in a hard puzzle
    HARDENINGS = 4  # for each cell of the zone
    GUESSING_HARDENINGS = 30
    HARDENING_BONUS = -1200  # large islands make a puzzle harder


cdef struct Zone:
    int top, left, height, width


cdef inline Zone pick_zone(Sketch* s) noexcept nogil:
    cdef Zone zone = Zone(0, 0, min(s.height, <int>ZONE), min(s.width, <int>ZONE))
    zone.top = pick(s, s.height - zone.height + 1)
    zone.left = pick(s, s.width - zone.width + 1)
    return zone


cdef inline bint vary_within(Sketch* s, Zone zone) noexcept nogil:
    cdef int row
    s.history.size, s.island_bonus = 0, 0 if s.theme.mean else HARDENING_BONUS
    for _ in range(8):
        row = zone.top + pick(s, zone.height)
        if vary(s, place(s, row, zone.left + pick(s, zone.width)), 0):
            return True
    return False


cdef inline int64_t hardness(const Grader* g) noexcept nogil:
    # The grader's tallies, weighed about as for the score.
    cdef const int64_t* t = &g.tallies[0]
    return 32 * t[FAR_CELLS] + 16 * t[SEARCH] + t[DEPTH] + 2 * t[SHAPE_SEARCH] + 1000 * g.what_if_waves


cdef inline bint is_hard_enough(const Grader* g, Level level) noexcept nogil:
    return g.level == level and (level != HARD or g.what_if_waves >= HARD_WAVES)


cdef inline bint reach_level(Refiner* r, Level level, int rounds) noexcept nogil:
    # From a solution with no faults, make a puzzle of this level. Return whether it did; the grader has its
    # tallies.
    cdef Zone zone = pick_zone(&r.sketch)
    cdef int64_t best, work, bar = 0
    r.exact = False
    if level == MEDIUM and fits_a_patch(&r.sketch):  # most repairs can be made without the grader
        r.ceiling, r.what_ifs = HARD, SEA_AT_EXITS
        if not refine(r, rounds):
            return False
    r.ceiling = level
    r.what_ifs = EVERY_WHAT_IF if level == EXPERT else SEA_AT_EXITS if level >= HARD else NO_WHAT_IFS
    if not refine(r, rounds):
        return False
    if level >= HARD:
        polish(r, rounds)
    r.exact = True
    if not refine(r, rounds):
        return False
    if is_hard_enough(&r.grader, level):
        return True
    best = hardness(&r.grader)
    for _ in range(HARDENINGS * zone.width * zone.height):
        if not vary_within(&r.sketch, zone):
            continue
        r.exact, work = False, r.sketch.meter.work
        if refine(r, 0):
            work = r.sketch.meter.work - work
            if level == EXPERT and work < bar:  # the solver's work is a cheap guide to what is worth grading
                bar -= bar // 64
                if 8 * work < 7 * bar:
                    take_back(&r.sketch, 0)
                continue
            r.exact = True
            if refine(r, 0):
                if is_hard_enough(&r.grader, level):
                    return True
                if 8 * hardness(&r.grader) >= 7 * best:
                    best, bar = hardness(&r.grader), work + work // 8
                    continue
        take_back(&r.sketch, 0)
    return False


cdef inline int64_t probes_needed(Refiner* r) noexcept nogil:
    # Return how many what-ifs the solver tries, or -1 if they are not enough.
    cdef int64_t before = r.prober.probes
    publish(r)
    load(&r.board, r.numbers)
    settle(&r.board)
    probe(&r.prober, &r.board, INT64_MAX)
    return -1 if r.board.undecided else r.prober.probes - before


cdef inline bint climb_until_stuck(Refiner* r, Zone zone, int* steps, int64_t* best) noexcept nogil:
    # Return True at a puzzle that what-ifs cannot finish, with the last variation still in the history.
    cdef int64_t probes
    while steps[0] and not failed(r.board.meter):
        steps[0] -= 1
        if not vary_within(&r.sketch, zone):
            continue
        probes = probes_needed(r)
        if probes < 0:
            return True
        if probes >= best[0] - best[0] // 16 or probes >= best[0] - 2:
            best[0] = probes
        else:
            take_back(&r.sketch, 0)
    return False


cdef inline bint is_unique(const Refiner* r) noexcept nogil:
    # Whether the complete search finds just one solution for `numbers`.
    cdef Puzzle puzzle = Puzzle(NULL, r.board.height, r.board.width, 2, False, r.numbers, NULL)
    cdef Verdict verdict
    memset(&verdict, 0, sizeof(verdict))
    verdict.known = r.grid
    if solve_puzzle(r.board.meter.job, &puzzle, 2, False, &verdict) < 0:
        give_up(r.board.meter, OUT_OF_MEMORY)  # unless the job has a cause of its own
    free(verdict.solutions)
    free_report(&verdict.fault)
    return verdict.complete and verdict.count == 1


cdef inline bint defeat_what_ifs(Refiner* r, int rounds) noexcept nogil:
    # As `reach_level`, for a unique puzzle that what-ifs cannot finish.
    cdef Zone zone = pick_zone(&r.sketch)
    cdef int steps = GUESSING_HARDENINGS * zone.width * zone.height
    cdef int64_t best = 0
    r.ceiling, r.what_ifs, r.exact = EXPERT, EVERY_WHAT_IF, False
    if not refine(r, rounds):
        return False
    while climb_until_stuck(r, zone, &steps, &best):
        if not is_unique(r):
            take_back(&r.sketch, 0)
            continue
        begin(&r.grader, r.numbers, NULL)  # the grader knows techniques that the solver does not
        if advance(&r.grader, EXPERT) == STUCK:
            return True
    return False
