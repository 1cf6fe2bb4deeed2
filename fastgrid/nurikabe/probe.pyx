"""What-ifs: suppose one cell, follow the rules, and keep the opposite if they break."""

from libc.stdlib cimport free

from fastgrid.nurikabe.base cimport allocate, within
from fastgrid.nurikabe.board cimport (
    LAND, SEA, UNDECIDED, WHAT_IF, add, at, island_at, pop, put, retract, suppose,
)
from fastgrid.nurikabe.rules cimport settle


cdef int prepare(Prober* prober, const Board* b) except -1 nogil:
    if prober.notes == NULL or prober.waiting.room != b.size:
        release_prober(prober)
        prober.notes = <Note*>allocate(b.size, sizeof(Note) + sizeof(int))
        prober.waiting = Stack(<int*>(prober.notes + b.size), 0, b.size)
    return 0


cdef void release_prober(Prober* prober) noexcept nogil:
    free(prober.notes)
    prober.notes = NULL


cdef inline Note* note_at(const Prober* prober, int p) noexcept nogil:
    return &prober.notes[within(p, prober.waiting.room)]


cdef inline void enlist(Prober* prober, const Board* b, int p) noexcept nogil:
    if at(b, p).state == UNDECIDED and not note_at(prober, p).waiting:
        note_at(prober, p).waiting = True
        add(&prober.waiting, p)


cdef void enlist_near(Prober* prober, const Board* b, int since) noexcept nogil:
    cdef int i, k
    for i in range(since, b.decided.size):
        for k in range(8):
            enlist(prober, b, b.decided.data[i] + b.ring[k])


cdef int refutes(Prober* prober, Board* b, int p, int state) except -1 nogil:
    cdef int i, q, since = b.decided.size
    if note_at(prober, p).harmless[state == SEA] == prober.round:
        return False
    if prober.answer != NULL and prober.answer[p] == state:
        return False
    prober.probes += 1
    suppose(b)
    put(b, p, state, WHAT_IF)
    if not settle(b):
        retract(b)
        return True
    # Whatever follows from a harmless supposition is harmless too.
    for i in range(since, b.decided.size):
        q = b.decided.data[i]
        note_at(prober, q).harmless[at(b, q).state == SEA] = prober.round
    retract(b)
    return False


cdef int work_through(Prober* prober, Board* b, int64_t limit) except -1 nogil:
    cdef int p, since
    while prober.waiting.size:
        p = pop(&prober.waiting)
        note_at(prober, p).waiting = False
        if at(b, p).state != UNDECIDED or b.broken or b.meter.work > limit:
            continue
        since = b.decided.size
        if refutes(prober, b, p, LAND):
            put(b, p, SEA, WHAT_IF)
        elif refutes(prober, b, p, SEA):
            put(b, p, LAND, WHAT_IF)
        else:
            continue
        settle(b)
        prober.round += 1
        enlist_near(prober, b, since)
    return not b.broken


cdef int probe_near(Prober* prober, Board* b, int since, int64_t limit) except -1 nogil:
    prober.round += 1
    enlist_near(prober, b, since)
    return work_through(prober, b, limit)


cdef int probe(Prober* prober, Board* b, int64_t limit) except -1 nogil:
    cdef int p, before = -1
    prober.round += 1
    while b.undecided and b.undecided != before and b.meter.work <= limit:
        before = b.undecided
        for p in range(b.size):
            if at(b, p).owner == 0 or island_at(b, at(b, p).owner).exits > 2:
                enlist(prober, b, p)
        for p in range(b.size):
            enlist(prober, b, p)
        if not work_through(prober, b, limit):
            return 0
    return 1
