# Varying a solution wherever reasoning gets stuck, until reasoning alone decides every cell.

from libc.stdint cimport int8_t, int32_t, uint8_t

from fastgrid.native.base cimport Ints, Meter
from fastgrid.nurikabe.board cimport Board
from fastgrid.nurikabe.explain.grading cimport Grader, Level
from fastgrid.nurikabe.generate.natural.sketch cimport Sketch
from fastgrid.nurikabe.solve.probe cimport Prober


cdef enum WhatIfs:
    # Those that the solver tries.
    NO_WHAT_IFS
    SEA_AT_EXITS
    EVERY_WHAT_IF


cdef struct Standing:
    # What is known about one cell of the sketch.
    bint decided  # by reasoning, before this round
    bint found  # by reasoning, in the last solve
    bint open  # it is close to a change, so it has to be deduced again
    int repair  # the repair of this round that is near it, counted from 1, or 0


cdef struct Refiner:
    # Zeroed before `init_refiner`, and released after its last use.
    Sketch sketch
    Board board
    Prober prober
    Grader grader
    Level ceiling  # the hardest reasoning allowed
    WhatIfs what_ifs
    bint exact  # whether the grader does it, and not the solver, which is quicker and close to it
    int easing  # the sketch's, in the first round
    int32_t* numbers  # row by row
    int8_t* grid  # row by row: 1, 0 and -1
    uint8_t* answer  # in the board's order
    uint8_t* queued  # likewise: whether it is in `queue`
    Ints queue  # cells of the board at which to try a what-if
    Standing* standings
    Ints stuck  # land that is not decided
    Ints repairs  # of this round
    Ints replay  # of Move


cdef int init_refiner(Refiner* r, int width, int height, const int* weights, Meter* meter) except -1 nogil
cdef void release_refiner(Refiner* r) noexcept nogil
# Write the sketch to `numbers` and `answer`, and leave only the numbers decided in `grid`.
cdef void publish(Refiner* r) noexcept nogil
# Return whether reasoning from the numbers alone decided every cell within so many rounds. If so, the last
# solve was of the sketch as it now is.
cdef int refine(Refiner* r, int rounds) except -1 nogil
# Let a puzzle that has been refined drift, wherever the same cells can still be deduced nearby. That undoes
# what the repairs did to its looks and did not need. It then has to be refined again.
cdef int polish(Refiner* r, int rounds) except -1 nogil
