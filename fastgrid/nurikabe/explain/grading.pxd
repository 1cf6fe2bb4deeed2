# Grading: solve with the easiest techniques that make progress, and count what that takes.
#
# A wave is all the deductions that one position offers, made together. A what-if's depth is the number of
# waves from its supposition to the contradiction.

from libc.stdint cimport int8_t, int32_t, int64_t

from fastgrid.native.base cimport Meter
from fastgrid.nurikabe.board cimport Board, FixedInts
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
    SHORT_WAVES = 3  # the greatest depth of a short what-if, counting the wave that meets the contradiction

cdef enum:
    # The tallies, which weights.py turns into a score.
    AREA
    FAR_CELLS  # cells decided by the direct techniques that look further than a patch's neighbours
    SEARCH  # how hard what-ifs are to find: undecided cells / refuted literals, summed over their waves
    DEPTH  # how hard they are to follow: undecided cells * depth, summed likewise
    SHAPE_SEARCH  # as SEARCH, for the waves of techniques that are beyond the solver's rules
    TALLY_COUNT


cdef struct Grader:
    # Zeroed before `init_grader`, and released after its last use.
    View view
    Board board  # the solver's, which tells quickly whether a what-if is worth measuring
    bint loaded  # whether the board has this puzzle
    const int32_t* numbers
    Prober prober  # for what-ifs on `board`
    FixedInts refuted  # the literals that lead to a contradiction in the fewest waves
    int waves, simplest  # that number of waves, and the literal that decides the fewest cells on the way
    int hardest  # the hardest technique needed so far, or -1
    int level
    int what_if_waves
    int64_t tallies[TALLY_COUNT]


cdef int init_grader(Grader* g, int width, int height, Meter* meter) except -1 nogil
cdef void release_grader(Grader* g) noexcept nogil
# Start on a puzzle, as `set_numbers` and `set_cells` do. The numbers are borrowed.
cdef void begin(Grader* g, const int32_t* numbers, const int8_t* grid) noexcept nogil
# Fill `refuted` with the shallowest what-ifs, of depth `limit` at most. Call it only when the direct
# techniques are stuck.
cdef int find_what_ifs(Grader* g, int limit) except -1 nogil
# Reason as far as a level allows, and return the Outcome.
cdef int advance(Grader* g, Level ceiling) except -1 nogil
# A quick test before grading: solve `board` with the solver's rules and what-ifs (only short ones, if
# asked), in any order and with no tallies. Return whether every cell is decided. It needs `prober.answer`.
cdef int solve_by_probing(Grader* g, bint short_only) except -1 nogil
