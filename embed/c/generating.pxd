# A seed's stream of puzzles: its candidates in order, less failures and repeats.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memmove, memset

from embed.c.header cimport BAD_INPUT, CANNOT_BE_MET, OK, fastgrid_request
from embed.c.state cimport Engine, failure_of, out_of_memory, refuse, refuse_in_words, refuse_with, room_in
from fastgrid.engine.kind cimport Generator, Kind, Option
from fastgrid.engine.names cimport IMPOSSIBLE
from fastgrid.engine.report cimport PHRASE, Item, find_item
from fastgrid.native.job cimport Job, poll_now
from fastgrid.native.random cimport mix

cdef extern from "tables.h":
    # When a run gives up, from `bulk/generate/repeats.py`.
    enum:
        LEAST_TRIES, TRIES_A_CHUNK, MOST_TRIES, LEAST_REPEATS, REPEATS_A_PUZZLE, REPEATS_A_CHUNK

cdef enum:
    MOST_OPTIONS = 1 << 17  # a pattern has one for each of its cells
    MOST_PUZZLES = 1 << 24


cdef inline void forget_generated(Engine* engine) noexcept nogil:
    if engine.generator != NULL:
        engine.generator.kind.close_generator(engine.generator)
    engine.generator, engine.generated = NULL, 0


cdef inline int give_up(Engine* engine, const char* cause, int number) noexcept nogil:
    return refuse_with(engine, CANNOT_BE_MET, cause, number, 0)


cdef inline int open_generator(Engine* engine, const fastgrid_request* request) noexcept nogil:
    cdef const Kind* kind = &engine.kinds[request.kind]
    cdef const Option* options = <const Option*>request.options
    cdef int at
    if not 0 <= request.count <= MOST_PUZZLES:
        return refuse_with(
            engine, BAD_INPUT, b"the count must be from 0 to #, not #", MOST_PUZZLES, request.count
        )
    if not 0 <= request.start <= 1LL << 62:
        return refuse(engine, b"the start must be from 0 to 2^62")
    if not 0 <= request.option_count <= (0 if options == NULL else <int>MOST_OPTIONS):
        return refuse_with(engine, BAD_INPUT, b"there cannot be # options", request.option_count, 0)
    for at in range(request.option_count):
        if options[at].name == NULL or not -1e18 < options[at].value < 1e18:
            return refuse_with(engine, BAD_INPUT, b"option # has no name, or no finite value", at, 0)
    engine.generated_kind, engine.generator = request.kind, kind.open_generator(
        kind, request.height, request.width, options, request.option_count, &engine.report
    )
    cdef const Item* refusal = engine.report.items
    if engine.generator == NULL and (engine.report.lost or not engine.report.size):
        return out_of_memory(engine)
    if engine.generator == NULL:
        at = CANNOT_BE_MET if refusal.number == IMPOSSIBLE else BAD_INPUT
        return refuse_in_words(engine, at, refusal + find_item(refusal, 0, PHRASE))
    if request.count > engine.generator.most_puzzles:
        return give_up(engine, b"there are at most # such puzzles", <int>engine.generator.most_puzzles)
    return OK


cdef inline int generate(Engine* engine, const fastgrid_request* request) noexcept nogil:
    cdef int code = open_generator(engine, request), slots = 4
    if code:
        return code
    while slots < 2 * request.count:
        slots *= 2
    cdef int32_t* seen = <int32_t*>calloc(slots, sizeof(int32_t))
    cdef uint8_t* made = <uint8_t*>calloc(engine.generator.chunk, 1)
    if seen == NULL or made == NULL or room_in(&engine.indices, 8LL * request.count) == NULL:
        code = out_of_memory(engine)
    else:
        code = fill(engine, request, seen, slots, made)
    free(seen)
    free(made)
    return code


cdef inline int fill(
    Engine* engine, const fastgrid_request* request, int32_t* seen, int slots, uint8_t* made
) noexcept nogil:
    # Candidates are written after the rows that are kept, and the new ones among them close up.
    cdef const Generator* generator = engine.generator
    cdef int64_t size = generator.row_size, index = request.start, repeats = 0
    cdef int kept = 0, spare = 0, count, at
    cdef int tries = min(LEAST_TRIES + TRIES_A_CHUNK * generator.chunk, MOST_TRIES)
    cdef Job* job = &engine.call.job
    cdef uint8_t* rows
    cdef uint8_t* fresh
    while kept < request.count:
        count = min(request.count - kept + spare, generator.chunk)
        spare = min(2 * spare + 1, generator.chunk) if count < generator.chunk else 0
        rows = <uint8_t*>room_in(&engine.rows, max(request.count, kept + count) * size)
        if rows == NULL:
            return out_of_memory(engine)
        fresh = rows + kept * size
        memset(fresh, 0, count * size)
        memset(made, 0, count)
        if poll_now(job) < 0:
            return failure_of(engine)
        if generator.kind.candidates(job, generator, request.seed, index, count, fresh, made) < 0:
            return failure_of(engine)
        for at in range(count):
            if kept == request.count:
                break
            if not kept and index + at - request.start >= tries:
                return give_up(engine, b"cannot make puzzles with these options: # tries failed", tries)
            if made[at]:
                memmove(rows + kept * size, fresh + at * size, size)
                repeats += 1
                if repeats > LEAST_REPEATS + REPEATS_A_CHUNK * generator.chunk + REPEATS_A_PUZZLE * kept:
                    return give_up(engine, b"only # distinct puzzles were found, and then only repeats", kept)
                if is_new(rows, size, kept, seen, slots):
                    (<int64_t*>engine.indices.data)[kept] = index + at
                    kept, repeats = kept + 1, 0
        index += count
    engine.generated = kept
    return OK


cdef inline bint is_new(const uint8_t* rows, size_t size, int which, int32_t* seen, int slots) noexcept nogil:
    # `seen` is a hash table of the earlier rows' numbers, plus 1. A new row joins it.
    cdef const uint8_t* row = rows + which * size
    cdef uint64_t code = 0, word
    cdef size_t at = 0
    while at + 8 <= size:
        memcpy(&word, row + at, 8)
        code, at = mix(code ^ word), at + 8
    for at in range(at, size):
        code = mix(code ^ row[at])
    while seen[code & (slots - 1)]:
        if memcmp(row, rows + (seen[code & (slots - 1)] - 1) * size, size) == 0:
            return False
        code += 1
    seen[code & (slots - 1)] = which + 1
    return True
