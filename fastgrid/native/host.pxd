# Python as the host of a job: a Deadline and Ctrl-C stop it, and its failure becomes an exception.

from cpython.exc cimport PyErr_CheckSignals

from fastgrid.native.job cimport (
    CANCELLED, DEFECT, HOST_FAILED, OUT_OF_MEMORY, OUT_OF_WORK, TIMED_OUT, Failure, Job,
)


cdef inline void open_job(Job* job, deadline) noexcept:
    # The caller keeps `deadline`, which may be None, alive for as long as the job.
    job.work = job.polled = job.budget = 0
    job.poll, job.host, job.failure = poll_python, <void*>deadline, <Failure>0


cdef inline Failure poll_python(Job* job) noexcept nogil:
    # An exception stays pending on this thread while the engine returns, for `raise_failure` to pass on.
    cdef int (*ask)(Job*) noexcept nogil
    (<void**>&ask)[0] = <void*>ask_deadline
    cdef int answer = ask(job)
    return HOST_FAILED if answer < 0 else <Failure>answer


cdef inline int ask_deadline(Job* job) except -1 with gil:
    PyErr_CheckSignals()
    deadline = <object>job.host
    reason = None if deadline is None else deadline.stopped()
    return 0 if reason is None else failure_for(reason)


cdef inline Failure failure_for(str reason) noexcept:
    if "memory" in reason:
        return OUT_OF_MEMORY
    return TIMED_OUT if reason == "time ran out" else CANCELLED if reason == "cancelled" else OUT_OF_WORK


cdef inline str reason_of(Job* job):
    # Return why a job that failed was stopped. Raise anything else that went wrong.
    if job.failure == HOST_FAILED:
        pending_exception()
    if job.failure == HOST_FAILED or job.failure == DEFECT:
        raise AssertionError("the engine broke a rule of its own; please report this puzzle")
    if job.failure == TIMED_OUT:
        return "time ran out"
    if job.failure == CANCELLED:
        return "cancelled"
    return "its budget of work is spent" if job.failure == OUT_OF_WORK else "memory ran out"


cdef inline int raise_failure(Job* job) except -1:
    # Raise what made a job fail: StoppedError, MemoryError, or the exception of one of the host's functions.
    reason = reason_of(job)
    if job.failure != TIMED_OUT and job.failure != CANCELLED and job.failure != OUT_OF_WORK:
        raise MemoryError
    from fastgrid.core.errors import StoppedError
    raise StoppedError(reason)


cdef extern from "Python.h":
    void pending_exception "(void)PyErr_Occurred"() except *
