# What-ifs, known in SAT as failed-literal probing. The solver, the generator and the grader all use them.

from libc.stdint cimport int64_t, uint8_t

from fastgrid.native.base cimport within
from fastgrid.nurikabe.board cimport SEA, Board, FixedInts


cdef struct ProbeCell:
    int harmless[2]  # the last round in which land, or sea, here was seen to lead to no contradiction
    bint waiting


cdef struct Prober:
    # Zeroed before its first use, and released after its last.
    ProbeCell* cells
    FixedInts waiting
    int round  # the user adds 1 before the first what-if, and whenever the position has changed
    int64_t probes
    # Each cell's state in a known solution, or NULL. A what-if that agrees with it cannot fail: skip it.
    const uint8_t* answer


cdef int prepare(Prober* prober, const Board* b) except -1 nogil
cdef void release_prober(Prober* prober) noexcept nogil
# Decide every cell whose other value leads, by direct reasoning, to a contradiction, until there is none
# or the meter passes `limit`. The board must be settled. Return 0 on a contradiction, else 1.
cdef int probe(Prober* prober, Board* b, int64_t limit) except -1 nogil
# As `probe`, but only for islands with at most `most` exits: try each exit as sea, and if `both` as land.
cdef int probe_exits(Prober* prober, Board* b, int most, bint both, int64_t limit) except -1 nogil
# The costly part of `refutes`.
cdef int run_what_if(Prober* prober, Board* b, int p, int state) except -1 nogil


cdef inline ProbeCell* cell_at(const Prober* prober, int p) noexcept nogil:
    return &prober.cells[within(p, prober.waiting.room)]


cdef inline int refutes(Prober* prober, Board* b, int p, int state) except -1 nogil:
    # Whether the rules lead from `state` at p to a contradiction. The board must be settled, and is left
    # as it was.
    if cell_at(prober, p).harmless[state == SEA] == prober.round:
        return False
    if prober.answer != NULL and prober.answer[p] == state:
        return False
    return run_what_if(prober, b, p, state)
