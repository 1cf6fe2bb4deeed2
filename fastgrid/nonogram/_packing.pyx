"""Packing the usual clues quickly: it is most of the time that reading a puzzle takes."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport int32_t


def pack_plain(list clues not None, Py_ssize_t height, long longest):
    """Return the bytes of `Nonogram._packed`, or None unless every run is an int from 1 to `longest`."""
    cdef Py_ssize_t lines = len(clues), size = lines + 3, at = size, line
    cdef int overflow
    cdef long length
    for clue in clues:
        size += len(<list?>clue)
    if size >= 2**31:
        return None
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, 4 * size)
    cdef int32_t* out = <int32_t*>PyBytes_AS_STRING(packed)
    out[0], out[1], out[lines + 2] = <int32_t>height, <int32_t>(lines - height), <int32_t>size
    for line in range(lines):
        out[line + 2] = <int32_t>at
        for run in <list>clues[line]:
            length = PyLong_AsLongAndOverflow(run, &overflow) if type(run) is int else 0
            if not 0 < length <= longest or at == size:
                return None
            out[at] = <int32_t>length
            at += 1
    return packed
