# How a kind takes and gives its clues as a list of numbers, for callers that have no `model.py`.

from libc.stdint cimport int32_t

from fastgrid.engine.kind cimport Puzzle


cdef struct Objection:
    const char* cause  # with a # for each of the two numbers; NULL if there is none
    int first, second


cdef struct Listing:
    # Check the size of a puzzle that has no clues yet, and then so many numbers as its clues.
    Objection (*vet)(const Puzzle* puzzle, const int32_t* numbers, int count) noexcept nogil
    # Pack numbers that have passed, into at most 8 × (count + 4) bytes.
    void (*pack)(const Puzzle* puzzle, const int32_t* numbers, void* packed) noexcept nogil
    # The reverse. It returns their count.
    int (*unpack)(const Puzzle* puzzle, int32_t* numbers) noexcept nogil
