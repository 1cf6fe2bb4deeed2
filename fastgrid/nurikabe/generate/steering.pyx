"""Steering a finished puzzle to a level, one change at a time.

Where the level's techniques get stuck, an island is repaired. Where easier ones are enough, numbers are
moved at random, which undoes the help that they were placed to give.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs, free

from fastgrid.native.base cimport Ints, Meter, allocate, poll, push
from fastgrid.native.buffers cimport writable
from fastgrid.nurikabe.board cimport (
    JUST_ENOUGH_ROOM, LAND, LAST_CELL, SEA, UNDECIDED, Board, at, cell_of, load, resize,
)
from fastgrid.nurikabe.explain.grading cimport (
    EASY, EXPERT, HARD, SOLVED, TALLY_COUNT, Grader, Level, advance, begin, init_grader, release_grader,
    solve_by_probing,
)
from fastgrid.nurikabe.generate.repairs cimport repair
from fastgrid.nurikabe.generate.solution cimport (
    IslandOptions, Solution, below, cell_at, change, clear, init_solution, mean_shortfall, mirror, mix,
    release_solution, revert, set_number,
)
from fastgrid.nurikabe.rules.propagation cimport settle

from fastgrid.nurikabe.generate.uniqueness import LAND_BYTE

cdef int PLAIN_LAND = LAND_BYTE

cdef enum:
    STUCK_COST = 16  # added to the cost of a puzzle that is too hard, so that any too easy one costs less
    SETBACK = 30  # a puzzle that is too easy may be swapped for one with about this many cells undecided
    MOST_HARDENINGS = 400
    CELLS_A_REPAIR = 30  # a round makes one more repair for each so many cells of undecided land


cdef class Steerer:
    """Steers candidates of one size and set of options, for one thread.

    It takes the arguments of a `UniquenessSearch`, and a level.
    """

    cdef Board* board  # the grader's
    cdef Solution solution
    cdef Grader grader
    cdef Meter meter
    cdef int32_t* numbers
    cdef uint8_t* answer
    cdef Ints stuck  # land that the level's techniques do not decide
    cdef bint by_solver  # whether the last position is on the board, rather than in the grader
    cdef int mean
    cdef bint strict
    cdef Level level

    def __cinit__(self, int width, int height, int mean, bint strict, int largest, bint symmetric, int level):
        self.mean, self.strict, self.level = mean, strict, <Level>level
        self.board = &self.grader.board
        resize(self.board, width, height, &self.meter)
        largest = min(largest, PLAIN_LAND - 1)
        init_solution(&self.solution, self.board, IslandOptions(mean, largest, symmetric))
        init_grader(&self.grader, width, height, &self.meter)
        self.numbers = <int32_t*>allocate(width * height, sizeof(int32_t))
        self.answer = <uint8_t*>allocate(self.board.size, 1)
        self.grader.prober.answer = self.answer

    def __dealloc__(self):
        release_solution(&self.solution)
        release_grader(&self.grader)
        free(self.numbers)
        free(self.answer)
        free(self.stuck.data)

    def steer(self, uint64_t seed, uint64_t start, rows, made, tallies, deadline):
        """Change the puzzles in `rows`. Clear `made` where one misses the level, and tally the rest."""
        cdef Py_ssize_t i, k, count = len(rows)
        cdef int area = self.board.width * self.board.height
        cdef uint8_t* cells = <uint8_t*>writable(rows, count * area, 1)
        cdef uint8_t* succeeded = <uint8_t*>writable(made, count, 1)
        cdef int64_t* counts = <int64_t*>writable(tallies, count * TALLY_COUNT, sizeof(int64_t))
        cdef uint8_t* row
        self.meter.deadline = <void*>deadline
        try:
            with nogil:
                for i in range(count):
                    row = cells + i * area
                    if succeeded[i]:
                        self.solution.random = mix(mix(~seed) ^ mix(start + i + 1))
                        self.unpack(row)
                        succeeded[i] = self.climb()
                    if succeeded[i]:
                        for k in range(area):
                            row[k] = self.numbers[k] or PLAIN_LAND * (self.answer[self.inner(k)] == LAND)
                        for k in range(TALLY_COUNT):
                            counts[i * TALLY_COUNT + k] = self.grader.tallies[k]
        finally:
            self.meter.deadline = NULL

    cdef inline int inner(self, int cell) noexcept nogil:
        return cell_of(self.board, cell // self.board.width, cell % self.board.width)

    cdef int unpack(self, const uint8_t* row) except -1 nogil:
        # Give all land a dummy home, then give each number the land that is joined to it.
        cdef Solution* s = &self.solution
        cdef int cell, area = self.board.width * self.board.height
        clear(s)
        for cell in range(area):
            if row[cell]:
                change(s, self.inner(cell), 1)
        for cell in range(area):
            if 0 < row[cell] < PLAIN_LAND:
                set_number(s, self.inner(cell))
        s.history.size = 0
        return 0

    cdef int climb(self) except -1 nogil:
        # Hill climbing on `cost`. Return whether it got to 0.
        cdef Solution* s = &self.solution
        cdef int rounds = 400 + 3 * self.board.size, best = self.cost(), idle = 0, hardenings = 0, round, cost
        cdef bint changed
        s.options.mean = self.mean
        self.keep()
        for round in range(rounds):
            if best == 0 or hardenings == MOST_HARDENINGS:
                break
            if not self.strict and self.level < HARD:  # small islands are easier, so aim lower as rounds pass
                s.options.mean = max(self.mean - <int64_t>self.mean * round // rounds, 16)
            poll(&self.meter)
            idle += 1
            if self.stuck.size:
                changed = self.ease(idle)
            else:
                changed = self.harden(idle)
                changed |= self.harden(idle)
                hardenings += 1
            if changed and self.has_its_mean():
                cost = self.cost()
                if cost <= (best if self.stuck.size else STUCK_COST + SETBACK) or below(s, 100) == 0:
                    best, idle = cost, 0 if cost < best else idle
                    self.keep()
            revert(s, 0)
        return best == 0

    cdef bint has_its_mean(self) noexcept nogil:
        cdef Solution* s = &self.solution
        cdef int64_t wanted = <int64_t>s.options.mean * s.islands
        return not self.strict or 100 * <int64_t>abs(<int>wanted - 16 * s.land) <= 15 * wanted

    cdef int ease(self, int idle) except -1 nogil:
        cdef Solution* s = &self.solution
        cdef bint changed = False
        for _ in range(1 + self.stuck.size // (CELLS_A_REPAIR + 5 * idle)):
            changed |= repair(s, self.stuck.data[below(s, self.stuck.size)], mean_shortfall(s), idle)
        return changed

    cdef int harden(self, int idle) except -1 nogil:
        cdef Solution* s = &self.solution
        cdef int p = self.inner(below(s, self.board.width * self.board.height)), home = cell_at(s, p).home
        if home == 0:
            return False
        if below(s, 3) == 0 or p == home:
            return repair(s, p, mean_shortfall(s), idle)
        if s.options.symmetric:
            if mirror(s, home) == home or cell_at(s, mirror(s, p)).home != mirror(s, home):
                return False
            set_number(s, mirror(s, p))
        set_number(s, p)
        return True

    cdef int cost(self) except -1 nogil:
        # How far the puzzle is from the level. Most are rejected by the solver's rules, which are faster
        # than grading.
        cdef Board* b = self.board
        cdef Grader* g = &self.grader
        cdef int row, column, p
        for row in range(b.height):
            for column in range(b.width):
                p = cell_of(b, row, column)
                self.numbers[row * b.width + column] = cell_at(&self.solution, p).size
                self.answer[p] = LAND if cell_at(&self.solution, p).home else SEA
        if self.level >= HARD:
            begin(g, self.numbers, NULL)
            solve_by_probing(g, self.level == HARD)
        else:
            load(b, self.numbers)
            if self.level == EASY:
                b.rules &= ~(1 << LAST_CELL | 1 << JUST_ENOUGH_ROOM)
            settle(b)
        self.by_solver = True
        if b.undecided:
            return STUCK_COST + 1 + b.undecided
        if self.level == EXPERT:
            begin(g, self.numbers, NULL)
            if solve_by_probing(g, True):
                return 1
        self.by_solver = False
        begin(g, self.numbers, NULL)
        if advance(g, self.level) != SOLVED:
            return STUCK_COST + 1 + g.view.undecided // 4  # a near miss: the solver's rules finished it
        return self.level - g.level

    cdef int keep(self) except -1 nogil:
        # Accept the changes, so that there is nothing to revert.
        cdef int p, state
        self.stuck.size = self.solution.history.size = 0
        for p in range(self.board.size):
            state = at(self.board, p).state if self.by_solver else self.grader.view.state[p]
            if state == UNDECIDED and self.answer[p] == LAND:
                push(&self.stuck, p)
        return 0
