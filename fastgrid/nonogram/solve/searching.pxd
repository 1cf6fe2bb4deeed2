# The complete search of one puzzle, run a slice at a time.

from libc.stdint cimport int8_t, int64_t
from libc.stdlib cimport calloc, free

from fastgrid.engine.kind cimport Puzzle
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail, spend
from fastgrid.nonogram.clues cimport packed_size
from fastgrid.nonogram.running cimport ADVANCE, SEARCH_WORDS, WRITE_PROVED, Memory, address, allocate, run

cdef enum:
    WORK_A_CALL = 1500000  # as in `search_kernels.py`


cdef struct News:
    # What the latest slice left.
    int64_t work
    int64_t found  # whether `cells` is a new solution
    int64_t over  # whether there are no more
    int64_t proved  # how many values are ruled out in every solution
    int64_t failed_line  # that of the last conflict, or -1
    int64_t line_solves, probes, guesses


cdef struct Search:
    Puzzle puzzle  # its givens are read only by the first slice
    bint started  # clear it to start again, on other clues of the same size
    News news
    Memory memory
    int8_t* cells


cdef inline int64_t first_work(int cells) noexcept nogil:
    # What each of the first two solutions is given before anything else is tried.
    return min(max(50 * cells, 10000), <int>WORK_A_CALL)


cdef inline Search* open_search(Job* job, const Puzzle* puzzle) noexcept nogil:
    cdef Search* search = <Search*>calloc(1, sizeof(Search) + puzzle.height * puzzle.width)
    if search == NULL:
        fail(job, OUT_OF_MEMORY)
        return NULL
    search.puzzle, search.cells = puzzle[0], <int8_t*>(search + 1)
    cdef int64_t[2] clues = [address(puzzle.clues), packed_size(puzzle)]
    if allocate(job, puzzle, SEARCH_WORDS, clues, False, &search.memory) < 0:
        free(search)
        return NULL
    return search


cdef inline void close_search(void* search) noexcept nogil:
    if search != NULL:
        free((<Search*>search).memory.block)
        free(search)


cdef inline int advance(Job* job, Search* search, int64_t work, bint may_probe) noexcept nogil:
    # Do about so much more work. The job is asked first, so that a slice which ends the search always counts.
    cdef const Puzzle* puzzle = &search.puzzle
    cdef int cells = puzzle.height * puzzle.width
    cdef int64_t before = search.news.work if search.started else 0
    cdef int64_t[11] arguments = [
        search.memory.start, search.memory.words, address(puzzle.clues), packed_size(puzzle),
        not search.started, address(puzzle.givens), 0 if puzzle.givens == NULL else cells,
        work, may_probe, address(search.cells), cells,
    ]
    if spend(job, 0) < 0 or run(job, puzzle, ADVANCE, arguments, &search.news) < 0:
        return -1
    search.started = True
    job.work += search.news.work - before + cells // 8
    return 0


cdef inline int write_proved(Job* job, const Search* search, int8_t* grid) noexcept nogil:
    # Write the cells that are the same in every solution, as far as a search that has started knows.
    cdef const Puzzle* puzzle = &search.puzzle
    cdef int64_t[6] arguments = [
        search.memory.start, search.memory.words, address(puzzle.clues), packed_size(puzzle),
        address(grid), puzzle.height * puzzle.width,
    ]
    return run(job, puzzle, WRITE_PROVED, arguments, NULL)
