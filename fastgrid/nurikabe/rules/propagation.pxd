from fastgrid.nurikabe.board cimport Board


# Apply the rules in `b.rules` until none decides anything more. Return 0 on a contradiction, else 1.
# With every rule in use, a position that is settled and has no undecided cell is a solution.
cdef int settle(Board* b) except -1 nogil
