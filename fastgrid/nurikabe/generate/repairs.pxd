from fastgrid.nurikabe.generate.solution cimport Solution


# Move every number to where it is likely to help a solver.
cdef int place_numbers(Solution* s) except -1 nogil
# Change the island at p at random, leaving a valid solution, and return 1; or change nothing and return 0.
# `lack` is the `mean_shortfall`: a change that moves the mean island further from its target is refused.
# The higher `round` is, the more of that is tolerated, and the likelier the island is to be regrown.
cdef int repair(Solution* s, int p, int lack, int round) except -1 nogil
