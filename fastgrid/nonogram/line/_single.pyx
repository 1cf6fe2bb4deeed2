"""One line from Python, where reading the arguments would cost far more than solving it."""

cimport numpy as cnp
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t, uintptr_t

from fastgrid.native._calling cimport Caller

from fastgrid.nonogram.line.single_kernels import line_words, narrow_cells
from fastgrid.nonogram.model import MAX_RUN, MAX_SIDE

cnp.import_array()

cdef Caller kernel = narrow_cells
cdef Py_ssize_t longest_line = MAX_SIDE, longest_run = MAX_RUN
cdef dict scratch_sizes = {}


def narrow(clue, known, bint overlap):
    """Return what a clue forces on a line, or None if it does not fit.

    It reads a list or tuple of positive ints, and a string, a list of ints or a flat array of int8 or
    int64. Anything else, valid or not, gives NotImplemented.
    """
    cells = _read_cells(known)
    if cells is None or not (type(clue) is list or type(clue) is tuple):
        return NotImplemented
    cdef Py_ssize_t at, count = len(clue), size = cnp.PyArray_DIM(cells, 0)
    if (wanted := scratch_sizes.get(size)) is None:
        wanted = scratch_sizes[size] = line_words(size, 1)
    cdef Py_ssize_t words = wanted
    cdef uint64_t* scratch = <uint64_t*>PyMem_Malloc(8 * words + 4 * count)
    if scratch == NULL:
        raise MemoryError
    cdef int32_t* runs = <int32_t*>(scratch + words)
    cdef int64_t[7] arguments = [
        <uintptr_t>runs, count, <uintptr_t>cnp.PyArray_DATA(cells), size, overlap, <uintptr_t>scratch, words
    ]
    try:
        for at in range(count):
            runs[at] = _number_in(clue[at], 1, longest_run)
            if runs[at] < 1:
                return NotImplemented
        return cells if kernel.run(0, arguments) else None
    finally:
        PyMem_Free(scratch)


cdef extern from "Python.h":
    long PyLong_AsLongAndOverflow(object number, int* overflow)


cdef inline int64_t _number_in(object value, int64_t least, int64_t most) noexcept:
    """The value of an int that is within bounds, or else `least - 1`."""
    cdef int overflow = 0
    cdef int64_t number = PyLong_AsLongAndOverflow(value, &overflow) if type(value) is int else least - 1
    return number if not overflow and least <= number <= most else least - 1


cdef object _read_cells(object known):
    cdef bint is_array = (
        cnp.PyArray_CheckExact(known) and cnp.PyArray_NDIM(known) == 1 and cnp.PyArray_ISBEHAVED_RO(known)
        and cnp.PyArray_TYPE(known) in (cnp.NPY_INT8, cnp.NPY_INT64)
    )
    if not (is_array or type(known) is str or type(known) is list):
        return None
    cdef cnp.npy_intp at, size = len(known)
    if not 0 < size <= longest_line:
        return None
    cells = cnp.PyArray_EMPTY(1, &size, cnp.NPY_INT8, False)
    cdef int8_t* out = <int8_t*>cnp.PyArray_DATA(cells)
    cdef int64_t cell
    cdef Py_UCS4 mark
    cdef void* item
    for at in range(size):
        if is_array:
            item = cnp.PyArray_GETPTR1(known, at)
            cell = (<int8_t*>item)[0] if cnp.PyArray_ITEMSIZE(known) == 1 else (<int64_t*>item)[0]
        elif type(known) is str:
            mark = (<str>known)[at]
            cell = 1 if mark == "#" else 0 if mark == "." else -1 if mark == "?" else -2
        else:
            cell = _number_in((<list>known)[at], -1, 1)
        if not -1 <= cell <= 1:
            return None
        out[at] = <int8_t>cell
    return cells
