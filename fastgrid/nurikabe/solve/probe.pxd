# What-ifs, known in SAT as failed-literal probing. The solver, the generator and the grader all use them.

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from fastgrid.native.base cimport Ints, add, allocate, failed, pop, within
from fastgrid.nurikabe.board cimport (
    LAND, SEA, UNDECIDED, WHAT_IF, Board, at, island_at, put, retract, suppose,
)
from fastgrid.nurikabe.rules.propagation cimport settle


cdef struct ProbeCell:
    int harmless[2]  # the last round in which land, or sea, here was seen to lead to no contradiction
    bint waiting


cdef struct Prober:
    # Zeroed before its first use, and released after its last.
    ProbeCell* cells
    Ints waiting
    int round  # the user adds 1 before the first what-if, and whenever the position has changed
    int64_t probes
    # Each cell's state in a known solution, or NULL. A what-if that agrees with it cannot fail: skip it.
    const uint8_t* answer


cdef inline ProbeCell* cell_at(const Prober* prober, int p) noexcept nogil:
    return &prober.cells[within(p, prober.waiting.room)]


cdef inline bint refutes(Prober* prober, Board* b, int p, int state) noexcept nogil:
    # Whether the rules lead from `state` at p to a contradiction. The board must be settled, and is left
    # as it was. Once the job has failed, nothing is refuted.
    if cell_at(prober, p).harmless[state == SEA] == prober.round:
        return False
    if prober.answer != NULL and prober.answer[p] == state:
        return False
    return run_what_if(prober, b, p, state)


cdef inline int prepare(Prober* prober, const Board* b) noexcept nogil:
    if prober.cells == NULL or prober.waiting.room != b.size:
        release_prober(prober)
        prober.cells = <ProbeCell*>allocate(b.meter, b.size, sizeof(ProbeCell) + sizeof(int))
        if prober.cells == NULL:
            return -1
        prober.waiting = Ints(<int*>(prober.cells + b.size), 0, b.size)
    return 0


cdef inline void release_prober(Prober* prober) noexcept nogil:
    free(prober.cells)
    prober.cells = NULL


cdef inline void enqueue(Prober* prober, const Board* b, int p) noexcept nogil:
    if at(b, p).state == UNDECIDED and not cell_at(prober, p).waiting:
        cell_at(prober, p).waiting = True
        add(&prober.waiting, p)


cdef inline void enqueue_near(Prober* prober, const Board* b, int since) noexcept nogil:
    cdef int i, k
    for i in range(since, b.decided.size):
        for k in range(8):
            enqueue(prober, b, b.decided.data[i] + b.ring[k])


cdef inline bint run_what_if(Prober* prober, Board* b, int p, int state) noexcept nogil:
    # The costly part of `refutes`.
    cdef int i, q, since = b.decided.size
    if failed(b.meter):
        return False
    prober.probes += 1
    suppose(b)
    put(b, p, state, WHAT_IF)
    if settle(b) == 0:
        retract(b)
        return True
    # This led to no contradiction, so neither can any value that it implied: skip those in this round.
    for i in range(since, b.decided.size):
        q = b.decided.data[i]
        cell_at(prober, q).harmless[at(b, q).state == SEA] = prober.round
    retract(b)
    return False


cdef inline bint decide(Prober* prober, Board* b, int p, int first, bint both) noexcept nogil:
    # Suppose `first` at p, then perhaps its opposite. Return whether that decided the cell.
    cdef int second = SEA + LAND - first
    if refutes(prober, b, p, first):
        put(b, p, second, WHAT_IF)
    elif both and refutes(prober, b, p, second):
        put(b, p, first, WHAT_IF)
    else:
        return False
    settle(b)
    prober.round += 1
    return True


cdef inline bint probe_exits(Prober* prober, Board* b, int most, bint both, int64_t limit) noexcept nogil:
    # As `probe`, but only for islands with at most `most` exits: try each exit as sea, and if `both` as land.
    cdef int p, i = 1, idle = 0
    prober.round += 1
    while idle < b.island_count and not b.broken and b.meter.work <= limit:
        p = island_at(b, i).last_touched if 0 < island_at(b, i).exits <= most else 0
        while p and not (at(b, p).state == UNDECIDED and decide(prober, b, p, SEA, both)):
            p = at(b, p).next_touched
        if p:
            idle = 0
        else:
            idle += 1
            i = i + 1 if i < b.island_count else 1
    return not b.broken


cdef inline bint probe(Prober* prober, Board* b, int64_t limit) noexcept nogil:
    # Decide every cell whose other value leads, by direct reasoning, to a contradiction, until there is none
    # or the meter passes `limit`. The board must be settled. Return False on a contradiction.
    # Try first what is likeliest to be refuted: the exits of islands that have only two, and then the
    # neighbours of each cell that a what-if decides.
    cdef int p, since, before = -1
    probe_exits(prober, b, 2, True, limit)
    while 0 < b.undecided != before:
        before = b.undecided
        for p in range(b.size):
            if at(b, p).owner == 0 or island_at(b, at(b, p).owner).exits > 2:
                enqueue(prober, b, p)
        for p in range(b.size):
            enqueue(prober, b, p)
        while prober.waiting.size:
            p, since = pop(&prober.waiting), b.decided.size
            cell_at(prober, p).waiting = False
            if at(b, p).state != UNDECIDED or b.broken or b.meter.work > limit:
                continue
            if decide(prober, b, p, SEA if at(b, p).owner else LAND, True):
                enqueue_near(prober, b, since)
    return not b.broken
