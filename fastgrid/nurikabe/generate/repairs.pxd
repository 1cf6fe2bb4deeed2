from fastgrid.nurikabe.generate.layout cimport Layout


# Move every number to where it is likely to help a solver.
cdef int place_numbers(Layout* a) except -1 nogil
# Change the island at p at random, leaving a valid solution, and return 1; or change nothing and return 0.
# `lack` is the `mean_shortfall` to steer by. Later rounds allow bolder changes.
cdef int repair(Layout* a, int p, int lack, int round) except -1 nogil
