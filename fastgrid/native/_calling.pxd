from libc.stdint cimport int32_t, int64_t

cdef enum:
    MOST_ARGUMENTS = 32
    MOST_RESULTS = 16

# Every kernel's entry point. A scalar argument is one word; an array is its address, then its length.
# It returns the form of its results, as `compiler/entries.py` describes.
ctypedef int32_t (*Entry)(const int64_t* arguments, int64_t* results) noexcept nogil

cdef struct Parameter:
    char kind       # as NumPy's: b, i, u or f
    char size       # of an item in bytes, or 0 for a clue, which has 4 or 8
    bint is_array
    bint is_const


cdef class Caller:
    cdef Parameter parameters[MOST_ARGUMENTS]
    cdef Py_ssize_t count
    cdef Entry entries[2]   # by variant: 1 for colour clues. NULL until first needed

    # Run a variant on arguments that are already laid out, and return its result.
    cdef object run(self, int variant, const int64_t* arguments)
