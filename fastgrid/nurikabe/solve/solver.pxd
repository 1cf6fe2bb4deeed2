# The solver's three stages: rules, then what-ifs, then search.

from libc.stdint cimport INT64_MAX, int8_t, int32_t, int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport SOLVED, Outcome, Puzzle, Verdict, add_solution
from fastgrid.engine.solving cimport keep_agreed
from fastgrid.native.base cimport Meter, close_meter, failed, give_up, open_meter
from fastgrid.native.cdcl cimport PAUSED
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail
from fastgrid.nurikabe.board cimport Board, give, load, read, release, resize
from fastgrid.nurikabe.check.unsolvable cimport report_unsolvable
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.encoding cimport lay_out
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, probe, release_prober
from fastgrid.nurikabe.solve.search cimport Search, begin_search, next_solution, release_search, write_proved
from fastgrid.nurikabe.solve.small cimport Counts, solve_small

cdef enum Stage:
    RULES_ALONE
    PROBING
    SEARCHING

cdef enum:
    # The work that the plain search may do alone for each solution: about 15 ms, and more on a large board.
    PATIENCE = 1000000
    PATIENCE_A_CELL = 4000


cdef struct Solver:
    # Zeroed before `load_solver`, and released after its last use. It must not move.
    Board board
    Prober prober
    Search search
    Meter meter
    Stage stage  # the last that has run


cdef inline int load_solver(
    Solver* s, const int32_t* numbers, const int8_t* grid, int width, int height
) noexcept nogil:
    # Start on a puzzle, with the cells of a grid, which may be NULL. The meter must be open.
    if resize(&s.board, width, height, &s.meter) < 0:
        return -1
    load(&s.board, numbers)
    if grid != NULL:
        give(&s.board, grid)
    return 0


cdef inline void release_solver(Solver* s) noexcept nogil:
    release(&s.board)
    release_prober(&s.prober)
    if s.stage == SEARCHING:
        release_search(&s.search)


cdef inline void close_search(void* solver) noexcept nogil:
    release_solver(<Solver*>solver)
    free(solver)


cdef inline void settle_and_probe(Solver* s, int64_t limit) noexcept nogil:
    # The what-ifs end when the meter passes `limit`.
    if settle(&s.board) > 0 and s.board.undecided and prepare(&s.prober, &s.board) == 0:
        s.stage = PROBING
        probe(&s.prober, &s.board, limit)


cdef inline int search_on(Solver* s, int8_t* grid, int64_t patience) noexcept nogil:
    # As `next_solution`, but write the whole grid. Pause after so much work, unless that is 0.
    read(&s.board, grid)
    s.meter.work += 100 + s.board.size
    s.search.sat.pause_at = s.meter.work + patience if patience else 0
    return next_solution(&s.search, grid)


cdef inline void read_proved(const Solver* s, int8_t* grid) noexcept nogil:
    # Write the cells that are the same in every solution that this solver has not yet found.
    read(&s.board, grid)
    write_proved(&s.search, grid)


cdef inline int find_solutions(Solver* s, int64_t limit, int64_t patience, Verdict* out) noexcept nogil:
    # Go on from a settled board. Return 0 at the limit or with every solution, or else PAUSED.
    cdef int area = s.board.width * s.board.height, found = 1
    cdef int64_t index
    if failed(&s.meter):
        found = -1
    elif s.board.broken:
        found = 0
    elif not s.board.undecided:
        read(&s.board, out.known)
        found = add_solution(out, out.known, area)
    else:
        s.stage = SEARCHING
        if lay_out(&s.search.encoding, &s.board) < 0 or begin_search(&s.search, 0) < 0:
            found = -1
    while found == 1 and out.count < limit:
        found = search_on(s, out.known, patience)
        if found == 1 and add_solution(out, out.known, area) < 0:
            found = -1
    out.complete = found == 0
    if not out.complete:
        read_proved(s, out.known)
        for index in range(out.count):
            keep_agreed(out.known, out.solutions + index * area, area)
    return give_up(&s.meter, OUT_OF_MEMORY) if found < 0 else PAUSED if found == PAUSED else 0


cdef inline void write_counters(const Solver* s, int64_t* counters) noexcept nogil:
    counters[0], counters[1], counters[2], counters[3] = (
        s.stage, s.prober.probes, s.search.sat.conflicts, s.meter.work
    )


cdef inline int solve_puzzle(
    Job* job, const Puzzle* puzzle, int64_t limit, bint may_stall, Verdict* out
) noexcept nogil:
    cdef const int32_t* numbers = <const int32_t*>puzzle.clues
    cdef int area = puzzle.height * puzzle.width, found = -1
    cdef Counts counts = Counts(0, 0)
    if puzzle.givens == NULL:
        memset(out.known, -1, area)
    else:
        memcpy(out.known, puzzle.givens, area)
    cdef Outcome shortcut = solve_small(numbers, out.known, puzzle.width, puzzle.height, &counts)
    job.work += counts.work
    if shortcut == SOLVED:
        out.counters[:] = [PROBING if counts.probes else RULES_ALONE, counts.probes, 0, counts.work]
        out.complete = add_solution(out, out.known, area) == 0
        return 0 if out.complete else fail(job, OUT_OF_MEMORY)
    cdef Solver* s = <Solver*>calloc(1, sizeof(Solver))
    if s == NULL:
        return fail(job, OUT_OF_MEMORY)
    s.meter.work, s.prober.probes = counts.work, counts.probes
    s.stage = PROBING if counts.probes else RULES_ALONE
    open_meter(&s.meter, job)
    if load_solver(s, numbers, out.known, puzzle.width, puzzle.height) == 0:
        settle_and_probe(s, INT64_MAX)  # even if the shortcut met a contradiction: a Board names its rule
        found = find_solutions(s, limit, (PATIENCE + PATIENCE_A_CELL * area) * may_stall, out)
    if out.complete and not out.count:
        report_unsolvable(job, puzzle, &s.board, &out.fault)
    write_counters(s, out.counters)
    close_meter(&s.meter)
    if found == PAUSED:
        out.stalled = s
    else:
        close_search(s)
    return min(found, 0)


cdef inline int propagate_puzzle(Job* job, const Puzzle* puzzle, int8_t* grid) noexcept nogil:
    cdef Solver s
    cdef int sound = -1
    memset(&s, 0, sizeof(s))
    open_meter(&s.meter, job)
    if load_solver(&s, <const int32_t*>puzzle.clues, grid, puzzle.width, puzzle.height) == 0:
        sound = settle(&s.board)
        read(&s.board, grid)
    release_solver(&s)
    return -1 if close_meter(&s.meter) < 0 else sound
