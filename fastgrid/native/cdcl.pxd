# Conflict-driven clause learning with one theory plugged in: MiniSat's design, and Glucose's glue.
#
# It knows of no puzzle. To use it: call `start`, add clauses, set `theory`, `propagate` and `explain`, and
# call `find_model`. The theory implies a literal with `assign`: with cause THEORY and a tag of its own
# choice, which comes back to `explain` only if a conflict needs the reason; or with cause BINARY and the one
# false literal that forces it.

from libc.string cimport memmove, memset

from fastgrid.native.base cimport Ints, add, failed, poll, reserve
from fastgrid.native.clauses cimport (
    BINARY, CLAUSE, DECISION, FIRST_REDUCTION, GLUE, HEADER, SIZE, THEORY, USED, Sat, Variable, assign,
    attach, backtrack, clause_at, longest_reason, propagate_literal, value, variable, watch,
)
from fastgrid.native.vsids cimport bump, decay, remove_max

cdef enum:
    PAUSED = 2

cdef enum:
    # Marks of conflict analysis.
    IN_CLAUSE = 1
    REDUNDANT = 2
    NEEDED = 3

cdef enum:
    RESTART_UNIT = 300
    MAX_WASTE = 1 << 22


cdef inline int propagate(Sat* sat) noexcept nogil:
    # Run the clauses and the theory in turn until both settle. Return 0 on a conflict.
    cdef int sound
    sat.conflict.size = 0
    while True:
        while sat.head < sat.assigned:
            sat.head += 1
            sound = propagate_literal(sat, sat.trail[sat.head - 1] ^ 1)
            if sound <= 0:
                return sound
        sound = -1 if poll(sat.meter) < 0 else sat.propagate(sat)
        if sound <= 0 or sat.head == sat.assigned:
            return sound


cdef inline int* reason_of(Sat* sat, int literal, int* size) noexcept nogil:
    # The false literals that implied a true one. They stay in place until the arena next grows.
    cdef Variable* v = variable(sat, literal)
    cdef int place = sat.arena.size
    cdef int* clause
    if v.cause == BINARY:
        size[0] = 1
        return &v.reason
    if v.cause == THEORY:
        if poll(sat.meter) < 0 or reserve(sat.meter, &sat.arena, HEADER + 1 + longest_reason(sat)) < 0:
            return NULL
        sat.arena.size += HEADER
        add(&sat.arena, literal)
        sat.explain(sat, literal, v.reason, &sat.arena)
        clause_at(sat, place)[SIZE] = sat.arena.size - place - HEADER
        sat.waste += sat.arena.size - place
        v.cause, v.reason = CLAUSE, place
    clause = clause_at(sat, v.reason)
    size[0] = clause[SIZE] - 1
    return clause + HEADER + 1


cdef inline bint is_redundant(Sat* sat, int literal, int depth) noexcept nogil:
    # Whether a false literal follows from others of the learnt clause. The theory is asked to explain only
    # the clause's own literals, so the arena does not move under `reason`.
    cdef Variable* v = variable(sat, literal)
    cdef int k, size = 0
    cdef int* reason
    cdef bint redundant = True
    if v.level == 0 or (depth and v.seen):
        return v.level == 0 or v.seen != NEEDED
    if v.cause == DECISION or depth > (0 if v.cause == THEORY else 30) or not sat.level_seen[v.level]:
        return False
    reason = reason_of(sat, literal ^ 1, &size)
    if reason == NULL:
        return False
    for k in range(size):
        if not is_redundant(sat, reason[k], depth + 1):
            redundant = False
            break
    if depth:
        v.seen = REDUNDANT if redundant else NEEDED
        add(&sat.marked, literal)
    return redundant


cdef inline int analyze(Sat* sat) noexcept nogil:
    # Resolve the conflict back to its first unique implication point, which goes first in `learnt`.
    cdef int* literals = sat.conflict.data
    cdef int size = sat.conflict.size, position = sat.assigned, pending = 0
    cdef int k
    cdef Variable* v
    sat.learnt.size = sat.marked.size = 0
    add(&sat.learnt, 0)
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
                add(&sat.learnt, literals[k])
                add(&sat.marked, literals[k])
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
        if literals == NULL:
            return -1
        if v.cause == CLAUSE:
            clause_at(sat, v.reason)[USED] = <int>sat.reductions


cdef inline int minimize(Sat* sat) noexcept nogil:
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


cdef inline int learn(Sat* sat, int glue) noexcept nogil:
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
    if failed(sat.meter):
        return -1
    assign(sat, literals[0], BINARY if place < 0 else CLAUSE, literals[1] if place < 0 else place)
    return 0


cdef inline int deletion_score(const Sat* sat, const int* clause) noexcept nogil:
    # Clauses with a high glue, or long unused, are deleted first. Those that score 0 are always kept.
    if clause[GLUE] <= 2:
        return 0
    return min(clause[GLUE] + 4 * (<int>sat.reductions - clause[USED]), 255)


cdef inline void reduce(Sat* sat) noexcept nogil:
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
        watch(sat, clause[HEADER], clause[HEADER + 1], end)  # the lists had room for it before
        watch(sat, clause[HEADER + 1], clause[HEADER], end)
        sat.learnts.data[kept] = end
        kept += 1
        end += HEADER + clause[SIZE]
    sat.meter.work += sat.variable_count + sat.learnts.size
    sat.learnts.size, sat.arena.size, sat.waste = kept, end, 0
    sat.reductions += 1
    sat.next_reduction = sat.conflicts + FIRST_REDUCTION + 100 * sat.reductions


cdef inline int resolve_conflict(Sat* sat) noexcept nogil:
    cdef int k, level = 0
    sat.conflicts += 1
    for k in range(sat.conflict.size):
        level = max(level, variable(sat, sat.conflict.data[k]).level)
    if level == 0:
        sat.refuted = True
        return 0
    backtrack(sat, level)  # the theory may find a conflict that earlier levels already had
    if analyze(sat) < 0 or learn(sat, minimize(sat)) < 0:
        return -1
    decay(&sat.order, sat.variable_count)
    return 0


cdef inline int find_model(Sat* sat) noexcept nogil:
    # Return 1 with every variable assigned, or 0 if there is no further model, or PAUSED: call it again to go
    # on. After a failure, the literals of level 0 still hold. The search can go on only if it was stopped and
    # has no `explain`.
    #
    # Restarts follow the Luby sequence, by Knuth's reluctant doubling.
    cdef int v, sound
    if sat.luby_span == 0:
        sat.luby_count, sat.luby_span, sat.next_restart = 1, 1, sat.conflicts + RESTART_UNIT
    while not sat.refuted:
        sound = propagate(sat)
        if sound <= 0:
            if sound < 0 or resolve_conflict(sat) < 0:
                return -1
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
            add(&sat.decisions, sat.assigned)
            assign(sat, 2 * v + sat.variables[v].phase, DECISION, 0)
    return 0


cdef inline int block_model(Sat* sat) noexcept nogil:
    # Rule out the model just found.
    cdef int level
    if sat.decisions.size == 0:
        sat.refuted = True
        return 0
    sat.learnt.size = 0
    for level in range(sat.decisions.size - 1, -1, -1):
        add(&sat.learnt, sat.trail[sat.decisions.data[level]] ^ 1)
    return learn(sat, 0)
