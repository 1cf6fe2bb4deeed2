"""Work on long runs of bytes that Python would do while it held the GIL, which other threads want."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.string cimport memchr, memcpy
from posix.unistd cimport write

from fastgrid.native.buffers cimport readable

cdef extern from "<poll.h>" nogil:
    struct pollfd:
        int fd
        short events, revents

    enum:
        POLLOUT

    int poll(pollfd* descriptors, unsigned int count, int milliseconds)


def count(bytes data not None, bytes byte not None):
    """As `data.count(byte)`."""
    cdef const char* p = data
    cdef const char* end = p + len(data)
    cdef char wanted = byte[0]
    cdef Py_ssize_t found = 0
    with nogil:
        p = <const char*>memchr(p, wanted, end - p)
        while p != NULL:
            found += 1
            p = <const char*>memchr(p + 1, wanted, end - p - 1)
    return found


def join(list parts not None):
    """As `b"".join(parts)`."""
    cdef bytes whole = PyBytes_FromStringAndSize(NULL, sum(map(len, parts)))
    cdef char* out = PyBytes_AS_STRING(whole)
    cdef const void* data
    cdef Py_ssize_t size
    for part in parts:
        size = len(part)
        data = readable(part, size, 1)
        if size < 4096:
            memcpy(out, data, size)
        else:
            with nogil:
                memcpy(out, data, size)
        out += size
    return whole


def write_lines(int descriptor, data, Py_ssize_t at, Py_ssize_t most):
    """Write whole lines from `at`, up to `most` bytes at a time, and return where that stopped.

    A pipe takes so few whole, or not at all. It stops at a longer line, when a write fails, and
    when the pipe stays full: only Python may wait, since it must hear a Ctrl-C that has already come.
    """
    cdef Py_ssize_t size = len(data), end, written
    cdef const char* text = <const char*>readable(data, size, 1)
    cdef pollfd room = pollfd(descriptor, POLLOUT, 0)
    with nogil:
        while at < size and poll(&room, 1, 10) > 0:
            end = min(at + most, size)
            while end > at and text[end - 1] != b"\n":
                end -= 1
            written = write(descriptor, text + at, end - at) if end > at else 0
            if written <= 0:
                break
            at += written
    return at
