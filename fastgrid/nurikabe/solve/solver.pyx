"""The compiled solver as Python sees it: rules, then what-ifs, then search."""

from libc.stdint cimport INT64_MAX, int8_t, int32_t, int64_t, uint8_t
from libc.string cimport memset

from fastgrid.native.base cimport Meter
from fastgrid.native.buffers cimport readable, writable
from fastgrid.native.cdcl cimport FALSE, PAUSED, TRUE, add_clause
from fastgrid.nurikabe.board cimport (
    JOINED, WHAT_IF, Board, at, cell_of, give, load, read, release, resize, retract,
)
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.encoding cimport Encoding, cell_at, info_of, lay_out
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, probe, release_prober
from fastgrid.nurikabe.solve.search cimport Search, begin_search, next_solution, release_search, write_proved
from fastgrid.nurikabe.solve.small cimport BROKEN, SOLVED, STUCK, TOO_LARGE, Effort, Ending, solve_small

import numpy as np

from fastgrid.core.engine import blank_block
from fastgrid.core.errors import StoppedError

cdef object empty = np.empty
cdef object INT8 = np.dtype(np.int8)

# How deep the reasoning went, by `Solver.depth`.
METHODS = ("rules", "probing", "search")

cdef enum:
    RULES_ALONE
    PROBING
    SEARCH

cdef enum:
    # `solve_block` cannot be stopped, so it spends some milliseconds at most on each puzzle.
    QUICK_WORK = 200000
    QUICK_SIZE = 4096

cdef enum:
    # The columns of `Block.work`, in the order of `Solver.counters`.
    DEPTH
    PROBES
    CONFLICTS
    WORK
    COUNTERS


cdef class Solver:
    """The memory for solving one puzzle. `numbers` holds its clues as int32, row by row."""

    cdef Board board
    cdef Prober prober
    cdef Search search
    cdef Meter meter
    cdef tuple shape
    cdef int depth
    cdef readonly bint complete  # whether `solve` found every solution
    cdef readonly bint stalled  # whether it gave up, for `resume` to go on

    def __cinit__(self, bytes numbers not None, tuple shape not None):
        cdef int height = shape[0], width = shape[1]
        if len(numbers) != 4 * width * height:
            raise ValueError("the numbers do not match the shape")
        self.shape = shape
        resize(&self.board, width, height, &self.meter)
        load(&self.board, <const int32_t*><const char*>numbers)

    def __dealloc__(self):
        release(&self.board)
        release_prober(&self.prober)
        if self.depth == SEARCH:
            release_search(&self.search)

    def give(self, grid):
        """Fix the decided cells of a grid."""
        if grid.shape != self.shape:
            raise ValueError("the grid does not match the shape")
        give(&self.board, <const int8_t*>readable(grid, self.board.width * self.board.height, 1))

    def propagate(self, int rules=-1, bint probing=False):
        """Return the grid after direct reasoning, or None on a contradiction.

        Bit i of `rules` allows rule i of `RULES`. With `probing`, what-ifs follow.
        """
        self.board.rules = rules
        with nogil:
            if settle(&self.board) and probing:
                prepare(&self.prober, &self.board)
                probe(&self.prober, &self.board, INT64_MAX)
        return None if self.board.broken else self.position()

    def solve(self, limit, deadline, bint probing=True, int64_t patience=0):
        """Return up to `limit` solutions, the cells proved, and why it was stopped or else None.

        The cells are None when the solutions are complete and there are fewer than two. With
        `patience`, the search stalls when it has done that much work since its last solution.
        """
        cdef list solutions = []
        stopped = None
        self.meter.deadline = <void*>deadline
        try:
            with nogil:
                if settle(&self.board) and self.board.undecided and probing:
                    self.depth = PROBING
                    prepare(&self.prober, &self.board)
                    probe(&self.prober, &self.board, INT64_MAX)
            if self.board.broken or not self.board.undecided:
                self.complete = True
                return solutions if self.board.broken else [self.position()], None, None
            self.enumerate(solutions, limit, patience)
        except StoppedError as error:
            stopped = str(error)
        except MemoryError:
            stopped = "memory ran out"
        finally:
            self.meter.deadline = NULL
        return solutions, self.proved(solutions), stopped

    cdef enumerate(self, list solutions, limit, int64_t patience):
        self.depth = SEARCH
        with nogil:
            lay_out(&self.search.encoding, &self.board)
            begin_search(&self.search, 0)
        while limit is None or len(solutions) < limit:
            grid = self.next_grid(patience)
            if grid is None:
                break
            solutions.append(grid)

    cdef object next_grid(self, int64_t work):
        cdef int outcome
        grid = self.position()
        cdef int8_t* cells = self.cells_of(grid)
        self.meter.work += 100 + self.board.size
        self.search.sat.pause_at = self.meter.work + work if work else 0
        with nogil:
            outcome = next_solution(&self.search, cells)
        self.complete, self.stalled = outcome == 0, outcome == PAUSED
        return grid if outcome == 1 else None

    def resume(self, int64_t work, deadline):
        """Search for so much more work. Return the next solution, or None if it stalls or is complete."""
        if self.search.sat.theory == NULL:
            raise ValueError("the search has not begun")
        self.meter.deadline = <void*>deadline
        try:
            return self.next_grid(work)
        finally:
            self.meter.deadline = NULL

    def lay_out(self):
        """Prepare a search that takes more clauses. Return how many variables it has, and its literals.

        The literals are grids: one that says that a cell is sea, and then one for each island in reading
        order that says that it takes the cell.
        """
        cdef Board* b = &self.board
        cdef Encoding* e = &self.search.encoding
        cdef int area = b.width * b.height, cell, p, variable, home
        if self.depth == SEARCH or not settle(b):
            raise ValueError("the search has begun, or has no need to")
        self.depth = SEARCH
        lay_out(e, b)
        grids = np.full((b.island_count + 1, b.height, b.width), FALSE, np.int32)
        cdef int32_t* literals = <int32_t*>writable(grids, grids.size, sizeof(int32_t))
        for cell in range(area):
            p = cell_of(b, cell // b.width, cell % b.width)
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
        cdef int count = len(clauses), first = 0, i
        cdef int* literals = <int*>writable(clauses, count, sizeof(int))
        if self.depth != SEARCH or self.search.sat.theory != NULL or (clauses >= 2 * variables).any():
            raise ValueError("the clauses do not fit the search")
        with nogil:
            begin_search(&self.search, variables)
            for i in range(count):
                if literals[i] < 0:
                    add_clause(&self.search.sat, literals + first, i - first)
                    first = i + 1

    cpdef object proved(self, list solutions):
        """Return the cells that all solutions share, given at least those that this solver has found."""
        # What the search has proved holds only for solutions that it has not yet ruled out, so a cell must
        # also agree with each one found.
        if self.complete and len(solutions) < 2:
            return None
        if self.board.supposing:
            retract(&self.board)
        if self.complete:
            known = solutions[0].copy()
        else:
            known = self.position()
            write_proved(&self.search, self.cells_of(known))
        cdef int8_t* cells = self.cells_of(known)
        cdef const int8_t* other
        cdef int p
        for solution in solutions:
            other = self.cells_of(solution)
            for p in range(self.board.width * self.board.height):
                cells[p] = cells[p] if cells[p] == other[p] else -1
        return known

    cdef int8_t* cells_of(self, grid) except NULL:
        return <int8_t*>writable(grid, self.board.width * self.board.height, 1)

    cpdef object position(self):
        """Return the cells that the rules and what-ifs have decided."""
        grid = empty(self.shape, INT8)
        read(&self.board, self.cells_of(grid))
        return grid

    def counters(self):
        """Return the depth, the what-ifs tried, the conflicts met and the work done."""
        return self.depth, self.prober.probes, self.search.sat.conflicts, self.meter.work

    def contradiction(self):
        """Return the rule, row and column of the contradiction that ended `solve`.

        The rule is past the end of `RULES` if no named rule met one.
        """
        row, column = divmod(self.board.broken_cell - self.board.stride - 1, self.board.stride)
        return self.board.broken_rule if self.board.broken else WHAT_IF, row, column


def shortcut(bytes numbers not None, tuple shape not None, givens):
    """Try the rules and what-ifs on planes. Return the cells proved, how many solutions, and counters.

    The number is 1, 0, or None if it got stuck. If the board is too large, return None alone.
    """
    cdef int height = shape[0], width = shape[1]
    if len(numbers) != 4 * width * height:
        raise ValueError("the numbers do not match the shape")
    grid = empty(shape, INT8) if givens is None else givens.copy()
    cdef int8_t* cells = <int8_t*>writable(grid, width * height, 1)
    cdef const int32_t* clues = <const int32_t*><const char*>numbers
    cdef Effort effort = Effort(0, 0)
    cdef Ending ending
    if givens is None:
        memset(cells, -1, width * height)
    with nogil:
        ending = solve_small(clues, cells, width, height, &effort)
    if ending == TOO_LARGE:
        return None
    counters = PROBING if effort.probes else RULES_ALONE, effort.probes, 0, effort.work
    return grid, 1 if ending == SOLVED else 0 if ending == BROKEN else None, counters


cdef int quick_pass(Solver solver, const int32_t* clues, int8_t* grid, int width, int height) except -1 nogil:
    # Return whether the rules and some what-ifs decide every cell.
    cdef Board* b = &solver.board
    solver.meter.work = solver.meter.polled = solver.prober.probes = 0
    resize(b, width, height, &solver.meter)
    load(b, clues)
    give(b, grid)
    if b.size <= QUICK_SIZE and settle(b) and b.undecided:
        prepare(&solver.prober, b)
        probe(&solver.prober, b, QUICK_WORK)
    read(b, grid)
    return b.size <= QUICK_SIZE and not b.broken and not b.undecided


def solve_block(numbers, shapes, cells):
    """Return the Block of a pass of the rules, and some probing, over puzzles that are laid end to end.

    `cells` holds their givens, and becomes the block's own.
    """
    block = blank_block(shapes, cells, COUNTERS)
    cdef Py_ssize_t i, first = 0, count = len(shapes), total = len(cells)
    cdef const int32_t* clues = <const int32_t*>readable(numbers, total, sizeof(int32_t))
    cdef const int64_t* sizes = <const int64_t*>readable(shapes, 2 * count, sizeof(int64_t))
    cdef int8_t* grids = <int8_t*>writable(cells, total, 1)
    cdef uint8_t* unique = <uint8_t*>writable(block.complete, count, 1)
    cdef int64_t* counters = <int64_t*>writable(block.work, COUNTERS * count, sizeof(int64_t))
    cdef Solver solver = Solver(bytes(4), (1, 1))
    cdef int height, width
    cdef Effort effort
    cdef Ending ending
    with nogil:
        for i in range(count):
            height, width, effort = sizes[2 * i], sizes[2 * i + 1], Effort(0, 0)
            ending = solve_small(&clues[first], &grids[first], width, height, &effort)
            unique[i] = ending == SOLVED
            if ending == TOO_LARGE or ending == STUCK:
                unique[i] = quick_pass(solver, &clues[first], &grids[first], width, height)
                effort = Effort(effort.probes + solver.prober.probes, effort.work + solver.meter.work)
            counters[DEPTH] = PROBING if effort.probes else RULES_ALONE
            counters[PROBES], counters[WORK] = effort.probes, effort.work
            first += width * height
            counters += COUNTERS
    block.found[:] = block.complete
    return block
