# The step that the tutor would take next, without its reasons, and every cell that its level decides.

from libc.stdint cimport int8_t

from fastgrid.engine.names cimport WHAT_IF
from fastgrid.engine.report cimport CELL, STEP, Report, end, mark_of, put
from fastgrid.native.base cimport close_meter
from fastgrid.nurikabe.board cimport LAND, SEA, UNDECIDED, unframed
from fastgrid.nurikabe.explain.citing cimport Citer, Finding, finding_of
from fastgrid.nurikabe.explain.grading cimport SHORT_WAVES, Grader, find_what_ifs, refutation_depth
from fastgrid.nurikabe.explain.techniques cimport look
from fastgrid.nurikabe.explain.tutor cimport Tutor, easiest_deduction, keep_joined, list_cells
from fastgrid.nurikabe.explain.view cimport (
    EVERY_RULE, LAST_CELL, NO_TECHNIQUE, SOLVER_RULES, View, set_cells,
)
from fastgrid.nurikabe.names cimport FIRST_TECHNIQUE
from fastgrid.nurikabe.solve.probe cimport refutes


cdef inline int survey(void* tutor, const int8_t* grid, int8_t* found, Report* out) noexcept nogil:
    # On a contradiction it reports nothing, which leaves the position to the solver.
    cdef Tutor* t = <Tutor*>tutor
    cdef View* v = t.citer.view
    cdef int easiest = NO_TECHNIQUE
    set_cells(v, grid)
    look(v, SOLVER_RULES)
    if v.fault != NO_TECHNIQUE or not v.undecided:
        return close_meter(&t.meter)
    if v.deductions.size:
        easiest = report_easiest(&t.citer, out)
        mark_deductions(v, <int>LAST_CELL if easiest < LAST_CELL else <int>NO_TECHNIQUE, found)
    if easiest >= LAST_CELL:
        look(v, EVERY_RULE & ~SOLVER_RULES)
        mark_deductions(v, NO_TECHNIQUE, found)
    if easiest == NO_TECHNIQUE and v.deductions.size:
        report_easiest(&t.citer, out)
    elif easiest == NO_TECHNIQUE:
        survey_what_ifs(&t.grader, found, out)
    return close_meter(&t.meter)


cdef inline int report_easiest(Citer* c, Report* out) noexcept nogil:
    # Return its technique.
    cdef Finding finding = finding_of(c.view, easiest_deduction(c.view))
    cdef int i
    list_cells(c, &finding)
    if not finding.anchor:
        keep_joined(c, &finding)
    put(out, STEP, FIRST_TECHNIQUE + finding.technique)
    for i in range(c.cells.size):
        put(out, CELL, mark_of(unframed(c.cells.data[i], c.view.width), finding.sea))
    end(out)
    return finding.technique


cdef inline void mark_deductions(const View* v, int past, int8_t* found) noexcept nogil:
    # Those of the techniques before `past`.
    cdef int i, literal
    for i in range(v.deductions.size):
        literal = v.deductions.data[i]
        if v.technique[literal] < past:
            found[unframed(literal >> 1, v.width)] = literal & 1


cdef inline void survey_what_ifs(Grader* g, int8_t* found, Report* out) noexcept nogil:
    cdef View* v = &g.view
    cdef int literal, p, cells
    g.loaded = False  # as in `next_steps`
    find_what_ifs(g, v.size)
    if not g.refuted.size:
        return
    put(out, STEP, WHAT_IF)
    put(out, CELL, mark_of(unframed(g.simplest >> 1, v.width), ~g.simplest & 1))
    end(out)
    for literal in range(2 * v.size):
        p = literal >> 1
        if v.state[p] == UNDECIDED and refutes(&g.prober, &g.board, p, SEA if literal & 1 else LAND):
            if refutation_depth(g, literal, SHORT_WAVES if g.waves <= SHORT_WAVES else v.size, &cells):
                found[unframed(p, v.width)] = ~literal & 1
