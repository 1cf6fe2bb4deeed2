from fastgrid.nurikabe.generate.natural.sketch cimport Sketch


# Turn a sketch that has just been begun into a solution with no faults. Return 0 if that failed. The time
# that it may take is in proportion to `effort`.
cdef int anneal(Sketch* s, int effort) except -1 nogil
# Change a solution near p into another. Return 0, with no change, if none was found. Its looks may be worse
# by a random amount, and by `leeway` more.
cdef int vary(Sketch* s, int p, int leeway) except -1 nogil
# Make one move near p by the Metropolis rule, with no fault on the way. Return 0 if none was accepted.
cdef int drift(Sketch* s, int p) except -1 nogil
