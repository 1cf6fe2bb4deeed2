# One call into the engine: its limits, and why it failed if it did.
#
# Code below the line never raises. A function that can fail returns -1 (or NULL), and so does its caller,
# after freeing what it holds. `Job.failure` then has the cause; if that is still 0, memory ran out.

from libc.stdint cimport int64_t

cdef enum Failure:
    NO_FAILURE
    TIMED_OUT
    CANCELLED
    OUT_OF_WORK
    OUT_OF_MEMORY
    HOST_FAILED  # one of the host's functions did, and the host knows why
    DEFECT  # the engine broke a rule of its own

cdef enum:
    POLL_INTERVAL = 400000  # some milliseconds of work


cdef struct Job:
    # It has no limits when zeroed. Work is counted in steps of about ten nanoseconds.
    int64_t work
    int64_t polled  # the work done at the last poll
    int64_t budget  # the most work allowed, or 0 for no limit
    Failure (*poll)(Job* job) noexcept nogil  # asks the host whether to stop; or NULL
    void* host
    Failure failure


cdef inline int fail(Job* job, Failure failure) noexcept nogil:
    # The first failure is the one that is kept.
    if not job.failure:
        job.failure = failure
    return -1


cdef inline int poll_now(Job* job) noexcept nogil:
    # Return -1 if the job must stop.
    job.polled = job.work
    if not job.failure and job.poll != NULL:
        job.failure = job.poll(job)
    return -1 if job.failure else 0


cdef inline int spend(Job* job, int64_t work) noexcept nogil:
    # Count work that has been done, and return -1 if the job must stop. Call it every few milliseconds.
    job.work += work
    if job.failure or 0 < job.budget < job.work:
        return fail(job, OUT_OF_WORK)
    return poll_now(job) if job.work - job.polled > POLL_INTERVAL else 0
