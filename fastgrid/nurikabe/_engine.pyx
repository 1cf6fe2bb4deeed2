"""The Nurikabe engine as one compiled unit: its `Kind`, and the few inner parts that Python needs."""

from libc.stdint cimport INT64_MAX, int8_t, int32_t, int64_t, uint8_t, uint64_t, uintptr_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport (
    EXPERT, MEDIUM, SOLVED, STUCK, UNFINISHED, Effort, Kind, Outcome, Puzzle, Verdict, score_of,
)
from fastgrid.engine.names cimport common_names
from fastgrid.engine.solving cimport keep_agreed
from fastgrid.native.base cimport Meter, open_meter
from fastgrid.native.buffers cimport readable, writable
from fastgrid.native.cdcl cimport PAUSED
from fastgrid.native.clauses cimport FALSE, TRUE, add_clause
from fastgrid.native.host cimport open_job, raise_failure, reason_of
from fastgrid.native.job cimport Job
from fastgrid.nurikabe.board cimport JOINED, Board, at, framed, give, read, unframed
from fastgrid.nurikabe.check.positions cimport check_position
from fastgrid.nurikabe.explain.grading cimport (
    TALLY_COUNT, Grader, advance, begin, init_grader, release_grader,
)
from fastgrid.nurikabe.explain.survey cimport survey
from fastgrid.nurikabe.explain.techniques cimport look
from fastgrid.nurikabe.explain.tutor cimport (
    close_tutor, effort_of, grade_puzzle, next_steps, open_tutor, report_opening,
)
from fastgrid.nurikabe.explain.view cimport (
    LEAVE_THE_SEA_JOINED, NO_TECHNIQUE, View, init_view, release_view, set_cells, set_numbers,
)
from fastgrid.nurikabe.generate.candidates cimport (
    close_generator, make_candidates, open_generator, unpack_row,
)
from fastgrid.nurikabe.generate.natural.annealing cimport anneal
from fastgrid.nurikabe.generate.natural.fitted cimport FITTED
from fastgrid.nurikabe.generate.natural.looks cimport FEATURES
from fastgrid.nurikabe.generate.natural.refining cimport release_refiner
from fastgrid.nurikabe.generate.natural.setter cimport (
    Fit, Setter, Style, begin_candidate, begin_theme, init_setter, init_style, make_natural,
    write_natural_row,
)
from fastgrid.nurikabe.generate.natural.sketch cimport count_features
from fastgrid.nurikabe.generate.natural.themes cimport Bias, Theme, family_of
from fastgrid.nurikabe.generate.request cimport ANY_LEVEL, PLAIN_LAND, Request, add_size
from fastgrid.nurikabe.names cimport FIRST_TECHNIQUE, nurikabe_names
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.encoding cimport Encoding, cell_at, info_of, lay_out
from fastgrid.nurikabe.solve.search cimport Search, begin_search
from fastgrid.nurikabe.solve.small cimport Counts, solve_small
from fastgrid.nurikabe.solve.solver cimport (
    PROBING, RULES_ALONE, SEARCHING, Solver as SolverState, close_search, find_solutions, load_solver,
    propagate_puzzle, read_proved, release_solver, search_on, settle_and_probe, solve_puzzle, write_counters,
)

import numpy as np

from fastgrid.core.engine import GradedBlock, blank_block

cdef enum:
    # The passes over many puzzles cannot be stopped, so they spend some milliseconds at most on each.
    QUICK_WORK = 200000
    QUICK_SIZE = 4096
    QUICK_GRADING_AREA = 2500


cdef int64_t measure(Puzzle* puzzle) noexcept nogil:
    puzzle.values = 2
    return sizeof(int32_t) * puzzle.height * puzzle.width


cdef public void fastgrid_describe_nurikabe(Kind* kind) noexcept nogil:
    kind.names, kind.kernels, kind.measure = nurikabe_names(), b"", measure
    kind.solve, kind.close_search = solve_puzzle, close_search
    kind.propagate, kind.check = propagate_puzzle, check_position
    kind.open_tutor, kind.close_tutor, kind.survey = open_tutor, close_tutor, survey
    kind.opening, kind.next_steps, kind.grade = report_opening, next_steps, grade_puzzle
    kind.open_generator, kind.close_generator = open_generator, close_generator
    kind.candidates, kind.unpack = make_candidates, unpack_row


cdef Kind nurikabe
fastgrid_describe_nurikabe(&nurikabe)

KIND = <uintptr_t>&nurikabe
METHODS = "rules", "probing", "search"
COUNTERS = "probes", "conflicts", "work"
NAMES = tuple((<bytes>common_names() + b" " + <bytes>nurikabe_names()).decode().split())
TECHNIQUES = NAMES[FIRST_TECHNIQUE:FIRST_TECHNIQUE + LEAVE_THE_SEA_JOINED + 1]

cdef object empty = np.empty
cdef object INT8 = np.dtype(np.int8)


cdef const int32_t* numbers_of(bytes numbers, tuple shape) except NULL:
    if len(numbers) != 4 * shape[0] * shape[1]:
        raise ValueError("the numbers do not match the shape")
    return <const int32_t*><const char*>numbers


cdef class Solver:
    """One puzzle's solver, for the portfolio and for mending. Once it has been stopped, it stays so."""

    cdef SolverState own
    cdef SolverState* state  # its own, or one that is borrowed
    cdef Job job
    cdef readonly bint complete  # whether every solution has been found
    cdef readonly bint stalled  # whether it gave up, for `resume` to go on

    def __cinit__(self):
        self.state = &self.own
        open_job(&self.job, None)
        open_meter(&self.own.meter, &self.job)

    def __init__(self, bytes numbers not None, tuple shape not None):
        self.passed(load_solver(self.state, numbers_of(numbers, shape), NULL, shape[1], shape[0]))

    def __dealloc__(self):
        release_solver(&self.own)

    @staticmethod
    def borrowing(uintptr_t address):
        """Return the solver of a search that has stalled. It must not be used once that is closed."""
        cdef Solver solver = Solver.__new__(Solver)
        solver.state, solver.stalled = <SolverState*>address, True
        open_meter(&solver.state.meter, &solver.job)
        return solver

    cdef int passed(self, int outcome) except -1:
        self.job.host = <void*>None
        return raise_failure(&self.job) if outcome < 0 or self.job.failure else outcome

    cdef int8_t* cells_of(self, grid) except NULL:
        return <int8_t*>readable(grid, self.state.board.width * self.state.board.height, 1)

    cdef object new_grid(self):
        return empty((self.state.board.height, self.state.board.width), INT8)

    def give(self, grid):
        """Fix the decided cells of a grid."""
        give(&self.state.board, self.cells_of(grid))

    def position(self):
        """Return the cells that the rules and what-ifs have decided."""
        grid = self.new_grid()
        read(&self.state.board, self.cells_of(grid))
        return grid

    def propagate(self, int rules=-1, bint probing=False):
        """Return the grid after direct reasoning, or None on a contradiction.

        `rules` has a bit for each `Rule` to use. With `probing`, what-ifs follow.
        """
        self.state.board.rules = rules
        if probing:
            settle_and_probe(self.state, INT64_MAX)
        self.passed(settle(&self.state.board))
        return None if self.state.board.broken else self.position()

    def solve(self, limit, deadline, bint probing=True, int64_t patience=0):
        """Return up to `limit` solutions, the cells proved, and why it was stopped or else None.

        The cells are None when the solutions are complete and there are fewer than two. With
        `patience`, the search stalls when it has done that much work since its last solution.
        """
        cdef int64_t most = INT64_MAX if limit is None else limit
        cdef Verdict verdict
        cdef int outcome
        scratch = self.new_grid()
        memset(&verdict, 0, sizeof(verdict))
        verdict.known, self.job.host = self.cells_of(scratch), <void*>deadline
        with nogil:
            if probing:
                settle_and_probe(self.state, INT64_MAX)
            else:
                settle(&self.state.board)
            outcome = find_solutions(self.state, most, patience, &verdict)
        try:
            self.job.host, self.complete, self.stalled = <void*>None, verdict.complete, outcome == PAUSED
            reason = reason_of(&self.job) if outcome < 0 else None
            solutions = empty((verdict.count, *scratch.shape), INT8)
            if verdict.count:
                memcpy(writable(solutions, solutions.size, 1), verdict.solutions, solutions.size)
        finally:
            free(verdict.solutions)
        return list(solutions), self.proved(solutions), reason

    def resume(self, int64_t work, deadline):
        """Search for so much more work. Return the next solution, or None if it stalls or is complete."""
        if self.passed(0) or self.state.search.sat.theory == NULL:
            raise ValueError("the search has not begun")
        grid = self.new_grid()
        cdef int8_t* cells = self.cells_of(grid)
        cdef int outcome
        self.job.host = <void*>deadline
        with nogil:
            outcome = search_on(self.state, cells, work)
        self.passed(outcome)
        self.complete, self.stalled = outcome == 0, outcome == PAUSED
        return grid if outcome == 1 else None

    def lay_out(self):
        """Prepare a search that takes more clauses. Return how many variables it has, and its literals.

        The literals are grids: one that says that a cell is sea, and then one for each island in reading
        order that says that it takes the cell.
        """
        cdef Board* b = &self.state.board
        cdef Encoding* e = &self.state.search.encoding
        cdef int area = b.width * b.height, cell, p, variable, home
        if self.state.stage == SEARCHING or not self.passed(settle(b)):
            raise ValueError("the search has begun, or has no need to")
        self.state.stage = SEARCHING
        self.passed(lay_out(e, b))
        grids = np.full((b.island_count + 1, b.height, b.width), FALSE, np.int32)
        cdef int32_t* literals = <int32_t*>writable(grids, grids.size, sizeof(int32_t))
        for cell in range(area):
            p = framed(cell, b.width)
            literals[cell], variable = cell_at(e, p).sea, cell_at(e, p).last_variable
            if at(b, p).state == JOINED:
                literals[at(b, p).owner * area + cell] = TRUE
            while variable:
                home = e.regions[info_of(e, variable).region].nodes[0].cell
                literals[at(b, home).owner * area + cell] = 2 * variable
                variable = info_of(e, variable).previous
        return e.variables.size // 3, grids

    def start(self, int variables, clauses):
        """After `lay_out`, begin the search with so many variables in all, and these clauses too.

        They are int32 literals, with -1 after each clause, and must hold in every solution.
        """
        cdef Search* search = &self.state.search
        cdef int count = len(clauses), first = 0, i
        cdef int* literals = <int*>writable(clauses, count, sizeof(int))
        if self.state.stage != SEARCHING or search.sat.theory != NULL or (clauses >= 2 * variables).any():
            raise ValueError("the clauses do not fit the search")
        with nogil:
            for i in range(count if begin_search(search, variables) == 0 else 0):
                if literals[i] < 0:
                    add_clause(&search.sat, literals + first, i - first)
                    first = i + 1
        self.passed(0)

    def proved(self, solutions):
        """Return the cells that all solutions share, given at least those that this solver has found."""
        if self.complete and len(solutions) < 2:
            return None
        known = solutions[0].copy() if self.complete else self.new_grid()
        if not self.complete:
            read_proved(self.state, self.cells_of(known))
        for solution in solutions:
            keep_agreed(self.cells_of(known), self.cells_of(solution), known.size)
        return known

    def counters(self):
        """Return the place of its last stage in METHODS, and then the COUNTERS."""
        cdef int64_t counters[4]
        write_counters(self.state, counters)
        return counters[0], counters[1], counters[2], counters[3]


cdef bint solve_quickly(
    SolverState* s, const int32_t* numbers, int8_t* grid, int width, int height, int64_t* counters
) noexcept nogil:
    # Return whether the rules and some what-ifs decide every cell.
    cdef Counts counts = Counts(0, 0)
    cdef Outcome outcome = solve_small(numbers, grid, width, height, &counts)
    s.meter.work, s.prober.probes = counts.work, counts.probes
    open_meter(&s.meter, s.meter.job)
    if (outcome == STUCK or outcome == UNFINISHED) and load_solver(s, numbers, grid, width, height) == 0:
        if s.board.size <= QUICK_SIZE:
            settle_and_probe(s, counts.work + QUICK_WORK)
            outcome = STUCK if s.board.broken or s.board.undecided else SOLVED
        read(&s.board, grid)
    s.stage = PROBING if s.prober.probes else RULES_ALONE
    write_counters(s, counters)
    return outcome == SOLVED


def solve_block(numbers, shapes, cells):
    """Return the SolvedBlock of a pass of the rules, and some probing, over puzzles that are laid end to end.

    `cells` holds their givens, and becomes the block's own.
    """
    block = blank_block(shapes, cells, 1 + len(COUNTERS))
    cdef Py_ssize_t i, count = len(shapes), total = len(cells)
    cdef const int32_t* clues = <const int32_t*>readable(numbers, total, sizeof(int32_t))
    cdef const int64_t* sizes = <const int64_t*>readable(shapes, 2 * count, sizeof(int64_t))
    cdef int8_t* grid = <int8_t*>writable(cells, total, 1)
    cdef uint8_t* unique = <uint8_t*>writable(block.complete, count, 1)
    cdef int64_t* counters = <int64_t*>writable(block.work, 4 * count, sizeof(int64_t))
    cdef Solver solver = Solver.__new__(Solver)
    cdef int height, width
    with nogil:
        for i in range(count):
            height, width = sizes[2 * i], sizes[2 * i + 1]
            unique[i] = solve_quickly(solver.state, clues, grid, width, height, counters + 4 * i)
            clues, grid = clues + height * width, grid + height * width
            if solver.job.failure:
                break
    solver.passed(0)
    block.found[:] = block.complete
    return block


def grade_block(numbers, shapes):
    """Grade those that need no what-if, of puzzles that are laid end to end and have no givens."""
    cdef Py_ssize_t i, count = len(shapes)
    table = np.zeros((4, count), np.int64)
    cdef const int32_t* clues = <const int32_t*>readable(numbers, len(numbers), sizeof(int32_t))
    cdef const int64_t* sizes = <const int64_t*>readable(shapes, 2 * count, sizeof(int64_t))
    cdef int64_t* out = <int64_t*>writable(table, 4 * count, sizeof(int64_t))
    cdef Job job
    cdef Meter meter = Meter(0, 0, 0, &job)
    cdef Grader g
    cdef Effort effort
    cdef int height, width
    open_job(&job, None)
    with nogil:
        memset(&g, 0, sizeof(g))
        for i in range(count):
            height, width = sizes[2 * i], sizes[2 * i + 1]
            if height != g.view.height or width != g.view.width:
                release_grader(&g)
                memset(&g, 0, sizeof(g))
                init_grader(&g, width, height, &meter)
            if job.failure:
                break
            if height * width <= QUICK_GRADING_AREA:
                begin(&g, clues, NULL)
                effort = effort_of(&g, advance(&g, MEDIUM))
                out[i], out[count + i] = effort.outcome == SOLVED, score_of(effort.total)
                out[2 * count + i], out[3 * count + i] = effort.level, effort.technique
            clues += height * width
        release_grader(&g)
    if job.failure:
        raise_failure(&job)
    return GradedBlock(table[0] != 0, table[1] / 100, table[2], table[3], NAMES)


# What follows is for tests of single parts, and for the fitters in bench/.

def shortcut(bytes numbers not None, tuple shape not None, grid):
    """Run the shortcut for small boards on a grid, in place, and return its Outcome."""
    cdef Counts counts = Counts(0, 0)
    cdef int8_t* cells = <int8_t*>writable(grid, shape[0] * shape[1], 1)
    return <int>solve_small(numbers_of(numbers, shape), cells, shape[1], shape[0], &counts)


def deductions(bytes numbers not None, tuple shape not None, grid, int technique):
    """Return the (cell, value) pairs that one of TECHNIQUES deduces, or None if it meets a contradiction."""
    cdef Job job
    cdef Meter meter = Meter(0, 0, 0, &job)
    cdef View v
    cdef const int32_t* clues = numbers_of(numbers, shape)
    cdef const int8_t* cells = <const int8_t*>readable(grid, shape[0] * shape[1], 1)
    open_job(&job, None)
    memset(&v, 0, sizeof(v))
    if init_view(&v, shape[1], shape[0], &meter) < 0:
        raise MemoryError
    set_numbers(&v, clues)
    set_cells(&v, cells)
    look(&v, 1 << technique)
    literals = [v.deductions.data[i] for i in range(v.deductions.size)]
    release_view(&v)
    found = [(unframed(literal >> 1, v.width), literal & 1) for literal in literals]
    return found if v.fault == NO_TECHNIQUE else None


def tallies(puzzle):
    """Return what the grader counts in a solve from the numbers alone."""
    cdef Job job
    cdef Meter meter = Meter(0, 0, 0, &job)
    cdef Grader g
    cdef const int32_t* clues = numbers_of(puzzle._numbers, puzzle._shape)
    open_job(&job, None)
    memset(&g, 0, sizeof(g))
    if init_grader(&g, puzzle.width, puzzle.height, &meter) == 0:
        begin(&g, clues, NULL)
        advance(&g, EXPERT)
    release_grader(&g)
    return raise_failure(&job) if job.failure else [g.tallies[k] for k in range(TALLY_COUNT)]


cdef class Sampler:
    """The natural style on one size of board, with a `Fit` of the caller's, as int32."""

    cdef Fit fit
    cdef Style style
    cdef Request request
    cdef Setter setter
    cdef Job job
    cdef Meter meter
    cdef int area

    def __cinit__(self, int width, int height, fit):
        memcpy(&self.fit, readable(fit, sizeof(Fit) // sizeof(int), sizeof(int)), sizeof(Fit))
        self.request.width, self.request.height, self.request.level = width, height, ANY_LEVEL
        self.area = width * height
        open_job(&self.job, None)
        open_meter(&self.meter, &self.job)
        init_style(&self.style, &self.fit, self.area)
        if init_setter(&self.setter, &self.request, &self.style, &self.meter) < 0:
            raise MemoryError

    def __dealloc__(self):
        release_refiner(&self.setter.refiner)

    @staticmethod
    def fitted():
        """Return the fit that is compiled in, and how many features it has."""
        return (<const char*>FITTED)[:sizeof(Fit)], <int>FEATURES

    def draw(self, uint64_t seed, uint64_t index, row, island_bonus=None):
        """Write a puzzle to a row or, given a bonus, a sketch with no bias. Return whether it was made."""
        cdef uint8_t* cells = <uint8_t*>writable(row, self.area, 1)
        cdef Theme theme
        if island_bonus is None:
            made = make_natural(&self.setter, seed, index, cells)
        else:
            begin_candidate(&self.setter, &theme, seed, index)
            theme.bias, theme.island_bonus = Bias(0, 0, 0, 0, 0, False), island_bonus
            begin_theme(&self.setter, &theme, NULL)
            made = anneal(&self.setter.refiner.sketch, 1)
        if self.job.failure:
            raise_failure(&self.job)
        write_natural_row(&self.setter.refiner.sketch, cells)
        return made

    def features(self, row):
        """Return the family of a row, which must be a solution, and its count of each feature."""
        counts = np.zeros(FEATURES, np.int64)
        cdef Theme theme
        memset(&theme, 0, sizeof(theme))
        for size in row[(row > 0) & (row < PLAIN_LAND)].tolist():
            add_size(&theme.sizes, size)
        theme.family = family_of(&theme.sizes)
        begin_theme(&self.setter, &theme, <const uint8_t*>readable(row, self.area, 1))
        count_features(&self.setter.refiner.sketch, <int64_t*>writable(counts, FEATURES, sizeof(int64_t)))
        return theme.family, counts
