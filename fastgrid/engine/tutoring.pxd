# Explanations, hints and grades, for any kind: its tutor does what has a name, and its solver the rest.

from libc.stdint cimport int8_t
from libc.string cimport memset

from fastgrid.engine.kind cimport CONTRADICTED, EXPERT, SOLVED, STUCK, Effort, Level, score_of
from fastgrid.engine.mistakes cimport find_mistake
from fastgrid.engine.names cimport (
    CONTRADICTION, MEMORY_RAN_OUT, NO_SOLUTION, REASON, SEARCH, STOPPED, TIME_RAN_OUT, WAS_CANCELLED,
    WORK_RAN_OUT,
)
from fastgrid.engine.positions cimport (
    Position, close_position, count_undecided, open_position, report_no_solution, report_search, take_steps,
)
from fastgrid.engine.report cimport (
    CELL, PARAMETER, PHRASE, STEP, Item, Report, after, end, find_item, free_report, mark_of, put, say,
)
from fastgrid.engine.solving cimport NONE, UNIQUE, UNKNOWN, Call, Status, add_marks, conclude, search
from fastgrid.native.job cimport CANCELLED, OUT_OF_MEMORY, OUT_OF_WORK, TIMED_OUT, Job, fail, poll_now, spend


cdef struct Grade:
    # As `core.steps.Grade`. It is a lower bound if its status is UNKNOWN.
    int score  # in hundredths
    Level level
    int technique  # its name, or -1
    bint guessing
    Status status


cdef inline int explain(Call* call, Report* report) noexcept nogil:
    # Report the steps from a blank grid to the solution, or to a remark that ends them.
    cdef Position position
    cdef int fixed = -1 if open_position(&position, call, report) < 0 else 1, first = report.size
    if fixed > 0 and poll_now(&call.job) < 0:
        fixed = -1
    while fixed > 0:
        first = report.size
        fixed = report_next(&position, True)
        if fixed > 0:
            fixed = -1 if take_steps(&position, first) < 0 else 1
    close_position(&position)
    return report_stopped(&call.job, report, first) if fixed < 0 else 0


cdef inline int hint(Call* call, const int8_t* state, Report* report) noexcept nogil:
    # Report a mistake in a state, which may be NULL, or else the easiest step, or nothing if it is finished.
    cdef Position position
    cdef int outcome = open_position(&position, call, report)
    report.size = 0
    if outcome == 0 and state != NULL:
        outcome = find_mistake(&position, state)
    if outcome == 0:
        outcome = poll_now(&call.job)
    if outcome == 0:
        add_marks(position.grid, state, call.cells)
        outcome = report_next(&position, False)
        if outcome > 0 and state != NULL:
            complete_grid(&position, state)
    close_position(&position)
    return report_stopped(&call.job, report, 0) if outcome < 0 or report.lost else 0


cdef inline void complete_grid(Position* position, const int8_t* state) noexcept nogil:
    # Cells that went without saying join the last hint, so that hints alone fill the grid.
    cdef Report* report = position.report
    cdef int cell
    cdef int8_t* before = position.trial
    memset(before, -1, position.call.cells)
    add_marks(before, position.grid, position.call.cells)
    if take_steps(position, 0) > 0 and not count_undecided(position):
        report.size -= 1
        for cell in range(position.call.cells):
            if state[cell] < 0 <= before[cell]:
                put(report, CELL, mark_of(cell, before[cell]))
        end(report)


cdef inline int report_next(Position* position, bint every) noexcept nogil:
    # Report the next step or, if `every` one is wanted, perhaps several. Return whether more may follow.
    cdef Call* call = position.call
    cdef Report* report = position.report
    cdef int first = report.size, last = first
    if position.clash:
        return report_no_solution(position)
    if position.tutor == NULL:
        position.tutor = call.puzzle.kind.open_tutor(&call.job, &call.puzzle)
    if position.tutor == NULL or spend(&call.job, call.cells) < 0:
        return fail(&call.job, OUT_OF_MEMORY)
    if call.puzzle.kind.next_steps(position.tutor, position.grid, every, report) < 0:
        return fail(&call.job, OUT_OF_MEMORY)
    if report.size == first and count_undecided(position) and report_search(position) < 0:
        return -1
    if report.lost:
        return fail(&call.job, OUT_OF_MEMORY)
    if report.size == first:
        return 0
    while first < report.size:
        last, first = first, after(report.items, first)
    if report.items[last].number == CONTRADICTION:
        reword_as_no_solution(report, last)
        return fail(&call.job, OUT_OF_MEMORY) if report.lost else 0
    return find_item(report.items, last, CELL) >= 0


cdef inline void reword_as_no_solution(Report* report, int step) noexcept nogil:
    # The report ends in a contradiction. Keep what it rests on, and put its sentence inside another.
    cdef int phrase = find_item(report.items, step, PHRASE), past = after(report.items, phrase), at
    end(report)
    end(report)
    if report.lost:
        return
    for at in range(report.size - 3, phrase - 1, -1):
        report.items[at + 1 + (at >= past)] = report.items[at]
    report.items[past + 1] = report.items[report.size - 1]
    report.items[step], report.items[phrase] = Item(STEP, NO_SOLUTION), Item(PHRASE, NO_SOLUTION)


cdef inline int reason_for(const Job* job) noexcept nogil:
    # Return the template that says why a job was stopped, or -1 if it went wrong in another way.
    if job.failure == TIMED_OUT:
        return TIME_RAN_OUT
    if job.failure == CANCELLED:
        return WAS_CANCELLED
    if job.failure == OUT_OF_WORK:
        return WORK_RAN_OUT
    return MEMORY_RAN_OUT if job.failure == OUT_OF_MEMORY else -1


cdef inline int report_stopped(Job* job, Report* report, int first) noexcept nogil:
    # Put a `stopped` step in place of what was being written.
    fail(job, OUT_OF_MEMORY)
    cdef int reason = reason_for(job)
    if reason < 0 or report.lost:
        return -1
    report.size = first
    put(report, STEP, STOPPED)
    put(report, PARAMETER, REASON)
    say(report, reason)
    put(report, PHRASE, STOPPED)
    say(report, reason)
    end(report)
    end(report)
    return -1 if report.lost else 0


cdef inline int grade(Call* call, Grade* out) noexcept nogil:
    # A job that is stopped gives a lower bound, and no failure.
    cdef Position position
    cdef Report opening = Report(NULL, 0, 0, False)
    cdef Effort effort = Effort(CONTRADICTED, <Level>0, -1, 0)
    cdef int outcome = open_position(&position, call, &opening)
    if outcome == 0 and not position.clash:
        outcome = min(call.puzzle.kind.grade(&call.job, &call.puzzle, position.grid, &effort), 0)
    close_position(&position)
    free_report(&opening)
    out[0] = Grade(score_of(effort.total), effort.level, effort.technique, False, UNKNOWN)
    if outcome == 0 and effort.outcome == STUCK:
        out.level, out.technique, out.guessing = EXPERT, SEARCH, True
        outcome = search(call, call.puzzle.givens, 2)
        out.status = conclude(call, 2)
    elif outcome == 0:
        out.status = UNIQUE if effort.outcome == SOLVED else NONE
    if outcome < 0:
        fail(&call.job, OUT_OF_MEMORY)
    return -1 if outcome < 0 and reason_for(&call.job) < 0 else 0
