from fastgrid.nurikabe.generate.layout cimport Layout


# Each of these returns 0 if it could not be done. Only `lay_out` and `drain` leave no pool.

# Lay out a random solution.
cdef int lay_out(Layout* a) except -1 nogil
# Raise land, but not at `spared`, until no cell in `wet` is part of a pool. Land that is in the way may be
# sunk, `evictions` times at most.
cdef int drain(Layout* a, int spared, int evictions) except -1 nogil
# Start an island at p, sinking whatever is in its way.
cdef int plant(Layout* a, int p) except -1 nogil
# Add one cell to an island.
cdef int extend(Layout* a, int home) except -1 nogil
