# Nonograms that are unique, but that what-ifs cannot finish.
#
# A sparse picture has many solutions. Each change fills a cell on which two of them differ, and little else,
# so the picture becomes unique while it is still hard. If what-ifs can finish it then, another is drawn. On a
# small board they nearly always can, so there a hill climb goes on from the hardest, among unique pictures.
#
# Which two solutions are found is up to the search, so a change to its choices needs a new version.

from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memchr, memcmp, memcpy

from fastgrid.engine.kind cimport STUCK, Puzzle
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail
from fastgrid.native.random cimport random_below, random_word
from fastgrid.nonogram.clues cimport write_clues
from fastgrid.nonogram.explain.tutor cimport Grading, Tutor, close_tutor, open_tutor, reason, restart
from fastgrid.nonogram.generate.recipes cimport Recipe
from fastgrid.nonogram.running cimport CANDIDATE_WORDS, CHANGE, Memory, address, allocate, run
from fastgrid.nonogram.solve.searching cimport (
    WORK_A_CALL, Search, advance, close_search, first_work, open_search, write_proved,
)

cdef enum:
    COHESION = 96
    ATTEMPTS = 3000
    ATTEMPTS_IN_COLOUR = 1500
    WORK_A_CELL = 400  # the search's budget. A picture that needs more is made easier
    ONE_IN_DIFFERING = 1000
    ONE_IN_UNPROVED = 40
    MOST_NEIGHBOURS = 128
    CELLS_A_ROUND = 16000
    MOST_ROUNDS = 500
    DECAY = 30  # each round, the tally to beat falls by one part in so many, to get off small hills


cdef struct Workspace:
    Job* job
    const Puzzle* puzzle  # its clues are those of the picture last searched
    const Recipe* recipe
    uint64_t stream
    int cells
    Memory memory
    Search* search
    Tutor* tutor
    Grading grading
    int8_t* picture
    int8_t* hardest
    int8_t* best_neighbour


cdef inline int open_workspace(
    Workspace* space, Job* job, const Puzzle* puzzle, const Recipe* recipe
) noexcept nogil:
    # It must be zeroed first, and closed even after a failure. The puzzle has a `clue_room`.
    space.job, space.puzzle, space.recipe, space.cells = job, puzzle, recipe, puzzle.height * puzzle.width
    space.picture = <int8_t*>calloc(3, space.cells)
    if space.picture == NULL or write_clues(job, puzzle, space.picture) < 0:
        return fail(job, OUT_OF_MEMORY)
    space.hardest, space.best_neighbour = space.picture + space.cells, space.picture + 2 * space.cells
    space.search, space.tutor = open_search(job, puzzle), <Tutor*>open_tutor(job, puzzle)
    allocate(job, puzzle, CANDIDATE_WORDS, [address(recipe), sizeof(Recipe) // 8], True, &space.memory)
    return -1 if job.failure else 0


cdef inline void close_workspace(Workspace* space) noexcept nogil:
    free(space.picture)
    free(space.memory.block)
    close_search(space.search)
    close_tutor(space.tutor)


cdef inline int find_picture(Workspace* space) noexcept nogil:
    # Return whether the stream led to one. It is then in `picture`, with its `grading`.
    cdef int64_t most = -1, area = space.cells
    cdef int one_in = 0, attempts = ATTEMPTS_IN_COLOUR if space.puzzle.in_colour else ATTEMPTS
    for _ in range(min(attempts, 10 + area * area // 10)):
        if change(space, one_in) < 0:
            return -1
        one_in = find_doubt(space, WORK_A_CELL * area)
        if one_in < 0 or one_in == 0 and grade_picture(space) < 0:
            return -1
        if one_in == 0 and space.grading.outcome == STUCK:
            return 1
        if one_in == 0 and space.grading.search > most:
            most = space.grading.search
            memcpy(space.hardest, space.picture, space.cells)
    if most < 0 or space.puzzle.in_colour or memchr(space.hardest, 0, space.cells) == NULL:
        return 0
    return climb(space, most)


cdef inline int change(Workspace* space, int one_in) noexcept nogil:
    # Fill one in so many of the cells in which the search's differ or, given 0, draw a new picture.
    cdef int64_t[10] arguments = [
        space.memory.start, space.memory.words, address(space.recipe), sizeof(Recipe) // 8,
        <int64_t>random_word(&space.stream), address(space.picture), space.cells,
        one_in if one_in else <int>COHESION, address(space.search.cells), space.cells if one_in else 0,
    ]
    return run(space.job, space.puzzle, CHANGE, arguments, NULL)


cdef inline int find_doubt(Workspace* space, int64_t budget) noexcept nogil:
    # Return 0 if the picture is proved unique. Otherwise the search's cells differ from it where there is
    # doubt: return one in how many of those to change.
    cdef Search* search = space.search
    if write_clues(space.job, space.puzzle, space.picture) < 0:
        return -1
    search.started, search.news.work = False, 0
    while search.news.work < budget:
        if advance(space.job, search, min(budget - search.news.work, <int64_t>WORK_A_CALL), True) < 0:
            return -1
        if search.news.found and memcmp(search.cells, space.picture, space.cells):
            return ONE_IN_DIFFERING
        if search.news.over:
            return 0
    if write_proved(space.job, search, search.cells) < 0:
        return -1
    return ONE_IN_UNPROVED if memcmp(search.cells, space.picture, space.cells) else 0


cdef inline int grade_picture(Workspace* space) noexcept nogil:
    return -1 if restart(space.tutor) < 0 else reason(space.tutor, &space.grading)


cdef inline int climb(Workspace* space, int64_t to_beat) noexcept nogil:
    # Move on from `hardest` to the unique neighbour with the greatest SEARCH tally, until one is stuck.
    # A neighbour has one filled cell moved.
    cdef int64_t best, area = space.cells
    cdef int doubt
    for _ in range(min(<int64_t>MOST_ROUNDS, area * area // 20)):
        best = -1
        for _ in range(min(<int>MOST_NEIGHBOURS, 1 + CELLS_A_ROUND // space.cells)):
            memcpy(space.picture, space.hardest, space.cells)
            space.picture[random_cell(space, 1)] = 0
            space.picture[random_cell(space, 0)] = 1
            doubt = find_doubt(space, first_work(space.cells))
            if doubt < 0 or doubt == 0 and grade_picture(space) < 0:
                return -1
            if doubt == 0 and space.grading.outcome == STUCK:
                return 1
            if doubt == 0 and space.grading.search > best:
                best = space.grading.search
                memcpy(space.best_neighbour, space.picture, space.cells)
        if best >= max(to_beat, 0):
            to_beat = best
            memcpy(space.hardest, space.best_neighbour, space.cells)
        to_beat -= 1 + to_beat // DECAY if best >= 0 else 0
    return 0


cdef inline int random_cell(Workspace* space, int value) noexcept nogil:
    # One that has a value in `hardest`, which has both.
    cdef int cell = random_below(&space.stream, space.cells)
    while space.hardest[cell] != value:
        cell = random_below(&space.stream, space.cells)
    return cell
