# A clause-learning solver with one theory plugged in. The names are MiniSat's.
#
# A literal is 2 * variable, plus 1 if it is negated. Variable 0 is always true.
#
# It knows of no puzzle. To use it: call `start`, add clauses, set `theory`, `propagate` and `explain`, and
# call `find_model`. The theory implies a literal with `assign`: with cause THEORY and a tag of its own
# choice, which comes back to `explain` only if a conflict needs the reason; or with cause BINARY and the one
# false literal that forces it.

from libc.stdint cimport int8_t, int64_t, uint8_t

from fastgrid.native.base cimport Ints, Meter, within

cdef enum:
    TRUE = 0
    FALSE = 1

cdef enum:
    PAUSED = 2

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


cdef struct VariableHeap:
    # The unassigned variables, and perhaps others, in a heap by activity.
    double* activity
    int* heap
    int* place  # in the heap, or -1
    int size
    double step  # what a conflict adds to an activity; it grows, so that older conflicts count for less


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
    # Called when the clauses have settled. Imply literals, or fill `conflict` and return 0. With every
    # variable assigned, return 1 only if the theory holds.
    int (*propagate)(Sat* sat) except -1 nogil
    # Append the false literals that implied `literal`, all of which precede it on the trail.
    int (*explain)(Sat* sat, int literal, int tag, Ints* out) except -1 nogil


# A solver must be zeroed before `start`, and released after its last use.
cdef int start(Sat* sat, int variable_count, Meter* meter) except -1 nogil
cdef void release_sat(Sat* sat) noexcept nogil
# Add a clause of distinct variables while there is no decision. The literals may be reordered.
cdef int add_clause(Sat* sat, int* literals, int size) except -1 nogil
# Before the search, ask for a literal to be decided ahead of those with a lower weight, from 0 to 1.
cdef void prefer(Sat* sat, int literal, double weight) noexcept nogil
# Return 1 with every variable assigned, or 0 if there is no further model, or PAUSED: call it again to go on.
cdef int find_model(Sat* sat) except -1 nogil
# Undo the decisions past a level.
cdef void backtrack(Sat* sat, int level) noexcept nogil
# Rule out the model just found.
cdef int block_model(Sat* sat) except -1 nogil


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
