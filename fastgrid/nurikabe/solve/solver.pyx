"""The compiled solver as Python sees it: rules, then what-ifs, then search."""

from libc.stdint cimport INT64_MAX, int8_t, int32_t, int64_t, uint8_t

from fastgrid.native.base cimport Meter
from fastgrid.native.buffers cimport readable, writable
from fastgrid.nurikabe.board cimport WHAT_IF, Board, give, load, read, release, resize, retract
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, probe, release_prober
from fastgrid.nurikabe.solve.search cimport Search, begin_search, next_solution, release_search, write_proved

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

    def solve(self, limit, deadline, bint probing=True):
        """Return up to `limit` solutions, the cells proved, and why it was stopped or else None.

        The cells are None when the solutions are complete and there are fewer than two.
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
            self.enumerate(solutions, limit)
        except StoppedError as error:
            stopped = str(error)
        except MemoryError:
            stopped = "memory ran out"
        finally:
            self.meter.deadline = NULL
        return solutions, self.proved(solutions), stopped

    cdef enumerate(self, list solutions, limit):
        cdef int8_t* cells
        self.depth = SEARCH
        with nogil:
            begin_search(&self.search, &self.board)
        while limit is None or len(solutions) < limit:
            grid = self.position()
            cells = self.cells_of(grid)
            self.meter.work += 100 + self.board.size
            with nogil:
                self.complete = not next_solution(&self.search, cells)
            if self.complete:
                break
            solutions.append(grid)

    cdef object proved(self, list solutions):
        # Return the cells that all solutions share. What the search has proved holds only for solutions
        # that it has not yet ruled out, so a cell must also agree with each one found.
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

    cdef object position(self):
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
    cdef Board* b = &solver.board
    with nogil:
        for i in range(count):
            solver.meter.work = solver.meter.polled = solver.prober.probes = 0
            resize(b, sizes[2 * i + 1], sizes[2 * i], &solver.meter)
            load(b, &clues[first])
            give(b, &grids[first])
            if b.size <= QUICK_SIZE and settle(b) and b.undecided:
                counters[DEPTH] = PROBING
                prepare(&solver.prober, b)
                probe(&solver.prober, b, QUICK_WORK)
            unique[i] = b.size <= QUICK_SIZE and not b.broken and not b.undecided
            read(b, &grids[first])
            counters[PROBES], counters[WORK] = solver.prober.probes, solver.meter.work
            first += b.width * b.height
            counters += COUNTERS
    block.found[:] = block.complete
    return block
