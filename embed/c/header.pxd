# What `fastgrid.h` declares, and the tables that the build writes.

from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t

from fastgrid.engine.kind cimport Entry

ctypedef Entry (*FindKernel)(int number, bint wide) noexcept nogil

cdef extern from "fastgrid.h":
    enum:
        OK "FASTGRID_OK"
        BAD_INPUT "FASTGRID_BAD_INPUT"
        CANNOT_BE_MET "FASTGRID_IMPOSSIBLE"
        WAS_STOPPED "FASTGRID_STOPPED"
        NO_MEMORY "FASTGRID_NO_MEMORY"
        HAS_DEFECT "FASTGRID_DEFECT"

    ctypedef struct fastgrid_puzzle:
        int32_t kind, width, height, colours
        const int32_t* clues
        int32_t clue_count
        const int8_t* givens
        const char* chars
        const char* const* names

    ctypedef struct fastgrid_limits:
        int64_t budget
        const int32_t* stop
        int (*out_of_time)(void* context) noexcept nogil
        void* context

    ctypedef struct fastgrid_result:
        int32_t status, complete, count
        const int8_t* solutions
        const int8_t* known
        const char* details

    ctypedef struct fastgrid_grading:
        int32_t status, level, guessing
        const char* technique
        double score

    ctypedef struct fastgrid_option:
        const char* name
        double value

    ctypedef struct fastgrid_request:
        int32_t kind, width, height, count
        uint64_t seed
        int64_t start
        const fastgrid_option* options
        int32_t option_count

    ctypedef struct fastgrid_made:
        fastgrid_puzzle puzzle
        const int8_t* solution
        const char* generator
        int64_t index
        double score


cdef extern from "tables.h" nogil:
    # `builder/tables.py` writes this file, from the Python package.
    enum:
        KIND_COUNT
        LANGUAGE_COUNT
        MOST_VALUES "MOST_CELL_VALUES"
    const char* VERSION
    const char* LANGUAGES[]
    const char* LANGUAGE_LIST
    const char* const* NAMES[]  # by kind, then by number
    const char* const* METHODS[]  # by kind: what names the first counter of a verdict, ...
    const char* const* COUNTER_NAMES[]  # ... and the others, up to a NULL
    const char* const* TEMPLATES[]  # by language × KIND_COUNT + kind, then by name
    const char* USUAL_CHARS
    const char* const* USUAL_NAMES[]  # by language, then by value. English is the first language
    FindKernel* KERNELS[]  # by kind: for any CPU, and for one that `has_avx2`
    bint has_avx2()
