# The next steps from a position. Where no one line decides a cell, a proof rules values out until one is.
#
# A player's marks say only which cells are decided. So every step ends by deciding a cell, and what it rules
# out on the way is its chain, cut down to the links that the cell needs.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport malloc
from libc.string cimport memchr, memset

from fastgrid.engine.chains cimport cite_chain, end_what_if, put_supposition, say_mark
from fastgrid.engine.names cimport WHAT_IF
from fastgrid.engine.report cimport (
    CELL, NUMBER, PHRASE, STEP, Item, Report, cell_in, end, mark_of, put, value_in,
)
from fastgrid.native.job cimport DEFECT, OUT_OF_MEMORY, fail
from fastgrid.nonogram.explain.tutor cimport Proof, Tutor, ask, catch_up
from fastgrid.nonogram.explain.wording cimport mark_in, put_excluded, put_record
from fastgrid.nonogram.names cimport ELIMINATION, REFUTED, RULE_OUT
from fastgrid.nonogram.running cimport FIND_STEPS, LINK, TRY_WHAT_IFS, WAVE, address

cdef enum:
    NEVER = 0x7FFFFFFF  # this and the next are as in `proof_kernels.py`
    SUPPOSITION = -1
    SHORT_WHAT_IF = 10  # this and the next are as in `techniques.py`
    LONG_WHAT_IF
    SHORT_WAVES = 3


cdef inline int next_steps(void* opened, const int8_t* grid, bint every, Report* out) noexcept nogil:
    cdef Tutor* tutor = <Tutor*>opened
    cdef int at = 0, cells = tutor.puzzle.height * tutor.puzzle.width
    cdef int size = record_steps(tutor, grid, every, False)
    if size < 0:
        return -1
    while at < size:
        at += put_record(out, &tutor.puzzle, tutor.records + at)
    return 0 if at or memchr(grid, -1, cells) == NULL else prove(tutor, out)


cdef inline int record_steps(Tutor* tutor, const int8_t* grid, bint every, bint surveying) noexcept nogil:
    # Run the kernel `find_steps`, and return how many numbers it has recorded.
    cdef int cells = tutor.puzzle.height * tutor.puzzle.width
    cdef int64_t[2] results
    cdef int64_t[9] arguments = [
        address(tutor.ranks), tutor.puzzle.height + tutor.puzzle.width, address(tutor.grid), cells, every,
        address(tutor.records), tutor.record_room, address(tutor.easy), cells * surveying,
    ]
    if catch_up(tutor, grid) < 0 or ask(tutor, FIND_STEPS, arguments, 9, results) < 0:
        return -1
    return results[1]


cdef inline int find_mark(Tutor* tutor) noexcept nogil:
    # Rule values out until a cell is decided, and return its mark. Return -1 if none is, or on a failure.
    cdef int broken = -1, mark = -1
    if begin_proof(tutor) < 0:
        return -1
    while mark < 0:
        if any_changed(tutor):
            if make_wave(tutor, &broken) < 0 or broken >= 0:
                break
        elif refute(tutor) <= 0:
            break
        mark = newly_decided(tutor)
    return mark


cdef inline int prove(Tutor* tutor, Report* out) noexcept nogil:
    # Report an `elimination` or a `what_if`, if either decides a cell.
    cdef Proof* proof = &tutor.proof
    cdef int value, mark = find_mark(tutor), values = tutor.puzzle.values
    if mark < 0:
        return -1 if tutor.job.failure else 0
    for value in range(values):
        proof.needed[cell_in(mark) * values + value] = value != value_in(mark)
    if find_links(tutor, proof.top, 1) < 0 or proof.links.lost:
        return fail(tutor.job, OUT_OF_MEMORY)
    cdef int step = put(out, STEP, <int>WHAT_IF if proof.supposes else <int>ELIMINATION)
    put_chain(tutor, out)
    if proof.supposes:
        end_what_if(out, step, &tutor.puzzle, mark)
    else:
        cite_chain(out, step, &tutor.puzzle)
        put(out, CELL, mark)
        put(out, PHRASE, ELIMINATION)
        say_mark(out, mark, tutor.puzzle.width)
        end(out)
        end(out)
    return 0


cdef inline int begin_proof(Tutor* tutor) noexcept nogil:
    cdef Proof* proof = &tutor.proof
    cdef int cell, value, values = tutor.puzzle.values, lines = tutor.puzzle.height + tutor.puzzle.width
    cdef int cells = tutor.puzzle.height * tutor.puzzle.width
    if proof.when == NULL:
        proof.slots = cells * values
        proof.when = <int32_t*>malloc(4 * (3 * proof.slots + 4) + proof.slots + lines)
        if proof.when == NULL:
            return fail(tutor.job, OUT_OF_MEMORY)
        proof.log = proof.when + proof.slots
        proof.needed = <uint8_t*>(proof.log + 2 * proof.slots + 4)
        proof.changed = proof.needed + proof.slots
    for cell in range(cells):
        for value in range(values):
            proof.when[cell * values + value] = NEVER * (tutor.grid[cell] < 0 or tutor.grid[cell] == value)
    memset(proof.needed, 0, proof.slots)
    memset(proof.changed, values > 2, lines)  # with two values, no line has anything left to rule out
    proof.top, proof.supposes, proof.links.size = 1, False, 0
    return 0


cdef inline bint any_changed(const Tutor* tutor) noexcept nogil:
    return memchr(tutor.proof.changed, 1, tutor.puzzle.height + tutor.puzzle.width) != NULL


cdef inline int newly_decided(Tutor* tutor) noexcept nogil:
    # Return the mark of the first undecided cell that has one value left, or -1.
    cdef int cell, value, left, last = 0, values = tutor.puzzle.values
    tutor.job.work += tutor.proof.slots // 8
    for cell in range(tutor.puzzle.height * tutor.puzzle.width):
        left = 0
        for value in range(values if tutor.grid[cell] < 0 else 0):
            if tutor.proof.when[cell * values + value] == NEVER:
                left, last = left + 1, value
        if left == 1:
            return mark_of(cell, last)
    return -1


cdef inline int make_wave(Tutor* tutor, int* broken) noexcept nogil:
    # `broken` becomes a line that has no placement, or -1.
    cdef Proof* proof = &tutor.proof
    cdef int64_t[3] results
    cdef int64_t[7] arguments = [
        address(proof.when), proof.slots, address(proof.log), 2 * proof.slots + 4, proof.top,
        address(proof.changed), tutor.puzzle.height + tutor.puzzle.width,
    ]
    if ask(tutor, WAVE, arguments, 7, results) < 0:
        return -1
    proof.top, broken[0] = results[1], results[2]
    return 0


cdef inline int refute(Tutor* tutor) noexcept nogil:
    # Rule out the mark that is simplest to refute, and return whether there is one.
    cdef Proof* proof = &tutor.proof
    cdef int64_t[3] results  # the work, whether the sweep is over, and the mark
    cdef int stage, beginning, mark
    for stage in range(SHORT_WHAT_IF, LONG_WHAT_IF + 1):
        results[1], beginning = False, stage
        while not results[1]:
            if ask(tutor, TRY_WHAT_IFS, [beginning, address(proof.when), proof.slots], 3, results) < 0:
                return -1
            beginning = 0
        if results[2] >= 0:
            mark = mark_in(&tutor.puzzle, results[2])
            proof.log[2 * proof.top], proof.log[2 * proof.top + 1] = SUPPOSITION, results[2]
            proof.when[cell_in(mark) * tutor.puzzle.values + value_in(mark)] = proof.top
            proof.changed[cell_in(mark) // tutor.puzzle.width] = True
            proof.changed[tutor.puzzle.height + cell_in(mark) % tutor.puzzle.width] = True
            proof.top += 1
            return 1
    return 0


cdef inline int find_link(Tutor* tutor, int top, int bottom, int broken) noexcept nogil:
    # Run the kernel `link`, keep any link that it records, and return its entry.
    cdef Proof* proof = &tutor.proof
    cdef int first = proof.links.size
    cdef int64_t[2] results
    cdef int64_t[11] arguments = [
        address(proof.when), proof.slots, address(proof.log), 2 * proof.slots + 4, address(proof.needed),
        proof.slots, top, bottom, broken, address(tutor.records), tutor.record_room,
    ]
    if ask(tutor, LINK, arguments, 11, results) < 0:
        return -1
    if broken >= 0 or results[1] and proof.log[2 * results[1]] != SUPPOSITION:
        put_record(&proof.links, &tutor.puzzle, tutor.records)
        put(&proof.links, NUMBER, first)
    return results[1]


cdef inline int find_links(Tutor* tutor, int top, int bottom) noexcept nogil:
    # Keep the links that rule out what is needed. Going backwards, each adds what it needs itself.
    while True:
        top = find_link(tutor, top, bottom, -1)
        if top <= 0:
            return top
        if tutor.proof.log[2 * top] == SUPPOSITION and find_refutation(tutor, top) < 0:
            return -1


cdef inline int find_refutation(Tutor* tutor, int entry) noexcept nogil:
    # Keep the links from a supposition to its contradiction, by a short way if there is one. They are logged
    # over the entries from its own on, which have been explained.
    cdef Proof* proof = &tutor.proof
    cdef int32_t code = proof.log[2 * entry + 1]
    cdef int slot, mark = mark_in(&tutor.puzzle, code), values = tutor.puzzle.values
    cdef int first = proof.links.size, width = tutor.puzzle.width, row = cell_in(mark) // width
    cdef int column = tutor.puzzle.height + cell_in(mark) % width
    cdef int broken = follow(tutor, mark, entry, row, row, SHORT_WAVES)
    if broken < 0:
        broken = follow(tutor, mark, entry, column, column, SHORT_WAVES)
    if broken < 0:
        broken = follow(tutor, mark, entry, row, column, proof.slots)
    if broken < 0:
        return fail(tutor.job, DEFECT)  # unless the job was stopped, and has that failure
    if values > 2:
        put(&proof.links, STEP, RULE_OUT)
        put_excluded(&proof.links, &code, 1)
        put(&proof.links, PHRASE, REFUTED)
        say_mark(&proof.links, mark, width)
        end(&proof.links)
        end(&proof.links)
        put(&proof.links, NUMBER, first)
    if find_link(tutor, proof.top, entry, broken) < 0 or find_links(tutor, proof.top, entry + 1) < 0:
        return -1
    first, proof.supposes = proof.links.size, True
    put_supposition(&proof.links, mark, width)
    put(&proof.links, NUMBER, first)
    for slot in range(cell_in(mark) * values, (cell_in(mark) + 1) * values):
        if proof.when[slot] >= entry:  # the supposition accounts for it
            proof.needed[slot] = False
    return 0


cdef inline int follow(Tutor* tutor, int mark, int entry, int line, int other_line, int waves) noexcept nogil:
    # Suppose a mark. Return a line with no placement, if so many waves find one, or else -1.
    cdef Proof* proof = &tutor.proof
    cdef int32_t* own = proof.when + cell_in(mark) * tutor.puzzle.values
    cdef int at, broken = -1
    for at in range(proof.slots):
        proof.when[at] = <int32_t>NEVER if proof.when[at] >= entry else proof.when[at]
    for at in range(tutor.puzzle.values):
        if at != value_in(mark) and own[at] == NEVER:
            own[at] = entry
    memset(proof.changed, 0, tutor.puzzle.height + tutor.puzzle.width)
    proof.changed[line] = proof.changed[other_line] = True
    proof.top = entry + 1
    while waves and broken < 0 and any_changed(tutor) and make_wave(tutor, &broken) == 0:
        waves -= 1
    return broken


cdef inline void put_chain(Tutor* tutor, Report* out) noexcept nogil:
    # Report the links from first to last. With two values they make marks, and a link that speaks of a whole
    # stretch leaves out those that an earlier one has made.
    cdef const Item* items = tutor.proof.links.items
    cdef uint8_t* marked = tutor.proof.needed
    cdef int at, past = tutor.proof.links.size
    memset(marked, 0, tutor.proof.slots)
    while past:
        for at in range(items[past - 1].number, past - 1):
            if items[at].tag == CELL and tutor.puzzle.values == 2:
                if marked[cell_in(items[at].number)]:
                    continue
                marked[cell_in(items[at].number)] = True
            put(out, items[at].tag, items[at].number)
        past = items[past - 1].number
