# What every compiled module uses: words, checked indices, the work meter and memory.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, realloc

from fastgrid.native.job cimport OUT_OF_MEMORY, Failure, Job, fail, spend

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


cdef enum:
    REPORT_INTERVAL = 10000  # about a tenth of a millisecond of work


cdef struct Meter:
    # Counts work for a job, more cheaply than `spend` could in an inner loop. It is zeroed before first use.
    #
    # Once the job has failed, `poll` always says so. Code that only steers may then go on for a short while
    # with results that mean nothing, so test `failed` before concluding anything.
    int64_t work
    int64_t reported  # how much of it the job has been told of
    int64_t due  # the work after which to tell it again
    Job* job


cdef inline void open_meter(Meter* meter, Job* job) noexcept nogil:
    meter.job, meter.reported, meter.due = job, meter.work, meter.work + REPORT_INTERVAL


cdef inline int close_meter(Meter* meter) noexcept nogil:
    # Return -1 if the job has failed.
    meter.job.work += meter.work - meter.reported
    meter.reported = meter.work
    return -1 if failed(meter) else 0


cdef inline bint failed(const Meter* meter) noexcept nogil:
    return meter.job.failure != 0


cdef inline int give_up(Meter* meter, Failure failure) noexcept nogil:
    meter.due = -1
    return fail(meter.job, failure)


cdef inline int poll(Meter* meter) noexcept nogil:
    # Return -1 if the job must stop.
    return report_work(meter) if meter.work > meter.due else 0


cdef inline int report_work(Meter* meter) noexcept nogil:
    cdef int answer = spend(meter.job, meter.work - meter.reported)
    meter.reported, meter.due = meter.work, -1 if answer < 0 else meter.work + REPORT_INTERVAL
    return answer


cdef inline void* allocate(Meter* meter, size_t count, size_t size) noexcept nogil:
    # Zeroed memory, with room for one more item. If there is none, the job fails.
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        give_up(meter, OUT_OF_MEMORY)
    return memory


cdef struct Ints:
    # A list of ints, which is empty when zeroed. Its room comes from `reserve`, or from its owner's memory.
    int* data
    int size
    int room


cdef inline int reserve(Meter* meter, Ints* ints, int extra) noexcept nogil:
    # Make room to add so many more. If there is none, the job fails.
    cdef int64_t room = <int64_t>ints.size + extra
    cdef void* data = NULL
    if room <= ints.room:
        return 0
    room += room // 2 + 6
    if room < 1 << 29:
        data = realloc(ints.data, <size_t>room * sizeof(int))
    if data == NULL:
        return give_up(meter, OUT_OF_MEMORY)
    ints.data, ints.room = <int*>data, <int>room
    return 0


cdef inline void add(Ints* ints, int value) noexcept nogil:
    ints.data[within(ints.size, ints.room)] = value
    ints.size += 1


cdef inline void add_if(Ints* ints, int value, bint wanted) noexcept nogil:
    # Without a branch, which would be hard to predict.
    ints.data[within(ints.size, ints.room)] = value
    ints.size += wanted


cdef inline int pop(Ints* ints) noexcept nogil:
    ints.size -= 1
    return ints.data[within(ints.size, ints.room)]
