"""Conflict-driven clause learning, after MiniSat, with the glue measure of Glucose."""

from libc.stdlib cimport free
from libc.string cimport memcpy, memmove, memset

from fastgrid.native.base cimport allocate, poll, push, reserve
from fastgrid.native.vsids cimport bump, decay, insert, remove_max, sift_up

cdef enum:
    SIZE = 0
    GLUE = 1
    USED = 2
    HEADER = 3

cdef enum:
    # Marks of conflict analysis.
    IN_CLAUSE = 1
    REDUNDANT = 2
    NEEDED = 3

cdef enum:
    RESTART_UNIT = 300
    FIRST_REDUCTION = 2000
    MAX_WASTE = 1 << 22


cdef int start(Sat* sat, int variable_count, Meter* meter) except -1 nogil:
    cdef int v
    sat.variable_count, sat.meter = variable_count, meter
    sat.variables = <Variable*>allocate(variable_count, sizeof(Variable))
    sat.values = <int8_t*>allocate(2 * variable_count, 1)
    sat.watches = <Ints*>allocate(2 * variable_count, sizeof(Ints))
    sat.trail = <int*>allocate(variable_count, sizeof(int))
    sat.level_seen = <int*>allocate(variable_count, sizeof(int))
    sat.order.activity = <double*>allocate(variable_count, sizeof(double))
    sat.order.heap = <int*>allocate(variable_count, sizeof(int))
    sat.order.place = <int*>allocate(variable_count, sizeof(int))
    sat.order.step, sat.order.size, sat.next_reduction = 1, variable_count, FIRST_REDUCTION
    for v in range(variable_count):
        sat.order.heap[v] = sat.order.place[v] = v
        sat.variables[v].phase = 1
    assign(sat, TRUE, DECISION, 0)
    return 0


cdef void release_sat(Sat* sat) noexcept nogil:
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


cdef inline int watch(Sat* sat, int literal, int blocker, int clause) except -1 nogil:
    cdef Ints* watchers = &sat.watches[within(literal, 2 * sat.variable_count)]
    reserve(watchers, 2)
    watchers.data[watchers.size], watchers.data[watchers.size + 1] = blocker, clause
    watchers.size += 2
    return 0


cdef int attach(Sat* sat, const int* literals, int size, int glue) except -2 nogil:
    # Store a clause of two or more literals and watch the first two. Return its place, -1 for a binary.
    cdef int place = -1
    cdef int* clause
    if size > 2:
        reserve(&sat.arena, HEADER + size)
        place = sat.arena.size
        sat.arena.size += HEADER + size
        clause = clause_at(sat, place)
        clause[SIZE], clause[GLUE], clause[USED] = size, glue, <int>sat.reductions
        memcpy(clause + HEADER, literals, size * sizeof(int))
        if place == sat.kept_end and glue == 0:
            sat.kept_end = sat.arena.size
        else:
            push(&sat.learnts, place)
    watch(sat, literals[0], literals[1], place)
    watch(sat, literals[1], literals[0], place)
    return place


cdef int add_clause(Sat* sat, int* literals, int size) except -1 nogil:
    cdef int i, kept = 0
    sat.meter.work += 4 + size
    poll(sat.meter)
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
    return 0


cdef void prefer(Sat* sat, int literal, double weight) noexcept nogil:
    variable(sat, literal).phase = literal & 1
    sat.order.activity[literal >> 1] = weight / 1000  # far less than one conflict adds
    sift_up(&sat.order, literal >> 1, sat.order.place[literal >> 1])


cdef int propagate_literal(Sat* sat, int falsified) except -1 nogil:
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
            push(&sat.conflict, blocker)
            push(&sat.conflict, falsified)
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
            watch(sat, literals[1], other, place)
            target -= 2
        elif values[other] == 0:
            assign(sat, other, CLAUSE, place)
        else:
            literals[USED - HEADER] = <int>sat.reductions
            for k in range(size):
                push(&sat.conflict, literals[k])
            break
    if source != end:
        memmove(target, source, (end - source) * sizeof(int))
    watchers.size -= source - target
    return sat.conflict.size == 0


cdef int propagate(Sat* sat) except -1 nogil:
    # Run the clauses and the theory in turn until both settle. Return 0 on a conflict.
    sat.conflict.size = 0
    while True:
        while sat.head < sat.assigned:
            sat.head += 1
            if not propagate_literal(sat, sat.trail[sat.head - 1] ^ 1):
                return 0
        poll(sat.meter)
        if not sat.propagate(sat):
            return 0
        if sat.head == sat.assigned:
            return 1


cdef void backtrack(Sat* sat, int level) noexcept nogil:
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


cdef int* reason_of(Sat* sat, int literal, int* size) except NULL nogil:
    # The false literals that implied a true one. They stay in place until the arena next grows.
    cdef Variable* v = variable(sat, literal)
    cdef int place = sat.arena.size
    cdef int* clause
    if v.cause == BINARY:
        size[0] = 1
        return &v.reason
    if v.cause == THEORY:
        reserve(&sat.arena, HEADER + 1)
        sat.arena.size += HEADER
        push(&sat.arena, literal)
        sat.explain(sat, literal, v.reason, &sat.arena)
        clause_at(sat, place)[SIZE] = sat.arena.size - place - HEADER
        sat.waste += sat.arena.size - place
        v.cause, v.reason = CLAUSE, place
        poll(sat.meter)
    clause = clause_at(sat, v.reason)
    size[0] = clause[SIZE] - 1
    return clause + HEADER + 1


cdef int is_redundant(Sat* sat, int literal, int depth) except -1 nogil:
    # Whether a false literal follows from others of the learnt clause. The theory is asked to explain only
    # the clause's own literals, so the arena does not move under `reason`.
    cdef Variable* v = variable(sat, literal)
    cdef int k, size
    cdef int* reason
    cdef bint redundant = True
    if v.level == 0 or (depth and v.seen):
        return v.level == 0 or v.seen != NEEDED
    if v.cause == DECISION or depth > (0 if v.cause == THEORY else 30) or not sat.level_seen[v.level]:
        return False
    reason = reason_of(sat, literal ^ 1, &size)
    for k in range(size):
        if not is_redundant(sat, reason[k], depth + 1):
            redundant = False
            break
    if depth:
        v.seen = REDUNDANT if redundant else NEEDED
        push(&sat.marked, literal)
    return redundant


cdef int analyze(Sat* sat) except -1 nogil:
    # Resolve the conflict back to its first unique implication point, which goes first in `learnt`.
    cdef int* literals = sat.conflict.data
    cdef int size = sat.conflict.size, position = sat.assigned, pending = 0
    cdef int k
    cdef Variable* v
    sat.learnt.size = sat.marked.size = 0
    push(&sat.learnt, 0)
    while True:
        sat.meter.work += size
        for k in range(size):
            v = variable(sat, literals[k])
            assert value(sat, literals[k]) < 0 and v.position < position
            if v.seen or v.level == 0:
                continue
            v.seen = IN_CLAUSE
            bump(&sat.order, literals[k] >> 1)
            if v.level == sat.decisions.size:
                pending += 1
            else:
                push(&sat.learnt, literals[k])
                push(&sat.marked, literals[k])
                sat.level_seen[v.level] = True
        position -= 1
        while not variable(sat, sat.trail[position]).seen:
            position -= 1
        v = variable(sat, sat.trail[position])
        v.seen = 0
        pending -= 1
        if pending == 0:
            sat.learnt.data[0] = sat.trail[position] ^ 1
            return 0
        literals = reason_of(sat, sat.trail[position], &size)
        if v.cause == CLAUSE:
            clause_at(sat, v.reason)[USED] = <int>sat.reductions


cdef int minimize(Sat* sat) except -1 nogil:
    # Drop the learnt clause's redundant literals, and return its glue: how many levels it spans.
    cdef int* literals = sat.learnt.data
    cdef int k, size = 1, glue = 1
    cdef Variable* v
    for k in range(1, sat.learnt.size):
        if not is_redundant(sat, literals[k], 0):
            literals[size] = literals[k]
            size += 1
    sat.learnt.size = size
    for k in range(sat.marked.size):
        v = variable(sat, sat.marked.data[k])
        glue += sat.level_seen[v.level]
        v.seen = sat.level_seen[v.level] = False
    return glue


cdef int learn(Sat* sat, int glue) except -1 nogil:
    # Go back to where `learnt` implies its first literal, and keep it.
    cdef int* literals = sat.learnt.data
    cdef int k, place
    if sat.learnt.size == 1:
        backtrack(sat, 0)
        assign(sat, literals[0], DECISION, 0)
        return 0
    for k in range(2, sat.learnt.size):
        if variable(sat, literals[k]).level > variable(sat, literals[1]).level:
            literals[1], literals[k] = literals[k], literals[1]
    backtrack(sat, variable(sat, literals[1]).level)
    place = attach(sat, literals, sat.learnt.size, glue)
    assign(sat, literals[0], BINARY if place < 0 else CLAUSE, literals[1] if place < 0 else place)
    return 0


cdef inline int deletion_score(const Sat* sat, const int* clause) noexcept nogil:
    # Clauses with a high glue, or long unused, are deleted first. Those that score 0 are always kept.
    if clause[GLUE] <= 2:
        return 0
    return min(clause[GLUE] + 4 * (<int>sat.reductions - clause[USED]), 255)


cdef int reduce(Sat* sat) except -1 nogil:
    # Drop the worse half of the learnt clauses, and every explanation. There must be no decision.
    cdef int counts[256]
    cdef int i, k, kept = 0, worst = 0, end = sat.kept_end
    cdef int* clause
    cdef Ints* watchers
    memset(counts, 0, sizeof(counts))
    for i in range(sat.learnts.size):
        counts[deletion_score(sat, clause_at(sat, sat.learnts.data[i]))] += 1
    while worst < 255 and kept + counts[worst + 1] <= (sat.learnts.size - counts[0]) // 2:
        worst += 1
        kept += counts[worst]
    for i in range(2 * sat.variable_count):
        watchers, kept = &sat.watches[i], 0
        for k in range(0, watchers.size, 2):
            if watchers.data[k + 1] < sat.kept_end:
                watchers.data[kept], watchers.data[kept + 1] = watchers.data[k], watchers.data[k + 1]
                kept += 2
        watchers.size = kept
    kept = 0
    for i in range(sat.learnts.size):
        clause = clause_at(sat, sat.learnts.data[i])
        if deletion_score(sat, clause) > worst:
            continue
        clause = <int*>memmove(clause_at(sat, end), clause, (HEADER + clause[SIZE]) * sizeof(int))
        watch(sat, clause[HEADER], clause[HEADER + 1], end)
        watch(sat, clause[HEADER + 1], clause[HEADER], end)
        sat.learnts.data[kept] = end
        kept += 1
        end += HEADER + clause[SIZE]
    sat.meter.work += sat.variable_count + sat.learnts.size
    sat.learnts.size, sat.arena.size, sat.waste = kept, end, 0
    sat.reductions += 1
    sat.next_reduction = sat.conflicts + FIRST_REDUCTION + 100 * sat.reductions
    return 0


cdef int resolve_conflict(Sat* sat) except -1 nogil:
    cdef int k, level = 0
    sat.conflicts += 1
    for k in range(sat.conflict.size):
        level = max(level, variable(sat, sat.conflict.data[k]).level)
    if level == 0:
        sat.refuted = True
        return 0
    backtrack(sat, level)  # the theory may find a conflict that earlier levels already had
    analyze(sat)
    learn(sat, minimize(sat))
    decay(&sat.order, sat.variable_count)
    return 0


cdef int find_model(Sat* sat) except -1 nogil:
    # Restarts follow the Luby sequence, by Knuth's reluctant doubling.
    cdef int v
    if sat.luby_span == 0:
        sat.luby_count, sat.luby_span, sat.next_restart = 1, 1, sat.conflicts + RESTART_UNIT
    while not sat.refuted:
        if not propagate(sat):
            resolve_conflict(sat)
        elif sat.assigned == sat.variable_count:
            sat.luby_span = 0
            return 1
        elif 0 < sat.pause_at <= sat.meter.work:
            return PAUSED
        elif sat.conflicts >= sat.next_reduction or sat.waste > MAX_WASTE:
            backtrack(sat, 0)
            reduce(sat)
        elif sat.conflicts >= sat.next_restart:
            backtrack(sat, 0)
            if sat.luby_count & -sat.luby_count == sat.luby_span:
                sat.luby_count, sat.luby_span = sat.luby_count + 1, 1
            else:
                sat.luby_span *= 2
            sat.next_restart = sat.conflicts + RESTART_UNIT * sat.luby_span
        else:
            v = remove_max(&sat.order)
            while value(sat, 2 * v):
                v = remove_max(&sat.order)
            push(&sat.decisions, sat.assigned)
            assign(sat, 2 * v + sat.variables[v].phase, DECISION, 0)
    return 0


cdef int block_model(Sat* sat) except -1 nogil:
    cdef int level
    if sat.decisions.size == 0:
        sat.refuted = True
        return 0
    sat.learnt.size = 0
    for level in range(sat.decisions.size - 1, -1, -1):
        push(&sat.learnt, sat.trail[sat.decisions.data[level]] ^ 1)
    return learn(sat, 0)
