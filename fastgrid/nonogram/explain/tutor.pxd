# A position in the kernels' memory, and grading it.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

from fastgrid.engine.kind cimport UNFINISHED, Effort, Level, Outcome, Puzzle
from fastgrid.engine.names cimport WHAT_IF
from fastgrid.engine.report cimport Report, free_report
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail, spend
from fastgrid.nonogram.clues cimport packed_size
from fastgrid.nonogram.names cimport ELIMINATION, EMPTY_LINE
from fastgrid.nonogram.running cimport FIX, GRADE, POSITION_WORDS, Kernel, Memory, address, allocate, run

cdef enum:
    RECORDS = 8192  # numbers: room for some hundreds of steps
    WEIGHT_UNIT = 100000  # as in `techniques.py`


cdef struct Proof:
    # `proof_kernels.py` says what the arrays hold. They are one block, made when it is first needed.
    int32_t* when
    int32_t* log
    uint8_t* needed
    uint8_t* changed
    int slots  # one for each cell and value
    int top  # the log's next entry
    bint supposes  # whether its chain has a what-if
    Report links  # last first, each followed by an item that says where it starts


cdef struct Tutor:
    Job* job
    Puzzle puzzle
    Memory memory
    int64_t work  # that the position's counter has shown
    int64_t* ranks  # for each line
    int32_t* records  # as `record_kernels.py` writes them
    int record_room
    int8_t* grid  # the marks that the position has
    int8_t* easy  # for a survey: the marks that easy techniques have offered so far
    Proof proof


cdef struct Grading:
    # As `effort_of` in `grading_kernels.py`, after the work.
    int64_t work, outcome, level, hardest, total, reading, steps, search


cdef inline void* open_tutor(Job* job, const Puzzle* puzzle) noexcept nogil:
    cdef int lines = puzzle.height + puzzle.width, room = RECORDS + 8 + lines * (puzzle.values + 2)
    cdef int cells = puzzle.height * puzzle.width
    cdef Tutor* tutor = <Tutor*>malloc(sizeof(Tutor) + 8 * lines + 4 * room + 2 * cells)
    if tutor == NULL:
        fail(job, OUT_OF_MEMORY)
        return NULL
    memset(tutor, 0, sizeof(Tutor))
    tutor.job, tutor.puzzle, tutor.ranks, tutor.record_room = job, puzzle[0], <int64_t*>(tutor + 1), room
    tutor.records = <int32_t*>(tutor.ranks + lines)
    tutor.grid = <int8_t*>(tutor.records + room)
    tutor.easy = <int8_t*>memset(tutor.grid + cells, -1, cells)
    cdef int64_t[2] clues = [address(puzzle.clues), packed_size(puzzle)]
    if allocate(job, puzzle, POSITION_WORDS, clues, True, &tutor.memory) < 0 or restart(tutor) < 0:
        close_tutor(tutor)
        return NULL
    return tutor


cdef inline void close_tutor(void* opened) noexcept nogil:
    cdef Tutor* tutor = <Tutor*>opened
    if tutor != NULL:
        free(tutor.memory.block)
        free(tutor.proof.when)
        free_report(&tutor.proof.links)
        free(tutor)


cdef inline int ask(Tutor* tutor, Kernel kernel, const int64_t* more, int count, void* out) noexcept nogil:
    # Run a kernel on the position and so many more arguments. Its first result is the position's work.
    cdef int64_t[16] arguments
    arguments[0], arguments[1] = tutor.memory.start, tutor.memory.words
    arguments[2], arguments[3] = address(tutor.puzzle.clues), packed_size(&tutor.puzzle)
    if count:
        memcpy(arguments + 4, more, 8 * count)
    if spend(tutor.job, 0) < 0 or run(tutor.job, &tutor.puzzle, kernel, arguments, out) < 0:
        return -1
    tutor.job.work += (<int64_t*>out)[0] - tutor.work
    tutor.work = (<int64_t*>out)[0]
    return 0


cdef inline int restart(Tutor* tutor) noexcept nogil:
    # Make the position blank. The clues may have changed, but not their size.
    cdef int64_t work
    memset(tutor.grid, -1, tutor.puzzle.height * tutor.puzzle.width)
    tutor.work = 0
    return ask(tutor, FIX, [True, 0, 0], 3, &work)


cdef inline int catch_up(Tutor* tutor, const int8_t* grid) noexcept nogil:
    # Give the position the marks that a grid has gained.
    cdef int row, column, count, width = tutor.puzzle.width
    cdef int8_t* own = tutor.grid
    cdef int64_t work
    for row in range(tutor.puzzle.height):
        if memcmp(own, grid, width):
            count = 0
            for column in range(width):
                tutor.records[count] = row << 15 | column << 5 | grid[column] & 31
                count += own[column] != grid[column]
            memcpy(own, grid, width)
            if ask(tutor, FIX, [False, address(tutor.records), count], 3, &work) < 0:
                return -1
        own, grid = own + width, grid + width
    return 0


cdef inline int reason(Tutor* tutor, Grading* grading) noexcept nogil:
    # Grade the position to the end. After a failure, `grading` is that of the last slice.
    grading[0] = Grading(0, UNFINISHED, 0, -1, 0, 0, 0, 0)
    while grading.outcome == UNFINISHED:
        if ask(tutor, GRADE, NULL, 0, grading) < 0:
            return -1
    return 0


cdef inline int grade(Job* job, const Puzzle* puzzle, const int8_t* grid, Effort* out) noexcept nogil:
    cdef Tutor* tutor = <Tutor*>open_tutor(job, puzzle)
    cdef Grading grading = Grading(0, UNFINISHED, 0, -1, 0, 0, 0, 0)
    cdef int outcome = -1 if tutor == NULL or catch_up(tutor, grid) < 0 else reason(tutor, &grading)
    close_tutor(tutor)
    cdef int technique = EMPTY_LINE + grading.hardest
    out.outcome, out.level = <Outcome>grading.outcome, <Level>grading.level
    out.total = total_of(grading.total)
    out.technique = -1 if grading.hardest < 0 else <int>WHAT_IF if technique > ELIMINATION else technique
    return outcome


cdef inline double total_of(int64_t weighted) noexcept nogil:
    return <double>weighted / <double>WEIGHT_UNIT
