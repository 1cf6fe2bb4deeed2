# The tutor: it chooses the easiest step, and follows a what-if to its contradiction.

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from fastgrid.engine.chains cimport end_what_if, put_supposition
from fastgrid.engine.kind cimport EASY, EXPERT, UNFINISHED, Effort, Outcome, Puzzle
from fastgrid.engine.names cimport WHAT_IF
from fastgrid.engine.report cimport (
    CELL, CELL_CLUE, STEP, Report, copy_items, end, free_report, mark_of, put, say,
)
from fastgrid.native.base cimport (
    Ints, Meter, add, add_if, allocate, close_meter, give_up, open_meter, poll, pop,
)
from fastgrid.native.job cimport DEFECT, Job
from fastgrid.nurikabe.board cimport UNDECIDED, unframed
from fastgrid.nurikabe.explain.citing cimport Citer, Finding, finding_of, finds
from fastgrid.nurikabe.explain.grading cimport (
    Grader, advance, begin, find_what_ifs, init_grader, release_grader, total_effort,
)
from fastgrid.nurikabe.explain.techniques cimport look
from fastgrid.nurikabe.explain.view cimport (
    EVERY_RULE, LEAVE_THE_SEA_JOINED, NO_TECHNIQUE, SOLVER_RULES, Technique, View, cell_at, decide, set_cells,
    start_flood,
)
from fastgrid.nurikabe.explain.wording cimport report_finding
from fastgrid.nurikabe.names cimport FIRST_TECHNIQUE, NUMBERS


cdef struct Link:
    # A finding that follows from a supposition.
    Finding finding
    int wave  # the first link of its wave
    int first, past  # its cells lie between these places in `View.decided`


cdef struct Tutor:
    Puzzle puzzle
    Grader grader
    Citer citer
    Meter meter
    Link* links
    Report chain  # the steps of a what-if, the last first
    Ints starts  # where each of those starts


cdef inline void close_tutor(void* tutor) noexcept nogil:
    cdef Tutor* t = <Tutor*>tutor
    release_grader(&t.grader)
    free_report(&t.chain)
    free(t.links)
    free(t)


cdef inline void* open_tutor(Job* job, const Puzzle* puzzle) noexcept nogil:
    cdef Tutor* t = <Tutor*>calloc(1, sizeof(Tutor))
    if t == NULL:
        return NULL
    cdef Citer* c = &t.citer
    t.puzzle, c.view = puzzle[0], &t.grader.view
    open_meter(&t.meter, job)
    if init_grader(&t.grader, puzzle.width, puzzle.height, &t.meter) == 0:
        t.links = <Link*>allocate(&t.meter, c.view.size, sizeof(Link) + 5 * sizeof(int) + 2)
    if t.links == NULL:
        close_tutor(t)
        return NULL
    cdef int size = c.view.size
    t.starts = Ints(<int*>(t.links + size), 0, size)
    c.cells, c.optional = Ints(t.starts.data + size, 0, size), Ints(t.starts.data + 2 * size, 0, size)
    c.tally, c.known = t.starts.data + 3 * size, <uint8_t*>(t.starts.data + 5 * size)
    c.unused = c.known + size
    begin(&t.grader, <const int32_t*>puzzle.clues, NULL)
    return t


cdef inline void report_opening(const Puzzle* puzzle, Report* out) noexcept nogil:
    cdef int cell, first = out.size
    for cell in range(puzzle.height * puzzle.width):
        if (<const int32_t*>puzzle.clues)[cell]:
            if out.size == first:
                put(out, STEP, NUMBERS)
            put(out, CELL, mark_of(cell, 0))
            put(out, CELL_CLUE, cell)
    if out.size > first:
        say(out, NUMBERS)
        end(out)


cdef inline int easiest_deduction(const View* v) noexcept nogil:
    # The first literal by the easiest technique, or -1.
    cdef int i, best = -1, easiest = NO_TECHNIQUE
    for i in range(v.deductions.size):
        if v.technique[v.deductions.data[i]] < easiest:
            best = v.deductions.data[i]
            easiest = v.technique[best]
    return best


cdef inline void list_cells(Citer* c, const Finding* finding) noexcept nogil:
    cdef int p
    c.cells.size = 0
    for p in range(c.view.size):
        if finds(c.view, finding, p):
            add(&c.cells, p)


cdef inline void keep_joined(Citer* c, const Finding* finding) noexcept nogil:
    # Of cells that have no anchor in common, keep only those that are joined to the first.
    cdef View* v = c.view
    cdef int mark = start_flood(v, c.cells.data[0]), p, q, k, count = c.cells.size
    while v.flood.size:
        p = pop(&v.flood)
        for k in range(4):
            q = p + v.sides[k]
            if cell_at(v, q).seen != mark and finds(v, finding, q):
                cell_at(v, q).seen = mark
                add(&v.flood, q)
    c.cells.size = 0
    for k in range(count):
        add_if(&c.cells, c.cells.data[k], cell_at(v, c.cells.data[k]).seen == mark)


cdef inline void report_contradiction(Citer* c, Report* out) noexcept nogil:
    c.cells.size = 0
    report_finding(out, c, Finding(<Technique>c.view.fault, c.view.fault_cell, 0, False))


cdef inline int follow(Tutor* t) noexcept nogil:
    # Make waves of deductions until one meets a contradiction. Return how many links that took. If two
    # findings of a wave disagree, the next wave meets it.
    cdef Citer* c = &t.citer
    cdef View* v = c.view
    cdef int count = 0, wave, first, literal, i, p
    cdef Finding finding
    look(v, SOLVER_RULES)
    while v.fault == NO_TECHNIQUE:
        wave, literal = count, easiest_deduction(v)
        if literal < 0:
            return give_up(&t.meter, DEFECT)  # unless it was stopped, the grader has seen a contradiction
        while literal >= 0:
            t.meter.work += v.size // 8
            if poll(&t.meter) < 0:
                return -1
            finding, first = finding_of(v, literal), v.decided.size
            list_cells(c, &finding)
            for i in range(c.cells.size):
                p = c.cells.data[i]
                c.unused[p], v.technique[2 * p + finding.sea] = True, NO_TECHNIQUE
                decide(v, 2 * p + finding.sea)
            t.links[count] = Link(finding, wave, first, v.decided.size)
            count += v.decided.size > first
            literal = easiest_deduction(v)
        look(v, SOLVER_RULES)
    return count


cdef inline void report_what_if(Tutor* t, int supposed, Report* out) noexcept nogil:
    # Follow a supposition to its contradiction. Then go back through the waves, keeping only what is needed.
    cdef Citer* c = &t.citer
    cdef View* v = c.view
    cdef int mark = mark_of(unframed(supposed >> 1, v.width), supposed & 1), step, wave, number, i, past
    cdef const Link* link
    decide(v, supposed)
    cdef int count = follow(t)
    if count < 0:
        return
    t.chain.size = t.starts.size = 0
    add(&t.starts, 0)
    report_contradiction(c, &t.chain)
    while count:
        wave = t.links[count - 1].wave
        for i in range(t.links[wave].first, t.links[count - 1].past):
            v.state[v.decided.data[i]] = UNDECIDED
        for number in range(wave, count):
            link, c.cells.size = &t.links[number], 0
            for i in range(link.first, link.past):
                add_if(&c.cells, v.decided.data[i], not c.unused[v.decided.data[i]])
            if c.cells.size and poll(&t.meter) == 0:
                add(&t.starts, t.chain.size)
                report_finding(&t.chain, c, link.finding)
        count = wave
    memset(c.unused, False, v.size)
    step, past = put(out, STEP, WHAT_IF), t.chain.size
    put_supposition(out, mark, v.width)
    while t.starts.size:
        i = pop(&t.starts)
        copy_items(out, &t.chain, i, past)
        past = i
    out.lost |= t.chain.lost
    if not out.lost:
        end_what_if(out, step, &t.puzzle, mark ^ 1)


cdef inline int next_steps(void* tutor, const int8_t* grid, bint every, Report* out) noexcept nogil:
    cdef Tutor* t = <Tutor*>tutor
    cdef Citer* c = &t.citer
    cdef View* v = c.view
    cdef Finding finding
    set_cells(v, grid)
    look(v, SOLVER_RULES)
    if v.fault == NO_TECHNIQUE and v.deductions.size == 0 and v.undecided:
        look(v, EVERY_RULE & ~SOLVER_RULES)
    if v.fault != NO_TECHNIQUE:
        report_contradiction(c, out)
    elif v.deductions.size:
        finding = finding_of(v, easiest_deduction(v))
        list_cells(c, &finding)
        if not finding.anchor:
            keep_joined(c, &finding)
        report_finding(out, c, finding)
    elif v.undecided:
        t.grader.loaded = False  # so that the choice of a what-if depends on the position alone
        find_what_ifs(&t.grader, v.size)
        if t.grader.refuted.size:
            report_what_if(t, t.grader.simplest, out)
    return close_meter(&t.meter)


cdef inline int grade_puzzle(Job* job, const Puzzle* puzzle, const int8_t* grid, Effort* out) noexcept nogil:
    cdef Grader g
    cdef Meter meter = Meter(0, 0, 0, job)
    memset(&g, 0, sizeof(g))
    out[0] = Effort(UNFINISHED, EASY, -1, 0)
    if init_grader(&g, puzzle.width, puzzle.height, &meter) == 0:
        begin(&g, <const int32_t*>puzzle.clues, grid)
        out[0] = effort_of(&g, advance(&g, EXPERT))
    release_grader(&g)
    return close_meter(&meter)


cdef inline Effort effort_of(const Grader* g, Outcome outcome) noexcept nogil:
    cdef int name = WHAT_IF if g.hardest > LEAVE_THE_SEA_JOINED else FIRST_TECHNIQUE + g.hardest
    return Effort(outcome, g.level, name if g.hardest >= 0 else -1, total_effort(g))
