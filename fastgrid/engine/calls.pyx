"""The engine's calls, for Python. Arguments arrive validated, and grids as C-ordered int8 arrays."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport INT64_MAX, int8_t, int64_t, uint8_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

cimport fastgrid.engine.forcing as forcing
cimport fastgrid.engine.solving as solving
cimport fastgrid.engine.tutoring as tutoring
from fastgrid.engine.examples cimport Examples, free_examples, list_examples
from fastgrid.engine.kind cimport Generator as CompiledGenerator
from fastgrid.engine.kind cimport Kind, Option, Puzzle, Verdict, add_solution
from fastgrid.engine.names cimport IMPOSSIBLE
from fastgrid.engine.reading cimport Reader, names_of, reader_for
from fastgrid.engine.report cimport Report, free_report
from fastgrid.engine.solving cimport NONE, UNKNOWN, Call, Status
from fastgrid.native.buffers cimport readable, writable
from fastgrid.native.host cimport failure_for, open_job, raise_failure, reason_of
from fastgrid.native.job cimport HOST_FAILED, Job, fail

import numpy as np

from fastgrid.core import result as results
from fastgrid.core.errors import ImpossibleError, InputError
from fastgrid.core.kinds import engine_named
from fastgrid.core.result import Result
from fastgrid.core.steps import Grade, Level
from fastgrid.engine.catalogue import catalogue_of

cdef object empty = np.empty
cdef object INT8 = np.dtype(np.int8)
cdef tuple STATUSES = tuple(results.Status), LEVELS = tuple(Level)


cdef inline const Kind* kind_of(engine) except NULL:
    return <const Kind*><uintptr_t>engine.KIND


cdef const void* address_of(clues) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(clues, &view, PyBUF_C_CONTIGUOUS)
    cdef const void* data = view.buf
    PyBuffer_Release(&view)
    return data


@cython.final
@cython.internal
cdef class Session:
    """One call on one puzzle, and the memory that it holds."""

    cdef Call call
    cdef Report report
    cdef object puzzle, engine, deadline, jobs
    cdef object finished  # the portfolio's latest result

    def __cinit__(self, puzzle, deadline):
        cdef Puzzle* compiled = &self.call.puzzle
        self.puzzle, self.engine, self.deadline, self.jobs = puzzle, engine_named(puzzle.kind), deadline, 1
        open_job(&self.call.job, deadline)
        compiled.kind = kind_of(self.engine)
        compiled.height, compiled.width = puzzle._shape
        compiled.values, compiled.in_colour = len(puzzle._chars), puzzle._palette is not None
        compiled.clues = address_of(puzzle._packed if hasattr(puzzle, "_packed") else puzzle._numbers)
        self.call.cells = compiled.height * compiled.width
        compiled.givens = self.cells_of(puzzle._givens)
        self.call.owner = <void*>self
        self.call.finish = finish_in_python

    def __dealloc__(self):
        solving.close_call(&self.call)
        free_report(&self.report)

    cdef int8_t* cells_of(self, grid) except? NULL:
        return NULL if grid is None else <int8_t*>readable(grid, self.call.cells, 1)

    cdef object grid_of(self, const int8_t* cells):
        """Return a new grid: a copy of these cells or, if they are NULL, all undecided."""
        grid = empty(self.puzzle._shape, INT8)
        if cells == NULL:
            memset(self.cells_of(grid), -1, self.call.cells)
        else:
            memcpy(self.cells_of(grid), cells, self.call.cells)
        return grid

    cdef list solutions(self):
        cdef int64_t at
        return [self.grid_of(solving.solution_at(&self.call, at)) for at in range(self.call.verdict.count)]

    cdef Reader reader(self, language):
        puzzle = self.puzzle
        return reader_for(puzzle.kind, &self.call.puzzle, puzzle._palette, puzzle._chars, language)

    cdef int passed(self, int outcome) except -1:
        """Return the outcome of the engine, or raise its failure."""
        return raise_failure(&self.call.job) if outcome < 0 or self.report.lost else outcome


cdef int finish_in_python(Call* call, const Puzzle* puzzle, int64_t limit) noexcept nogil:
    # As in `native/host.pxd`, an exception stays pending while the engine returns.
    cdef int (*run)(Call*, const Puzzle*, int64_t) noexcept nogil
    (<void**>&run)[0] = <void*>run_portfolio
    return fail(&call.job, HOST_FAILED) if run(call, puzzle, limit) < 0 else -1 if call.job.failure else 0


cdef int run_portfolio(Call* call, const Puzzle* compiled, int64_t limit) except -1 with gil:
    cdef Session session = <Session>call.owner
    cdef Verdict* verdict = &call.verdict
    puzzle = session.puzzle
    if compiled.givens != call.puzzle.givens:
        puzzle = puzzle._with_givens(session.grid_of(compiled.givens))
    wanted = None if limit == INT64_MAX else limit
    result = session.finished = session.engine.finish(
        puzzle, <uintptr_t>verdict.stalled, session.solutions(), wanted, session.deadline, session.jobs
    )
    # `solve` returns that result itself, and no other caller wants more than two solutions.
    verdict.count, verdict.complete = 0, result.complete
    for solution in result.solutions[:2]:
        solution = np.ascontiguousarray(solution)
        if add_solution(verdict, session.cells_of(solution), call.cells) < 0:
            raise MemoryError
    if result.known is not None:
        known = np.ascontiguousarray(result.known)
        memcpy(verdict.known, session.cells_of(known), call.cells)
    if not result.complete and len(result.solutions) < limit:
        fail(&call.job, failure_for(result.reason))
    return 0


def names_in(str kind):
    """Return what each of a kind's names, which are numbers below the line, stands for."""
    return names_of(kind, kind_of(engine_named(kind)))


def kernels_of(str kind):
    """Return the Numba kernels that a kind runs below the line, each as `module.function`."""
    return kind_of(engine_named(kind)).kernels.decode().split()


def solve(puzzle, limit, deadline, jobs=1, language=None):
    if language is None:
        return solve_in(puzzle, limit, deadline, jobs, None)
    catalogue = catalogue_of(language)
    result = solve_in(puzzle, limit, deadline, jobs, language)
    if result.reason is not None:  # that of a stop or of a portfolio comes in English
        result.reason = catalogue.translated(puzzle.kind, result.reason)
    if result.fault is not None:
        result.fault = results.Fault(result.fault.rule, result.reason, result.fault.cells)
    return result


cdef object solve_in(puzzle, limit, deadline, jobs, language):
    cdef Session session = Session(puzzle, deadline)
    cdef Call* call = &session.call
    cdef int64_t most = INT64_MAX if limit is None else min(limit, INT64_MAX)
    cdef int outcome, at
    session.jobs = jobs
    with nogil:
        outcome = solving.search(call, call.puzzle.givens, most)
    reason = reason_of(&call.job) if outcome < 0 else None
    if session.finished is not None:
        return session.finished
    cdef Status status = solving.conclude(call, most)
    fault = None
    if status == NONE and call.verdict.fault.size:
        fault = session.reader(language).fault(call.verdict.fault.items)
        reason = fault.message
    cdef dict stats = {"method": session.engine.METHODS[call.verdict.counters[0]]}
    for at, name in enumerate(<tuple>session.engine.COUNTERS, 1):
        stats[name] = call.verdict.counters[at]
    known = None if status == NONE or call.verdict.known == NULL else session.grid_of(call.verdict.known)
    return Result(STATUSES[status], session.solutions(), call.verdict.complete, known, reason, stats, fault)


def propagate(puzzle, state=None):
    cdef Session session = Session(puzzle, None)
    grid = session.grid_of(session.cells_of(state))
    cdef int8_t* cells = session.cells_of(grid)
    cdef int outcome
    with nogil:
        outcome = solving.propagate(&session.call, cells)
    return grid if session.passed(outcome) else None


def propagate_packed(str kind, clues, shapes, cells):
    """Propagate grids in place, and return which met no contradiction. All are laid end to end."""
    cdef Py_ssize_t count = len(shapes), at
    cdef const int64_t* sizes = <const int64_t*>readable(shapes, 2 * count, 8)
    cdef int8_t* grid = <int8_t*>writable(cells, shapes.prod(1).sum(), 1)
    cdef Puzzle puzzle = Puzzle(kind_of(engine_named(kind)), 0, 0, 2, clues.itemsize == 8, NULL, NULL)
    cdef const char* packed = <const char*>address_of(clues)
    cdef Job job
    cdef int outcome = 0
    fine = np.zeros(count, np.bool_)
    cdef uint8_t* flags = <uint8_t*>writable(fine, count, 1)
    open_job(&job, None)
    with nogil:
        for at in range(count):
            puzzle.height, puzzle.width, puzzle.clues = sizes[2 * at], sizes[2 * at + 1], packed
            packed += puzzle.kind.measure(&puzzle)
            outcome = puzzle.kind.propagate(&job, &puzzle, grid)
            if outcome < 0:
                break
            flags[at] = outcome
            grid += puzzle.height * puzzle.width
    if outcome < 0:
        raise_failure(&job)
    return fine


def check(puzzle, state, language=None):
    cdef Session session = Session(puzzle, None)
    cdef Reader reader = session.reader(language)
    cdef const int8_t* cells = session.cells_of(state)
    cdef Call* call = &session.call
    cdef int outcome
    with nogil:
        outcome = call.puzzle.kind.check(&call.job, &call.puzzle, cells, &session.report)
    return reader.check(&session.report, session.passed(outcome))


def forced(puzzle, deadline):
    cdef Session session = Session(puzzle, deadline)
    grid = session.grid_of(NULL)
    cdef int8_t* cells = session.cells_of(grid)
    cdef int outcome
    with nogil:
        outcome = forcing.find_forced(&session.call, cells)
    return grid if session.passed(outcome) else None


def explain(puzzle, deadline, language=None):
    cdef Session session = Session(puzzle, deadline)
    cdef Reader reader = session.reader(language)
    cdef int outcome
    with nogil:
        outcome = tutoring.explain(&session.call, &session.report)
    session.passed(outcome)
    return reader.steps(&session.report)


def examples(puzzle, deadline):
    """Return each step's technique as a number, and its three grids; or None if there is no solution."""
    cdef Session session = Session(puzzle, deadline)
    cdef Examples found = Examples(0, 0, NULL, NULL)
    cdef int outcome
    with nogil:
        outcome = list_examples(&session.call, &session.report, &found)
    try:
        if not session.passed(outcome):
            return None
        techniques, grids = empty(found.count, np.intc), empty((found.count, 3, *puzzle._shape), INT8)
        memcpy(writable(techniques, found.count, sizeof(int)), found.techniques, techniques.nbytes)
        memcpy(writable(grids, grids.size, 1), found.grids, grids.size)
        return techniques, grids
    finally:
        free_examples(&found)


def hint(puzzle, state, deadline, language=None):
    cdef Session session = Session(puzzle, deadline)
    cdef Reader reader = session.reader(language)
    cdef const int8_t* cells = session.cells_of(state)
    cdef int outcome
    with nogil:
        outcome = tutoring.hint(&session.call, cells, &session.report)
    session.passed(outcome)
    return reader.steps(&session.report)[0] if session.report.size else None


def grade(puzzle, deadline):
    cdef Session session = Session(puzzle, deadline)
    cdef tutoring.Grade found
    cdef int outcome
    with nogil:
        outcome = tutoring.grade(&session.call, &found)
    session.passed(outcome)
    technique = None if found.technique < 0 else names_in(puzzle.kind)[found.technique]
    level, status = LEVELS[found.level], STATUSES[found.status]
    return Grade(found.score / 100.0, level, technique, found.guessing, status, found.status == UNKNOWN)


cdef class Generator:
    """Makes the candidates of one kind, size and list of (option, value). Threads may share it."""

    cdef CompiledGenerator* compiled
    cdef readonly str version
    cdef readonly int row_size, chunk
    cdef readonly double most_puzzles
    cdef readonly bint graded

    def __cinit__(self, str kind, int width, int height, options):
        cdef Puzzle about = Puzzle(kind_of(engine_named(kind)), height, width, 2, False, NULL, NULL)
        cdef list pairs = [(name.encode(), float(value)) for name, value in options]
        cdef Option* given = <Option*>calloc(len(pairs) + 1, sizeof(Option))
        cdef Report refusal = Report(NULL, 0, 0, False)
        if given == NULL:
            raise MemoryError
        try:
            for at, (name, value) in enumerate(pairs):
                given[at] = Option(<bytes>name, value)
            self.compiled = about.kind.open_generator(about.kind, height, width, given, len(pairs), &refusal)
            if self.compiled == NULL and (refusal.lost or not refusal.size):
                raise MemoryError
            if self.compiled == NULL:
                cause = reader_for(kind, &about, None, "", None).fault(refusal.items).message
                raise (ImpossibleError if refusal.items[0].number == IMPOSSIBLE else InputError)(cause)
        finally:
            free(given)
            free_report(&refusal)
        self.version, self.graded = self.compiled.version.decode(), self.compiled.graded
        self.row_size, self.chunk = self.compiled.row_size, self.compiled.chunk
        self.most_puzzles = self.compiled.most_puzzles

    def __dealloc__(self):
        if self.compiled != NULL:
            self.compiled.kind.close_generator(self.compiled)

    def candidates(self, uint64_t seed, int64_t start, int count, deadline):
        """Return the rows of candidates `start` to `start + count`, and which of them were made."""
        rows, made = np.zeros((count, self.row_size), np.uint8), np.zeros(count, np.bool_)
        cdef uint8_t* cells = <uint8_t*>writable(rows, rows.size, 1)
        cdef uint8_t* flags = <uint8_t*>writable(made, count, 1)
        cdef Job job
        cdef int outcome
        open_job(&job, deadline)
        with nogil:
            outcome = self.compiled.kind.candidates(&job, self.compiled, seed, start, count, cells, flags)
        if outcome < 0:
            raise_failure(&job)
        return rows, made
