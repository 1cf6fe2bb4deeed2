# Solving and propagating, and why a puzzle has no solution.

from libc.limits cimport INT_MAX
from libc.stdint cimport int8_t, int64_t
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport Puzzle, Verdict, add_solution
from fastgrid.engine.names cimport SEARCH, SEARCH_FAILS
from fastgrid.engine.report cimport COLOUR, NUMBER, PHRASE, STEP, Report, end, put
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail
from fastgrid.nonogram.clues cimport Run, begin_fault, count_runs, run_of, size_of
from fastgrid.nonogram.names cimport CLUE_TOO_LONG, GIVENS_CLASH, LINES_CLASH, TOTALS, TOTALS_IN_COLOUR
from fastgrid.nonogram.running cimport MAX_COLOURS
from fastgrid.nonogram.solve.searching cimport (
    WORK_A_CALL, News, Search, advance, close_search, first_work, open_search, write_proved,
)


cdef inline int solve(
    Job* job, const Puzzle* puzzle, int64_t limit, bint may_stall, Verdict* out
) noexcept nogil:
    # It stalls once probing has had a slice without a solution, or if more than two are wanted.
    cdef Search* search = open_search(job, puzzle)
    if search == NULL:
        return -1
    cdef const News* news = &search.news
    cdef int cells = puzzle.height * puzzle.width
    while advance(job, search, first_work(cells), True) == 0:
        if news.found and add_solution(out, search.cells, cells) < 0:
            fail(job, OUT_OF_MEMORY)
            break
        out.complete = news.over
        if news.over or out.count == limit:
            break
        if may_stall and (out.count == 2 or not news.found and news.probes + news.guesses):
            out.complete = not out.count and report_bad_clues(puzzle, &out.fault)
            out.stalled = NULL if out.complete else search
            break
    out.counters[0] = 2 if news.guesses else news.probes > 0
    out.counters[1], out.counters[2], out.counters[3] = news.line_solves, news.probes, news.guesses
    if out.complete and not out.count and not out.fault.size and not report_bad_clues(puzzle, &out.fault):
        report_conflict(puzzle, -1 if out.counters[0] else news.failed_line, &out.fault)
    if search.started and not out.complete:
        write_proved(job, search, out.known)
    if out.stalled == NULL:
        close_search(search)
    return -1 if job.failure else 0


cdef inline int propagate(Job* job, const Puzzle* puzzle, int8_t* grid) noexcept nogil:
    cdef Search* search = open_search(job, puzzle)
    cdef int64_t until = 0
    cdef int outcome = 0
    if search == NULL:
        return -1
    search.puzzle.givens = grid
    while outcome == 0 and not search.news.over and search.news.work >= until:
        until = search.news.work + WORK_A_CALL
        outcome = advance(job, search, WORK_A_CALL, False)
    if outcome == 0 and search.news.found:
        memcpy(grid, search.cells, puzzle.height * puzzle.width)
        outcome = 1
    elif outcome == 0 and not search.news.over:
        outcome = -1 if write_proved(job, search, grid) < 0 else 1
    close_search(search)
    return outcome


cdef inline bint report_bad_clues(const Puzzle* puzzle, Report* fault) noexcept nogil:
    # Report a clue that is too long, or a colour whose totals differ. Return whether there is either.
    cdef int[2][MAX_COLOURS + 1] totals
    cdef int line, j, value
    cdef int64_t needed
    cdef Run each
    memset(totals, 0, sizeof(totals))
    for line in range(puzzle.height + puzzle.width):
        needed = -1
        for j in range(count_runs(puzzle, line)):
            each = run_of(puzzle, line, j)
            needed += each.length + each.gap
            if needed <= size_of(puzzle, line):
                totals[line >= puzzle.height][each.value] += each.length
        if needed > size_of(puzzle, line):
            begin_fault(fault, puzzle, line, CLUE_TOO_LONG)
            put(fault, NUMBER, min(needed, <int64_t>INT_MAX))
            put(fault, NUMBER, size_of(puzzle, line))
            end(fault)
            end(fault)
            return True
    for value in range(1, puzzle.values):
        if totals[0][value] != totals[1][value]:
            put(fault, STEP, TOTALS)
            put(fault, PHRASE, TOTALS_IN_COLOUR if puzzle.values > 2 else TOTALS)
            put(fault, NUMBER, totals[0][value])
            put(fault, NUMBER, totals[1][value])
            if puzzle.values > 2:
                put(fault, COLOUR, value)
            end(fault)
            end(fault)
            return True
    return False


cdef inline void report_conflict(const Puzzle* puzzle, int line, Report* fault) noexcept nogil:
    # The line is that at which line logic failed, or -1 if it took more.
    if line >= 0:
        begin_fault(fault, puzzle, line, LINES_CLASH if puzzle.givens == NULL else GIVENS_CLASH)
    else:
        put(fault, STEP, SEARCH)
        put(fault, PHRASE, SEARCH_FAILS)
    end(fault)
    end(fault)
