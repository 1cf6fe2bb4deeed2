# An engine: its settings, the memory that its results lie in, and its errors.

from libc.stdint cimport int8_t, int32_t, int64_t
from libc.stdlib cimport realloc

from embed.c.header cimport (
    BAD_INPUT, HAS_DEFECT, KIND_COUNT, MOST_VALUES, NO_MEMORY, OK, TEMPLATES, WAS_STOPPED, fastgrid_limits,
)
from fastgrid.engine.kind cimport Generator, Kind
from fastgrid.engine.listing cimport Listing
from fastgrid.engine.report cimport END, PHRASE, Item, Report
from fastgrid.engine.solving cimport Call
from fastgrid.engine.tutoring cimport reason_for
from fastgrid.engine.wording cimport Wording, write_byte, write_number, write_value
from fastgrid.native.job cimport CANCELLED, NO_FAILURE, OUT_OF_MEMORY, TIMED_OUT, Failure, Job, fail

cdef extern from *:
    """
    #define is_set(flag) __atomic_load_n(flag, __ATOMIC_RELAXED)
    """
    bint is_set(const volatile int32_t* flag) noexcept nogil


cdef struct Buffer:
    void* data
    size_t size


cdef struct Engine "fastgrid":
    Kind kinds[<int>KIND_COUNT]
    Listing listings[<int>KIND_COUNT]
    fastgrid_limits limits
    int language

    # The latest call.
    int kind
    Call call
    Report report
    Buffer clues
    int8_t* grids  # the givens, and after them ...
    int8_t* state
    const char* chars
    const char* colours[<int>MOST_VALUES]
    Wording unnamed  # holds the names of colours that go by their characters
    Wording sentence
    Wording reply  # JSON
    Wording error

    # The latest puzzles generated.
    Generator* generator
    int generated_kind, generated
    Buffer rows, indices, unpacked


cdef inline void* room_in(Buffer* buffer, int64_t size) noexcept nogil:
    # Grow a buffer to at least this size, keeping what it holds. Return NULL if memory runs out.
    cdef void* data
    if size >= <int64_t>buffer.size:
        data = realloc(buffer.data, size + 1) if size < 1LL << 31 else NULL
        if data == NULL:
            return NULL
        buffer.data, buffer.size = data, size + 1
    return buffer.data


cdef inline void clear(Wording* wording) noexcept nogil:
    wording.size, wording.lost = 0, False


cdef inline void use_words(Engine* engine, Wording* wording, int language) noexcept nogil:
    wording.templates = <const char**>TEMPLATES[language * KIND_COUNT + engine.kind]
    wording.colours = &engine.colours[0] if engine.call.puzzle.values > 2 else <const char**>NULL


cdef inline int refuse(Engine* engine, const char* cause) noexcept nogil:
    return refuse_with(engine, BAD_INPUT, cause, 0, 0)


cdef inline int refuse_with(
    Engine* engine, int code, const char* cause, int first, int second
) noexcept nogil:
    # Set the error, with the two numbers in place of each # in turn, and return its code.
    clear(&engine.error)
    while cause[0]:
        if cause[0] != c"#":
            write_byte(&engine.error, cause[0])
        else:
            if first < 0:
                write_byte(&engine.error, c"-")
            write_number(&engine.error, -<int64_t>first if first < 0 else first)
            first = second
        cause += 1
    write_byte(&engine.error, 0)
    return code


cdef inline int refuse_in_words(Engine* engine, int code, const Item* phrase) noexcept nogil:
    # Errors are in English, as they are for the programmer.
    clear(&engine.error)
    use_words(engine, &engine.error, 0)
    write_value(&engine.error, phrase)
    write_byte(&engine.error, 0)
    return code


cdef inline int out_of_memory(Engine* engine) noexcept nogil:
    return refuse_with(engine, NO_MEMORY, b"memory ran out", 0, 0)


cdef inline int failure_of(Engine* engine) noexcept nogil:
    # The error of a job that has failed.
    cdef Item phrase[2]
    fail(&engine.call.job, OUT_OF_MEMORY)
    if engine.call.job.failure == OUT_OF_MEMORY:
        return out_of_memory(engine)
    phrase[0], phrase[1] = Item(PHRASE, reason_for(&engine.call.job)), Item(END, 0)
    if phrase[0].number < 0:
        return refuse_with(engine, HAS_DEFECT, b"the engine broke a rule of its own; please report it", 0, 0)
    return refuse_in_words(engine, WAS_STOPPED, phrase)


cdef inline Failure ask_limits(Job* job) noexcept nogil:
    cdef const fastgrid_limits* limits = <const fastgrid_limits*>job.host
    if limits.stop != NULL and is_set(limits.stop):
        return CANCELLED
    return TIMED_OUT if limits.out_of_time != NULL and limits.out_of_time(limits.context) else NO_FAILURE


cdef inline int begin_job(Engine* engine, int kind) noexcept nogil:
    if not 0 <= kind < KIND_COUNT:
        return refuse_with(engine, BAD_INPUT, b"there is no kind #", kind, 0)
    engine.kind, engine.call.puzzle.values = kind, 2
    engine.call.job = Job(0, 0, engine.limits.budget, ask_limits, &engine.limits, NO_FAILURE)
    engine.report.size, engine.report.lost = 0, False
    clear(&engine.reply)
    clear(&engine.error)
    return OK
