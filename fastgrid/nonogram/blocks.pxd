# A quick pass over many puzzles, whose packed clues lie end to end. What it leaves is taken one by one.

from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport COUNTERS, Puzzle, Verdict, score_of
from fastgrid.engine.report cimport free_report
from fastgrid.native.job cimport NO_FAILURE, OUT_OF_WORK, Job
from fastgrid.nonogram.clues cimport measure, packed, write_clues
from fastgrid.nonogram.explain.tutor cimport (
    Grading, Tutor, close_tutor, open_tutor, reason, restart, total_of,
)
from fastgrid.nonogram.solve.searching cimport WORK_A_CALL, close_search
from fastgrid.nonogram.solve.solving cimport solve

cdef enum:
    # A pass of the grader has some tens of milliseconds more than its usual puzzles need.
    WORK_A_PASS = 8000000
    WORK_A_PUZZLE = 5000


cdef struct Block:
    # As in `core/engine.py`.
    int8_t* found
    uint8_t* complete
    int64_t* work
    int8_t* cells
    int8_t* second
    int8_t* known


cdef inline int64_t read_size(Puzzle* puzzle) noexcept nogil:
    # Set a puzzle's size and values from its clues, and return how many bytes those take.
    puzzle.height, puzzle.width = packed(puzzle, 0), packed(puzzle, 1)
    return measure(puzzle)


cdef inline bint went_wrong(Job* job) noexcept nogil:
    # A puzzle may run out of work, and the pass goes on.
    if job.failure == OUT_OF_WORK:
        job.failure = NO_FAILURE
    return job.failure


cdef inline int solve_each(
    Job* job, Puzzle puzzle, Py_ssize_t count, bint of_pictures, int64_t limit, Block block
) noexcept nogil:
    # Settle each that is not yet `complete`, unless it stalls. At first `found` says that `cells` has givens.
    # If it is `of_pictures`, the cells are pictures instead, and the puzzle has a `clue_room`.
    cdef Verdict verdict
    cdef Py_ssize_t index, at = 0
    cdef int64_t size
    cdef int cells
    memset(&verdict, 0, sizeof(Verdict))
    for index in range(count):
        size = read_size(&puzzle)
        cells = puzzle.height * puzzle.width
        if not block.complete[index]:
            puzzle.givens = block.cells + at if block.found[index] else NULL
            job.budget = job.work + WORK_A_CALL
            verdict.count, verdict.complete, verdict.known, verdict.fault.size = 0, False, block.known + at, 0
            verdict.room = 0  # it was counted in grids of the last size
            if not of_pictures or write_clues(job, &puzzle, block.cells + at) == 0:
                solve(job, &puzzle, limit, True, &verdict)
            close_search(verdict.stalled)
            verdict.stalled = NULL
            if went_wrong(job):
                break
            block.complete[index] = verdict.complete
            block.found[index] = verdict.count if verdict.complete or verdict.count == limit else 0
            memcpy(block.work + (COUNTERS - 1) * index, verdict.counters + 1, 8 * (COUNTERS - 1))
            if verdict.count:
                memcpy(block.cells + at, verdict.solutions, cells)
            if verdict.count > 1:
                memcpy(block.second + at, verdict.solutions + cells, cells)
        at += cells
        puzzle.clues = <const char*>puzzle.clues + (0 if of_pictures else size)
    free(verdict.solutions)
    free_report(&verdict.fault)
    return -1 if job.failure else 0


cdef inline int grade_each(
    Job* job, Puzzle puzzle, Py_ssize_t count, bint to_the_end, Grading* gradings, double* scores
) noexcept nogil:
    # Unless it goes on `to_the_end`, each has one slice, and none while the pass is over its budget.
    cdef Tutor* tutor = NULL
    cdef Py_ssize_t index
    cdef int64_t size = 0
    for index in range(count):
        puzzle.clues = <const char*>puzzle.clues + size
        size, job.budget = read_size(&puzzle), 0 if to_the_end else job.work + 1
        if not to_the_end and job.work > WORK_A_PASS + <int64_t>WORK_A_PUZZLE * index:
            continue
        if tutor != NULL and is_like(&tutor.puzzle, &puzzle):
            tutor.puzzle = puzzle
            restart(tutor)
        else:
            close_tutor(tutor)
            tutor = <Tutor*>open_tutor(job, &puzzle)
        if not job.failure:
            reason(tutor, gradings + index)
            scores[index] = score_of(total_of(gradings[index].total)) / 100.0
        if went_wrong(job):
            break
    close_tutor(tutor)
    return -1 if job.failure else 0


cdef inline bint is_like(const Puzzle* one, const Puzzle* other) noexcept nogil:
    return one.height == other.height and one.width == other.width and one.values == other.values
