# The line: all that a kind of puzzle must do without Python. Python, C and JavaScript reach it only so.
#
# Arguments are trusted. Nothing is global, so any number of threads may call at once. Every function that
# returns an int gives -1 on a failure (see `native/job.pxd`). A grid is an int8 for each cell, row by row,
# with -1 for undecided.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy

from fastgrid.engine.report cimport Report
from fastgrid.native.job cimport Job

# A compiled Numba kernel, as `native/compiler/entries.py` describes.
ctypedef int32_t (*Entry)(const int64_t* arguments, int64_t* results) noexcept nogil

cdef enum:
    COUNTERS = 4

cdef enum Level:
    EASY
    MEDIUM
    HARD
    EXPERT

cdef enum Outcome:
    # How reasoning by named techniques ended.
    SOLVED
    STUCK
    CONTRADICTED
    UNFINISHED


cdef struct Puzzle:
    const Kind* kind
    int height, width
    int values  # that a cell may have: 2, or the length of the palette
    bint in_colour  # whether it has a palette, even of one colour
    const void* clues  # packed as the kind's model has them
    const int8_t* givens  # or NULL


cdef struct Verdict:
    # What a search found. The caller zeroes it, points `known` at a grid, and frees it afterwards.
    int8_t* solutions  # end to end
    int64_t count, room
    bint complete  # whether it is proved that there are no others
    int8_t* known  # cells proved to be the same in every solution; it need not be written if `complete`
    int64_t counters[COUNTERS]  # the place of its method among the kind's, and then counts of work
    Report fault  # if there is no solution and a simple cause is known: one fault
    void* stalled  # a search that has given up, for the host's portfolio to go on from


cdef struct Effort:
    # What a solve by named techniques took.
    Outcome outcome
    Level level
    int technique  # the name of the hardest, or -1 if no step was taken
    double total  # the weighted sum of the kind's tallies


cdef struct Option:
    # One of a generator's options. A flag is 1, and a choice is its place among those that the kind declares
    # ("difficulty" is a Level). A list has an Option for each member, and a pattern one for each marked cell.
    const char* name
    double value


cdef struct Generator:
    # Makes the candidates of one size and set of options. It is the first member of the kind's own struct,
    # and does not change once it is open, so threads may share it.
    const Kind* kind
    const char* version  # changes whenever a seed's stream does
    int height, width, values
    int row_size  # the bytes of a packed puzzle. Equal puzzles have equal rows
    bint graded  # whether a row ends in its score: hundredths, as a little-endian uint16
    int chunk  # how many candidates make a call efficient: some tens of milliseconds
    double most_puzzles  # a bound on how many distinct puzzles exist, or infinity


cdef struct Kind:
    const char* names  # its own, from COMMON_NAMES on, with a space between them
    const char* kernels  # the Numba kernels that it runs, likewise, as `module.function`
    # Set by the host: a kernel's code by its place in `kernels`, for int32 or `wide` clues; or else NULL.
    Entry (*kernel)(int number, bint wide) noexcept nogil

    # Set a puzzle's `values` from its size and clues, and return how many bytes those clues take.
    int64_t (*measure)(Puzzle* puzzle) noexcept nogil
    # Find up to `limit` solutions, by rules, probing and search. After a failure, the verdict still has what
    # was found. If it `may_stall`, it sets `stalled` and returns once the puzzle proves hard.
    int (*solve)(Job* job, const Puzzle* puzzle, int64_t limit, bint may_stall, Verdict* out) noexcept nogil
    void (*close_search)(void* stalled) noexcept nogil
    # Reason directly from `grid`, in place; it already has the givens. Return 0 on a contradiction, else 1.
    int (*propagate)(Job* job, const Puzzle* puzzle, int8_t* grid) noexcept nogil
    # Report a position's faults, and the progress of every clue. Return whether it is solved.
    int (*check)(Job* job, const Puzzle* puzzle, const int8_t* state, Report* out) noexcept nogil

    # A tutor reasons as a person would. It ignores the puzzle's givens, which come to it in `grid`.
    void* (*open_tutor)(Job* job, const Puzzle* puzzle) noexcept nogil
    void (*close_tutor)(void* tutor) noexcept nogil
    # Report the steps that only restate the clues. It may be NULL.
    void (*opening)(const Puzzle* puzzle, Report* out) noexcept nogil
    # Report the easiest step from `grid`, or a `contradiction`, or nothing if neither is on offer. If `every`
    # step is wanted, it may go on to report some that follow. From call to call, `grid` only gains cells,
    # among them those of all the steps reported.
    int (*next_steps)(void* tutor, const int8_t* grid, bint every, Report* out) noexcept nogil
    # Report the step that `next_steps` would, though its name and cells are enough, or else nothing. In
    # `found`, which has no marks, mark every cell that a technique of its level or lower decides from `grid`.
    int (*survey)(void* tutor, const int8_t* grid, int8_t* found, Report* out) noexcept nogil
    # Reason from `grid` to the end. After a failure, `out` has the effort so far, as UNFINISHED.
    int (*grade)(Job* job, const Puzzle* puzzle, const int8_t* grid, Effort* out) noexcept nogil

    # It checks the size and options itself. It refuses by returning NULL and reporting one fault, with the
    # name `bad_request`, or `impossible` for what cannot exist.
    Generator* (*open_generator)(
        const Kind* kind, int height, int width, const Option* options, int count, Report* refusal
    ) noexcept nogil
    void (*close_generator)(Generator* generator) noexcept nogil
    # Write candidates `start` to `start + count` to zeroed rows, and whether each was `made` within its own
    # budget of work. Each depends only on the seed, the options and its index.
    int (*candidates)(
        Job* job, const Generator* generator, uint64_t seed, int64_t start, int count, uint8_t* rows,
        uint8_t* made,
    ) noexcept nogil
    # Write a row's solution, and its packed clues to room for 8 × (2 × cells + height + width + 4) bytes.
    int (*unpack)(
        Job* job, const Generator* generator, const uint8_t* row, int8_t* solution, void* clues
    ) noexcept nogil


cdef inline int add_solution(Verdict* verdict, const int8_t* grid, int cells) noexcept nogil:
    cdef int64_t room = 2 * verdict.room + 2
    cdef void* solutions = NULL
    if verdict.count == verdict.room:
        if room * cells < 1LL << 31:
            solutions = realloc(verdict.solutions, room * cells)
        if solutions == NULL:
            return -1
        verdict.solutions, verdict.room = <int8_t*>solutions, room
    memcpy(verdict.solutions + verdict.count * cells, grid, cells)
    verdict.count += 1
    return 0


cdef extern from "<math.h>" nogil:
    double log2(double)


cdef inline int score_of(double total) noexcept nogil:
    # A score in hundredths. One point more is about twice the effort.
    return <int>(100 * log2(1 + total) + 0.5)
