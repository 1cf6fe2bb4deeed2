# Solving by the easiest kind of wave on offer, and counting what that takes. A wave is every claim
# of one look.

from libc.stdint cimport int8_t, int32_t, int64_t

from fastgrid.native.base cimport Meter
from fastgrid.nurikabe.board cimport Board, Stack
from fastgrid.nurikabe.explain.view cimport View
from fastgrid.nurikabe.solve.probe cimport Prober

cdef enum Outcome:
    # As in core/tutor.py.
    SOLVED
    STUCK
    BROKEN

cdef enum Level:
    EASY
    MEDIUM
    HARD
    EXPERT

cdef enum:
    SHORT_WAVES = 3  # the most looks that a short what-if takes, with the one that meets the contradiction

cdef enum:
    AREA
    FAR_CELLS  # cells decided by the direct techniques that look further than a patch's neighbours
    SEARCH  # for each wave of what-ifs, the undecided cells for each one that gives something
    DEPTH  # for each wave of what-ifs, the undecided cells times the looks that one of them takes
    TALLY_COUNT


cdef struct Grader:
    # Zeroed before `shape_grader`, and released after its last use.
    View view
    Board board  # the solver's, which tells quickly whether a what-if is worth measuring
    bint loaded  # whether the board has this puzzle
    const int32_t* numbers
    Prober prober  # for what-ifs on `board`
    Stack refuted  # the marks that lead to a contradiction in the fewest waves
    int waves, simplest  # how many, and the one of them that decides the fewest cells on the way
    int hardest  # the hardest technique needed so far, or -1
    int level
    int64_t tallies[TALLY_COUNT]


cdef int shape_grader(Grader* g, int width, int height, Meter* meter) except -1 nogil
cdef void release_grader(Grader* g) noexcept nogil
# Start on a puzzle, as `set_numbers` and `set_cells` do. The numbers are borrowed.
cdef void begin(Grader* g, const int32_t* numbers, const int8_t* grid) noexcept nogil
# Fill `refuted` with what-ifs of at most `limit` waves. No direct technique may be on offer.
cdef int sweep(Grader* g, int limit) except -1 nogil
# Reason as far as a level allows, and return the Outcome.
cdef int advance(Grader* g, Level ceiling) except -1 nogil
# Decide on `board` all that short what-ifs can, or any, taking each as it comes and tallying nothing.
# Return whether that is every cell. It needs `prober.answer`.
cdef int hurry(Grader* g, bint short_only) except -1 nogil
