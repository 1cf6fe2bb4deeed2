"""Makes a puzzle from a random solution, by repairing the places where the solver gets stuck.

A round repairs many places at once, well apart, and solves again. The repairs that left their own
neighbourhood worse are taken back. Far from any repair, cells that were deduced before are taken as given,
so a puzzle is finished only when a solve from its numbers alone decides every cell.
"""

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs, free

from fastgrid.native.base cimport Ints, Meter, allocate, poll, push, within
from fastgrid.native.buffers cimport writable
from fastgrid.nurikabe.board cimport (
    GIVEN, LAND, SEA, UNDECIDED, Board, add, at, cell_of, load, put, release, resize,
)
from fastgrid.nurikabe.generate.growth cimport randomize
from fastgrid.nurikabe.generate.repairs cimport place_numbers, repair
from fastgrid.nurikabe.generate.solution cimport (
    OUTSIDE, IslandOptions, Solution, below, cell_at, init_solution, mean_shortfall, mix, release_solution,
    revert,
)
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, probe_exits, release_prober

cdef enum:
    PLAIN_LAND = 255  # in a packed puzzle, in which sea is 0 and a number is itself
    SPACING = 8  # the least distance between two repairs of a round
    GIVEN_DISTANCE = 4  # cells at least this far from every change keep their deduced values as givens
    AWAY = 255  # the distance of a cell that is near no change
    MOST_EXITS = 10  # what-ifs are tried only on islands with at most this many exits
    SHRINK_AFTER = 300  # after this many rounds, aim at smaller islands, which are easier to make unique
    SHRINK_ROUNDS = 600  # the target mean then falls linearly towards 0, over this many rounds
    MOST_ATTEMPTS = 200
    EFFORT = 60000  # the work, for each cell up to MOST_CELLS, after which no new solution is begun
    MOST_CELLS = 5000

LAND_BYTE = PLAIN_LAND


cdef struct CellStatus:
    # What the search knows about one cell.
    bint known  # whether the solver decided it
    int distance  # from the nearest change of this round, or AWAY
    int repair  # the repair that made that change


cdef struct Repair:
    # One repair, which can be made again from its seed.
    int cell, seed
    int loss  # how many more cells it left undecided


cdef class UniquenessSearch:
    """Makes candidates of one size and set of options, for one thread.

    `mean` is the mean island in sixteenths of a cell. If `strict`, each puzzle's own is within 15% of it.
    """

    cdef Board board
    cdef Solution solution
    cdef Prober prober
    cdef Meter meter
    cdef int32_t* numbers
    cdef uint8_t* answer
    cdef CellStatus* statuses
    cdef Ints stuck  # land that the solver did not decide
    cdef Ints repairs  # of Repair
    cdef int mean
    cdef bint strict
    cdef bint proved  # whether the last solve decided every cell from the numbers alone

    def __cinit__(self, int width, int height, int mean, bint strict, int largest, bint symmetric):
        self.mean, self.strict = mean, strict
        resize(&self.board, width, height, &self.meter)
        largest = min(largest, PLAIN_LAND - 1)
        init_solution(&self.solution, &self.board, IslandOptions(mean, largest, symmetric))
        prepare(&self.prober, &self.board)
        self.numbers = <int32_t*>allocate(width * height, sizeof(int32_t))
        self.prober.answer = self.answer = <uint8_t*>allocate(self.board.size, 1)
        self.statuses = <CellStatus*>allocate(self.board.size, sizeof(CellStatus))

    def __dealloc__(self):
        release(&self.board)
        release_solution(&self.solution)
        release_prober(&self.prober)
        free(self.numbers)
        free(self.answer)
        free(self.statuses)
        free(self.stuck.data)
        free(self.repairs.data)

    def fill(self, uint64_t seed, uint64_t start, rows, made, deadline):
        """Pack candidates from `start` on into `rows`, a byte a cell, and mark the successes in `made`."""
        cdef Py_ssize_t i, count = len(rows), area = self.board.width * self.board.height
        cdef uint8_t* cells = <uint8_t*>writable(rows, count * area, 1)
        cdef uint8_t* succeeded = <uint8_t*>writable(made, count, 1)
        self.meter.deadline = <void*>deadline
        try:
            with nogil:
                for i in range(count):
                    self.solution.random = mix(mix(seed + 0x9E3779B97F4A7C15ULL) ^ mix(~(start + i)))
                    succeeded[i] = self.make()
                    if succeeded[i]:
                        self.pack(cells + i * area)
        finally:
            self.meter.deadline = NULL

    @property
    def work(self):
        return self.meter.work

    cdef void pack(self, uint8_t* row) noexcept nogil:
        cdef int p, home
        for p in range(self.board.size):
            home = cell_at(&self.solution, p).home
            if home != OUTSIDE:
                row[0] = cell_at(&self.solution, p).size if home == p else PLAIN_LAND if home else 0
                row += 1

    cdef int make(self) except -1 nogil:
        cdef int64_t cells = min(self.board.width * self.board.height, <int>MOST_CELLS)
        cdef int64_t limit = self.meter.work + EFFORT * cells
        cdef int aim = self.mean
        cdef Solution* s = &self.solution
        cdef int attempt, rounds
        for attempt in range(MOST_ATTEMPTS):
            s.options.mean, rounds = aim, SHRINK_AFTER + SHRINK_ROUNDS
            if not (self.strict or s.options.symmetric):
                # On a small board, starting again pays better than many rounds of repair.
                rounds = min(rounds, (2 + cells * cells * cells // 250000) << min(attempt // 8, 10))
            if randomize(s) and self.has_its_mean() and self.refine(rounds) and self.has_its_mean():
                return 1
            if not self.has_its_mean():  # offset the next attempt's target against this one's error
                aim += 1 if 16 * s.land < self.mean * s.islands else -1
                aim = max(16, self.mean - 8, min(aim, self.mean + 8))
            if self.meter.work > limit:
                break
        return 0

    cdef bint has_its_mean(self) noexcept nogil:
        cdef Solution* s = &self.solution
        cdef int excess = abs(self.mean * s.islands - 16 * s.land)
        return not self.strict or 100 * <int64_t>excess <= 15 * <int64_t>self.mean * s.islands

    cdef int refine(self, int rounds) except -1 nogil:
        cdef int round, lack, aim = self.solution.options.mean
        place_numbers(&self.solution)
        self.solve(False)
        self.remember()
        for round in range(rounds):
            if self.proved:
                return 1
            if round > SHRINK_AFTER:
                self.solution.options.mean = max(aim - aim * (round - SHRINK_AFTER) // SHRINK_ROUNDS, 16)
            lack = mean_shortfall(&self.solution)
            self.repair_everywhere(lack, round)
            if self.repairs.size == 0:
                continue
            if self.solve(True) and self.weigh_repairs():
                if not self.keep_good_repairs(lack, round):
                    continue
                self.solve(True)
            if not self.board.undecided and not self.proved:
                self.solve(False)
            self.remember()
        return self.proved

    cdef inline CellStatus* status(self, int p) noexcept nogil:
        return &self.statuses[within(p, self.board.size)]

    cdef inline Repair* repair_at(self, int index) noexcept nogil:
        return <Repair*>&self.repairs.data[within(3 * index, self.repairs.size)]

    cdef int solve(self, bint with_givens) except -1 nogil:
        # Return how many cells stay undecided.
        cdef Board* b = &self.board
        cdef int row, column, p, numbers
        for row in range(b.height):
            for column in range(b.width):
                p = cell_of(b, row, column)
                self.numbers[row * b.width + column] = cell_at(&self.solution, p).size
                self.answer[p] = LAND if cell_at(&self.solution, p).home else SEA
        load(b, self.numbers)
        numbers = b.decided.size
        for p in range(b.size if with_givens else 0):
            if self.status(p).known and self.status(p).distance >= GIVEN_DISTANCE:
                put(b, p, self.answer[p], GIVEN)
        self.proved = b.decided.size == numbers
        if not (settle(b) and probe_exits(&self.prober, b, MOST_EXITS, False, INT64_MAX)):
            with gil:
                raise AssertionError("the solver refuted a solution that the generator made")
        self.proved &= b.undecided == 0
        return b.undecided

    cdef int remember(self) except -1 nogil:
        # Accept the changes so far, and record which cells the solver decided.
        cdef int p, state
        self.stuck.size = self.solution.history.size = 0
        for p in range(self.board.size):
            state = at(&self.board, p).state
            self.status(p).known = (state != UNDECIDED) & (cell_at(&self.solution, p).home != OUTSIDE)
            if state == UNDECIDED and self.answer[p] == LAND:
                push(&self.stuck, p)
        return 0

    cdef void forget_changes(self) noexcept nogil:
        cdef int p
        for p in range(self.board.size):
            self.status(p).distance = AWAY

    cdef int repair_everywhere(self, int lack, int round) except -1 nogil:
        cdef int* stuck = self.stuck.data
        cdef int i, k
        self.forget_changes()
        self.repairs.size = 0
        for i in range(self.stuck.size):
            k = i + below(&self.solution, self.stuck.size - i)
            stuck[i], stuck[k] = stuck[k], stuck[i]
            if self.status(stuck[i]).distance != AWAY:
                continue
            push(&self.repairs, stuck[i])
            push(&self.repairs, below(&self.solution, 1 << 30))
            push(&self.repairs, 0)
            if not self.apply(self.repairs.size // 3 - 1, lack, round):
                self.repairs.size -= 3
        return 0

    cdef int apply(self, int index, int lack, int round) except -1 nogil:
        # Make a repair. Mark the cells within SPACING of its changes as its own, by breadth-first search.
        cdef Solution* s = &self.solution
        cdef uint64_t random = s.random
        cdef int k, p, q, since = s.history.size, head = 0, distance
        s.random = mix(self.repair_at(index).seed)
        cdef bint repaired = repair(s, self.repair_at(index).cell, lack, round)
        s.random, s.flood.size = random, 0
        for k in range(since, s.history.size, 2):
            p = s.history.data[k]
            if self.status(p).distance:
                self.status(p).distance = 0
                add(&s.flood, p)
        while head < s.flood.size:
            p = s.flood.data[head]
            head += 1
            self.status(p).repair, distance = index, self.status(p).distance + 1
            for k in range(4 if distance < SPACING else 0):
                q = p + self.board.ring[2 * k]
                if self.status(q).distance > distance and cell_at(s, q).home != OUTSIDE:
                    self.status(q).distance = distance
                    add(&s.flood, q)
        self.meter.work += head // 2
        poll(&self.meter)
        return repaired

    cdef bint weigh_repairs(self) noexcept nogil:
        # Return whether any repair is to be taken back. A few bad ones are kept, to escape local minima.
        cdef int p, i
        cdef bint known, any_bad = False
        for p in range(self.board.size):
            if self.status(p).distance != AWAY:
                known = at(&self.board, p).state != UNDECIDED
                self.repair_at(self.status(p).repair).loss += self.status(p).known - known
        for i in range(self.repairs.size // 3):
            if self.repair_at(i).loss > 0 and below(&self.solution, 20) == 0:
                self.repair_at(i).loss = 0
            any_bad |= self.repair_at(i).loss > 0
        return any_bad

    cdef int keep_good_repairs(self, int lack, int round) except -1 nogil:
        # One repair may rely on another to keep the sea whole, so take back all and make the good ones
        # again. Return whether there were any.
        cdef int i
        cdef bint kept = False
        revert(&self.solution, 0)
        self.forget_changes()
        for i in range(self.repairs.size // 3):
            if self.repair_at(i).loss <= 0:
                kept |= self.apply(i, lack, round)
        return kept
