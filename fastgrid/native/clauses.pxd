# The state of a clause-learning solver: its variables, its clauses, and unit propagation over them.
#
# A literal is 2 * variable, plus 1 if it is negated. Variable 0 is always true. cdcl.pxd has the search.

from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memmove

from fastgrid.native.base cimport Ints, Meter, add, allocate, failed, poll, reserve, within
from fastgrid.native.vsids cimport VariableHeap, insert, sift_up

cdef enum:
    TRUE = 0
    FALSE = 1

cdef enum Cause:
    DECISION
    BINARY  # the reason is the clause's other literal
    CLAUSE  # the reason is the clause's place in the arena
    THEORY  # the reason is a tag for `explain`


cdef struct Variable:
    int level
    int position  # on the trail
    int reason
    uint8_t cause
    uint8_t phase  # the sign that it last had
    uint8_t seen  # a mark of conflict analysis


cdef struct Sat:
    int variable_count
    Variable* variables
    int8_t* values  # by literal: 1 true, -1 false, 0 unassigned
    Ints* watches  # by literal, the pairs (blocker, clause) to visit when it turns false; -1 is a binary
    # All clauses of three or more literals. Each is its size, its glue (the number of decision levels that it
    # spanned when learnt, or 0 if it is never to be deleted), its last use, and its literals.
    Ints arena
    Ints learnts  # the places in the arena of the clauses past `kept_end`
    int kept_end  # the arena up to here never moves
    int waste  # arena space taken by explanations
    int* trail
    int assigned, head  # the trail's length, and how much of it the clauses have propagated
    Ints decisions  # where each level starts on the trail
    VariableHeap order
    Ints conflict  # literals that are all false
    Ints learnt, marked  # the clause being learnt, and the literals whose `seen` is set
    int* level_seen  # by decision level: whether the clause being learnt has a literal there
    bint refuted  # whether there is no further model
    int64_t conflicts
    int64_t next_reduction, reductions
    int64_t next_restart, luby_count, luby_span
    Meter* meter
    int64_t pause_at  # the meter's work at which `find_model` returns PAUSED, or 0 for never

    void* theory
    # How much of the trail the theory has seen. Backtracking lowers it, always to a point at which the
    # theory had propagated all that it could. A theory with state of its own detects a backtrack by this.
    int theory_head
    # Called when the clauses have settled. Imply literals and return 1, or fill `conflict` and return 0.
    # With every variable assigned, return 1 only if the theory holds.
    int (*propagate)(Sat* sat) noexcept nogil
    # Append the false literals that implied `literal`, all of which precede it on the trail.
    void (*explain)(Sat* sat, int literal, int tag, Ints* out) noexcept nogil


cdef enum:
    FIRST_REDUCTION = 2000  # the conflicts before learnt clauses are first thinned out

cdef enum:
    # A clause's header.
    SIZE = 0
    GLUE = 1
    USED = 2
    HEADER = 3


cdef inline int value(const Sat* sat, int literal) noexcept nogil:
    return sat.values[within(literal, 2 * sat.variable_count)]


cdef inline Variable* variable(const Sat* sat, int literal) noexcept nogil:
    return &sat.variables[within(literal >> 1, sat.variable_count)]


cdef inline void assign(Sat* sat, int literal, Cause cause, int reason) noexcept nogil:
    cdef Variable* v = variable(sat, literal)
    assert value(sat, literal) == 0
    sat.values[literal], sat.values[literal ^ 1] = 1, -1
    v.level, v.position, v.cause, v.reason = sat.decisions.size, sat.assigned, cause, reason
    sat.trail[within(sat.assigned, sat.variable_count)] = literal
    sat.assigned += 1


cdef inline int longest_reason(const Sat* sat) noexcept nogil:
    # The room for a theory's conflict or explanation, which may repeat literals.
    return 3 * sat.variable_count + 4


cdef inline int start(Sat* sat, int variable_count, Meter* meter) noexcept nogil:
    # The solver must be zeroed. Release it after its last use, even if this fails.
    cdef int v
    sat.variable_count, sat.meter = variable_count, meter
    sat.variables = <Variable*>allocate(meter, variable_count, sizeof(Variable))
    sat.values = <int8_t*>allocate(meter, 2 * variable_count, 1)
    sat.watches = <Ints*>allocate(meter, 2 * variable_count, sizeof(Ints))
    sat.trail = <int*>allocate(meter, variable_count, sizeof(int))
    sat.level_seen = <int*>allocate(meter, variable_count, sizeof(int))
    sat.order.activity = <double*>allocate(meter, variable_count, sizeof(double))
    sat.order.heap = <int*>allocate(meter, variable_count, sizeof(int))
    sat.order.place = <int*>allocate(meter, variable_count, sizeof(int))
    reserve(meter, &sat.decisions, variable_count)
    reserve(meter, &sat.learnt, variable_count + 1)
    reserve(meter, &sat.marked, variable_count)
    reserve(meter, &sat.conflict, longest_reason(sat))
    if failed(meter):
        return -1
    sat.order.step, sat.order.size, sat.next_reduction = 1, variable_count, FIRST_REDUCTION
    for v in range(variable_count):
        sat.order.heap[v] = sat.order.place[v] = v
        sat.variables[v].phase = 1
    assign(sat, TRUE, DECISION, 0)
    return 0


cdef inline void release_sat(Sat* sat) noexcept nogil:
    cdef int literal
    if sat.watches != NULL:
        for literal in range(2 * sat.variable_count):
            free(sat.watches[literal].data)
    free(sat.variables)
    free(sat.values)
    free(sat.watches)
    free(sat.trail)
    free(sat.level_seen)
    free(sat.order.activity)
    free(sat.order.heap)
    free(sat.order.place)
    free(sat.arena.data)
    free(sat.learnts.data)
    free(sat.decisions.data)
    free(sat.conflict.data)
    free(sat.learnt.data)
    free(sat.marked.data)


cdef inline int* clause_at(const Sat* sat, int place) noexcept nogil:
    return &sat.arena.data[within(place, sat.arena.size)]


cdef inline int watch(Sat* sat, int literal, int blocker, int clause) noexcept nogil:
    cdef Ints* watchers = &sat.watches[within(literal, 2 * sat.variable_count)]
    if reserve(sat.meter, watchers, 2) < 0:
        return -1
    watchers.data[watchers.size], watchers.data[watchers.size + 1] = blocker, clause
    watchers.size += 2
    return 0


cdef inline int attach(Sat* sat, const int* literals, int size, int glue) noexcept nogil:
    # Store a clause of two or more literals and watch the first two. Return its place, or -1 for a
    # binary clause. The caller tests `failed`.
    cdef int place = -1
    cdef int* clause
    if size > 2:
        if reserve(sat.meter, &sat.arena, HEADER + size) < 0 or reserve(sat.meter, &sat.learnts, 1) < 0:
            return -1
        place = sat.arena.size
        sat.arena.size += HEADER + size
        clause = clause_at(sat, place)
        clause[SIZE], clause[GLUE], clause[USED] = size, glue, <int>sat.reductions
        memcpy(clause + HEADER, literals, size * sizeof(int))
        if place == sat.kept_end and glue == 0:
            sat.kept_end = sat.arena.size
        else:
            add(&sat.learnts, place)
    watch(sat, literals[0], literals[1], place)
    watch(sat, literals[1], literals[0], place)
    return place


cdef inline int add_clause(Sat* sat, int* literals, int size) noexcept nogil:
    # Add a clause of distinct variables while there is no decision. The literals may be reordered.
    # After a failure it does nothing, so it is enough to test the last of several calls.
    cdef int i, kept = 0
    sat.meter.work += 4 + size
    if poll(sat.meter) < 0 or reserve(sat.meter, &sat.conflict, size) < 0:
        return -1
    for i in range(size):
        if value(sat, literals[i]) > 0:
            return 0
        if value(sat, literals[i]) == 0:
            literals[kept], literals[i] = literals[i], literals[kept]
            kept += 1
    if kept == 0:
        sat.refuted = True
    elif kept == 1:
        assign(sat, literals[0], DECISION, 0)
    else:
        attach(sat, literals, kept, 0)
    return -1 if failed(sat.meter) else 0


cdef inline void prefer(Sat* sat, int literal, double weight) noexcept nogil:
    # Before the search, ask for a literal to be decided ahead of those with a lower weight, from 0 to 1.
    variable(sat, literal).phase = literal & 1
    sat.order.activity[literal >> 1] = weight / 1000  # far less than one conflict adds
    sift_up(&sat.order, literal >> 1, sat.order.place[literal >> 1])


cdef inline int propagate_literal(Sat* sat, int falsified) noexcept nogil:
    # Visit the clauses that watch a literal which has turned false. Return 0 on a conflict.
    cdef Ints* watchers = &sat.watches[falsified]
    cdef const int8_t* values = sat.values
    cdef int* source = watchers.data
    cdef int* target = source
    cdef int* end = source + watchers.size
    cdef int* literals
    cdef int blocker, place, other, size, k
    sat.meter.work += 1 + watchers.size // 4
    while source != end:
        blocker, place = source[0], source[1]
        target[0], target[1] = blocker, place
        source += 2
        target += 2
        if values[blocker] > 0:
            continue
        if place < 0:
            if values[blocker] == 0:
                assign(sat, blocker, BINARY, falsified)
                continue
            add(&sat.conflict, blocker)
            add(&sat.conflict, falsified)
            break
        literals = clause_at(sat, place) + HEADER
        other = literals[0] ^ literals[1] ^ falsified
        (target - 2)[0] = other
        if values[other] > 0:
            continue
        size, k = literals[SIZE - HEADER], 2
        while k < size and values[literals[k]] < 0:
            k += 1
        literals[0], literals[1] = other, falsified
        if k < size:
            literals[1], literals[k] = literals[k], falsified
            if watch(sat, literals[1], other, place) < 0:
                return -1
            target -= 2
        elif values[other] == 0:
            assign(sat, other, CLAUSE, place)
        else:
            literals[USED - HEADER] = <int>sat.reductions
            for k in range(size):
                add(&sat.conflict, literals[k])
            break
    if source != end:
        memmove(target, source, (end - source) * sizeof(int))
    watchers.size -= source - target
    return sat.conflict.size == 0


cdef inline void backtrack(Sat* sat, int level) noexcept nogil:
    # Undo the decisions past a level.
    cdef int literal
    if level >= sat.decisions.size:
        return
    while sat.assigned > sat.decisions.data[level]:
        sat.assigned -= 1
        literal = sat.trail[sat.assigned]
        sat.values[literal] = sat.values[literal ^ 1] = 0
        variable(sat, literal).phase = literal & 1
        insert(&sat.order, literal >> 1)
    sat.decisions.size = level
    sat.head = sat.theory_head = sat.assigned
