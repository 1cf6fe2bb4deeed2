from fastgrid.nurikabe.explain.grading cimport Level
from fastgrid.nurikabe.generate.natural.refining cimport Refiner


# Each starts from a solution with no faults, and returns whether it got there.

# Make a puzzle of this level. The grader is left with its tallies.
cdef int reach_level(Refiner* r, Level level, int rounds) except -1 nogil
# Make a puzzle that what-ifs cannot finish. `is_unique` is called with the bytes of `numbers`.
cdef int defeat_what_ifs(Refiner* r, int rounds, object is_unique) except -1
