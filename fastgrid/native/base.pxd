# What every compiled module uses: words, checked indices, memory and the work meter.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, realloc

ctypedef uint64_t Word

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int fg_lowest(__int64 x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static __inline int fg_highest(__int64 x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #else
    #define fg_lowest(x) __builtin_ctzll(x)
    #define fg_highest(x) (63 - __builtin_clzll(x))
    #endif
    """
    # The index of a set bit. The word must not be zero.
    int lowest "fg_lowest"(Word word) noexcept nogil
    int highest "fg_highest"(Word word) noexcept nogil


cdef inline Word bit(int index) noexcept nogil:
    return <Word>1 << (index & 63)


cdef inline int within(int index, int size) noexcept nogil:
    # Raw arrays are indexed through this, so that a checked build catches a stray index.
    assert 0 <= index < size
    return index


cdef inline void* allocate(size_t count, size_t size) except NULL nogil:
    # Zeroed memory.
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        with gil:
            raise MemoryError
    return memory


cdef struct Ints:
    # A growing array, which is empty when zeroed.
    int* data
    int size
    int room


cdef inline int reserve(Ints* ints, int extra) except -1 nogil:
    cdef int64_t room = <int64_t>ints.size + extra
    cdef void* data = NULL
    if room <= ints.room:
        return 0
    room += room // 2 + 6
    if room < 1 << 29:
        data = realloc(ints.data, room * sizeof(int))
    if data == NULL:
        with gil:
            raise MemoryError
    ints.data, ints.room = <int*>data, <int>room
    return 0


cdef inline int push(Ints* ints, int value) except -1 nogil:
    if ints.size == ints.room:
        reserve(ints, 1)
    ints.data[within(ints.size, ints.room)] = value
    ints.size += 1
    return 0


cdef enum:
    POLL_INTERVAL = 400000  # some milliseconds of work


cdef struct Meter:
    # Counts work, in steps of about ten nanoseconds. It is ready for use when zeroed.
    int64_t work
    int64_t polled  # the work done at the last poll
    void* deadline  # a borrowed Deadline, or NULL


cdef inline int poll(Meter* meter) except -1 nogil:
    # Now and then, raise a pending KeyboardInterrupt, or StoppedError if the deadline says so.
    if meter.work - meter.polled > POLL_INTERVAL:
        ask_deadline(meter)
    return 0


cdef inline int ask_deadline(Meter* meter) except -1 with gil:
    meter.polled = meter.work
    PyErr_CheckSignals()
    reason = None if meter.deadline == NULL else (<object>meter.deadline).stopped()
    if reason is not None:
        from fastgrid.core.errors import StoppedError
        raise StoppedError(reason)
    return 0
