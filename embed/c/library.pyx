"""The functions of `fastgrid.h`. Only they are kept from this module: it is never imported."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset, strcmp

cimport fastgrid.engine.forcing as forcing
cimport fastgrid.engine.solving as solving
cimport fastgrid.engine.tutoring as tutoring
from embed.c.checking cimport begin_call
from embed.c.generating cimport forget_generated, generate
from embed.c.header cimport (
    BAD_INPUT, LANGUAGE_COUNT, LANGUAGE_LIST, LANGUAGES, NAMES, OK, VERSION,
    fastgrid_grading, fastgrid_limits, fastgrid_made, fastgrid_puzzle, fastgrid_request, fastgrid_result,
)
from embed.c.kinds cimport describe_kinds
from embed.c.replies cimport emit, emit_check, emit_details, emit_steps
from embed.c.state cimport Engine, begin_job, failure_of, out_of_memory, refuse, refuse_with, room_in
from fastgrid.engine.kind cimport Generator, Puzzle
from fastgrid.engine.report cimport free_report
from fastgrid.engine.wording cimport write_byte

cdef extern from *:
    ctypedef void* Block "void *volatile"  # so that the compiler keeps an allocation that is not used


cdef public const char* fastgrid_version() noexcept nogil:
    return VERSION


cdef public Engine* fastgrid_open() noexcept nogil:
    cdef Engine* engine = <Engine*>calloc(1, sizeof(Engine))
    # glibc returns a call's scratch memory to the system each time, until it has once freed a larger block.
    cdef Block block = malloc(1 << 20)
    free(block)
    if engine != NULL:
        describe_kinds(engine.kinds, engine.listings)
    return engine


cdef public void fastgrid_close(Engine* engine) noexcept nogil:
    if engine == NULL:
        return
    forget_generated(engine)
    solving.close_call(&engine.call)
    free_report(&engine.report)
    free(engine.clues.data)
    free(engine.grids)
    free(engine.rows.data)
    free(engine.indices.data)
    free(engine.unpacked.data)
    free(engine.unnamed.text)
    free(engine.sentence.text)
    free(engine.reply.text)
    free(engine.error.text)
    free(engine)


cdef public const char* fastgrid_error(const Engine* engine) noexcept nogil:
    if engine == NULL:
        return b"the engine is NULL"
    if engine.error.lost:
        return b"memory ran out"
    return <const char*>engine.error.text if engine.error.size else <const char*>b""


cdef public int fastgrid_set_limits(Engine* engine, const fastgrid_limits* limits) noexcept nogil:
    if engine == NULL:
        return BAD_INPUT
    if limits == NULL:
        memset(&engine.limits, 0, sizeof(fastgrid_limits))
    elif limits.budget < 0:
        return refuse(engine, b"the budget must not be negative")
    else:
        engine.limits = limits[0]
    return OK


cdef public int fastgrid_set_language(Engine* engine, const char* code) noexcept nogil:
    cdef int language
    if engine == NULL:
        return BAD_INPUT
    for language in range(LANGUAGE_COUNT):
        if code != NULL and strcmp(code, LANGUAGES[language]) == 0:
            engine.language = language
            return OK
    return refuse(engine, LANGUAGE_LIST)


cdef int give_reply(Engine* engine, const char** json) noexcept nogil:
    write_byte(&engine.reply, 0)
    json[0] = engine.reply.text
    return out_of_memory(engine) if engine.reply.lost else OK


cdef public int fastgrid_solve(
    Engine* engine, const fastgrid_puzzle* puzzle, int32_t limit, fastgrid_result* out
) noexcept nogil:
    cdef int code = begin_call(engine, puzzle, NULL, out), why_stopped = -1
    if code:
        return code
    if limit < 1:
        return refuse_with(engine, BAD_INPUT, b"the limit must be at least 1, not #", limit, 0)
    cdef solving.Call* call = &engine.call
    if solving.search(call, call.puzzle.givens, limit) < 0:
        why_stopped = tutoring.reason_for(&call.job)
        if why_stopped < 0 or call.verdict.known == NULL:
            return failure_of(engine)
    out.status = solving.conclude(call, limit)
    out.complete, out.count, out.solutions = call.verdict.complete, call.verdict.count, call.verdict.solutions
    out.known = <int8_t*>NULL if out.status == solving.NONE else call.verdict.known
    emit_details(engine, why_stopped)
    return give_reply(engine, &out.details)


cdef public int fastgrid_grade(
    Engine* engine, const fastgrid_puzzle* puzzle, fastgrid_grading* out
) noexcept nogil:
    cdef tutoring.Grade grade
    cdef int code = begin_call(engine, puzzle, NULL, out)
    if code:
        return code
    if tutoring.grade(&engine.call, &grade) < 0:
        return failure_of(engine)
    out.status, out.level, out.guessing = grade.status, grade.level, grade.guessing
    out.score = grade.score / 100.0
    out.technique = <const char*>NULL if grade.technique < 0 else NAMES[engine.kind][grade.technique]
    return OK


cdef int give_grid(Engine* engine, int outcome, const int8_t** out) noexcept nogil:
    out[0] = engine.state if outcome > 0 else <int8_t*>NULL
    return failure_of(engine) if outcome < 0 else OK


cdef public int fastgrid_propagate(
    Engine* engine, const fastgrid_puzzle* puzzle, const int8_t* state, const int8_t** out
) noexcept nogil:
    cdef int code = begin_call(engine, puzzle, state, out)
    return code if code else give_grid(engine, solving.propagate(&engine.call, engine.state), out)


cdef public int fastgrid_forced(
    Engine* engine, const fastgrid_puzzle* puzzle, const int8_t** out
) noexcept nogil:
    cdef int code = begin_call(engine, puzzle, NULL, out)
    return code if code else give_grid(engine, forcing.find_forced(&engine.call, engine.state), out)


cdef public int fastgrid_check(
    Engine* engine, const fastgrid_puzzle* puzzle, const int8_t* state, const char** json
) noexcept nogil:
    cdef int code = begin_call(engine, puzzle, state, json)
    if code:
        return code
    if state == NULL:
        return refuse(engine, b"there is nothing to check: the state is NULL")
    cdef Puzzle* packed = &engine.call.puzzle
    cdef int solved = packed.kind.check(&engine.call.job, packed, engine.state, &engine.report)
    if solved < 0 or engine.report.lost:
        return failure_of(engine)
    emit_check(engine, solved)
    return give_reply(engine, json)


cdef public int fastgrid_hint(
    Engine* engine, const fastgrid_puzzle* puzzle, const int8_t* state, const char** json
) noexcept nogil:
    cdef int code = begin_call(engine, puzzle, state, json)
    if code:
        return code
    if tutoring.hint(&engine.call, <int8_t*>NULL if state == NULL else engine.state, &engine.report) < 0:
        return failure_of(engine)
    emit(engine, b'{"step":')
    emit_steps(engine)
    emit(engine, <const char*>b"}" if engine.report.size else <const char*>b"null}")
    return give_reply(engine, json)


cdef public int fastgrid_explain(
    Engine* engine, const fastgrid_puzzle* puzzle, const char** json
) noexcept nogil:
    cdef int code = begin_call(engine, puzzle, NULL, json)
    if code:
        return code
    if tutoring.explain(&engine.call, &engine.report) < 0:
        return failure_of(engine)
    emit(engine, b'{"steps":[')
    emit_steps(engine)
    emit(engine, b"]}")
    return give_reply(engine, json)


cdef public int fastgrid_generate(Engine* engine, const fastgrid_request* request) noexcept nogil:
    if engine == NULL:
        return BAD_INPUT
    forget_generated(engine)
    if request == NULL:
        return refuse(engine, b"the request must not be NULL")
    return BAD_INPUT if begin_job(engine, request.kind) else generate(engine, request)


cdef public int fastgrid_generated(Engine* engine, int32_t which, fastgrid_made* out) noexcept nogil:
    if engine == NULL:
        return BAD_INPUT
    if out == NULL or not 0 <= which < engine.generated:
        return refuse_with(
            engine, BAD_INPUT, b"puzzle # was asked for, but # were generated", which, engine.generated
        )
    begin_job(engine, engine.generated_kind)
    engine.call.job.budget, engine.call.job.poll = 0, NULL
    cdef const Generator* generator = engine.generator
    cdef const uint8_t* row = <const uint8_t*>engine.rows.data + <int64_t>which * generator.row_size
    cdef int64_t cells = generator.height * generator.width
    cdef int64_t room = 8 * (2 * cells + generator.height + generator.width + 4)  # for clues in either form
    cdef char* packed = <char*>room_in(&engine.unpacked, 2 * room + cells)
    if packed == NULL:
        return out_of_memory(engine)
    cdef int32_t* clues = <int32_t*>(packed + room)
    cdef int8_t* solution = <int8_t*>(packed + 2 * room)
    if generator.kind.unpack(&engine.call.job, generator, row, solution, packed) < 0:
        return failure_of(engine)
    cdef Puzzle puzzle = Puzzle(
        generator.kind, generator.height, generator.width, generator.values, generator.values > 2,
        packed, NULL,
    )
    cdef int count = engine.listings[engine.kind].unpack(&puzzle, clues)
    cdef int colours = puzzle.in_colour * (puzzle.values - 1)
    out.puzzle = fastgrid_puzzle(
        engine.generated_kind, puzzle.width, puzzle.height, colours, clues, count, NULL, NULL, NULL
    )
    out.solution, out.generator = solution, generator.version
    out.index = (<int64_t*>engine.indices.data)[which]
    row += generator.row_size
    out.score = ((row - 2)[0] | (row - 1)[0] << 8) / 100.0 if generator.graded else -1
    return OK
