# Judging a position by its clues and givens.

from libc.stdint cimport int8_t, int64_t
from libc.stdlib cimport free

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.names cimport GIVEN
from fastgrid.engine.report cimport (
    BROKEN, CELL, FINISHED, PHRASE, PROGRESS, STEP, Report, end, mark_of, put, say_place,
)
from fastgrid.native.job cimport Job, spend
from fastgrid.nonogram.clues cimport begin_fault, cite_line, count_runs, packed_size, say_clue, size_of
from fastgrid.nonogram.names cimport DIFFERS_FROM_GIVEN, DOES_NOT_FIT
from fastgrid.nonogram.running cimport JUDGE_LINE, LINE_WORDS, MAX_SIDE, Memory, address, allocate, run


cdef inline int check(Job* job, const Puzzle* puzzle, const int8_t* state, Report* out) noexcept nogil:
    cdef int line, j, cell, cells = puzzle.height * puzzle.width
    cdef int64_t progress = BROKEN, clues = address(puzzle.clues), size = packed_size(puzzle)
    cdef int8_t[MAX_SIDE] finished
    cdef bint solved = True
    cdef Memory scratch
    if allocate(job, puzzle, LINE_WORDS, [clues, size], False, &scratch) < 0:
        return -1
    cdef int64_t[9] arguments = [
        scratch.start, scratch.words, clues, size, address(state), cells, 0, address(finished), MAX_SIDE,
    ]
    for line in range(puzzle.height + puzzle.width):
        arguments[6] = line
        if spend(job, size_of(puzzle, line)) < 0 or run(job, puzzle, JUDGE_LINE, arguments, &progress) < 0:
            break
        cite_line(out, puzzle, line)
        put(out, PROGRESS, progress)
        for j in range(count_runs(puzzle, line)):
            put(out, FINISHED, progress != BROKEN and finished[j] != 0)
        if progress == BROKEN:
            solved = False
            begin_fault(out, puzzle, line, DOES_NOT_FIT)
            say_clue(out, puzzle, line)
            end(out)
            end(out)
    free(scratch.block)
    for cell in range(cells):
        if state[cell] < 0:
            solved = False
        elif puzzle.givens != NULL and 0 <= puzzle.givens[cell] != state[cell]:
            solved = False
            put(out, STEP, GIVEN)
            put(out, CELL, mark_of(cell, 0))
            put(out, PHRASE, DIFFERS_FROM_GIVEN)
            say_place(out, cell, puzzle.width)
            end(out)
            end(out)
    return -1 if job.failure else solved
