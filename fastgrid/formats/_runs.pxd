from libc.stdint cimport int8_t, int16_t, int32_t

cdef enum:
    MAX_SIDE = 1024
    SPARE = 4  # items that may be written past the last run

cdef struct Runs:
    int32_t* starts  # of the next line, whose own start is already written
    int16_t* lengths
    int8_t* colours  # NULL for pictures in black and white
    Py_ssize_t count

cdef void add_runs(
    Runs* runs, const int8_t* cells, Py_ssize_t height, Py_ssize_t width, bint by_column
) noexcept nogil
