from libc.stdint cimport int8_t

from fastgrid.native.base cimport Ints
from fastgrid.native.cdcl cimport Sat
from fastgrid.nurikabe.board cimport Board
from fastgrid.nurikabe.solve.encoding cimport Encoding
from fastgrid.nurikabe.solve.region cimport Scratch


cdef struct Search:
    # Zeroed before `begin_search`, and released after its last use.
    Sat sat
    Encoding encoding
    Scratch scratch
    Ints stale  # islands to propagate, as a queue from `stale_head`
    int stale_head
    bint loose  # whether a solution may have several models
    bint found  # whether the solver is at a solution


# Call `lay_out` on the encoding first, with a board that is settled and stays as it is. `variables` is how
# many to have, if the caller has clauses to add on variables of its own; or else 0.
cdef int begin_search(Search* search, int variables) except -1 nogil
cdef void release_search(Search* search) noexcept nogil
# Write the undecided cells of a solution not yet found into `grid` and return 1, or return 0 or PAUSED.
cdef int next_solution(Search* search, int8_t* grid) except -1 nogil
# Write the cells that are proved to be the same in every solution not yet found.
cdef void write_proved(const Search* search, int8_t* grid) noexcept nogil
