from fastgrid.nurikabe.generate.solution cimport Solution


# Each of these returns 0 if it could not be done. Only `randomize` and `remove_pools` leave no pool.

# Replace the solution by a random one.
cdef int randomize(Solution* s) except -1 nogil
# Add land, but not at `spared`, until no cell in `pool_cells` is part of a pool. Land that is in the way may
# be turned into sea, `removals` times at most.
cdef int remove_pools(Solution* s, int spared, int removals) except -1 nogil
# Start an island at p, turning any land in its way into sea.
cdef int force_island(Solution* s, int p) except -1 nogil
# Add one cell to an island.
cdef int extend(Solution* s, int home) except -1 nogil
