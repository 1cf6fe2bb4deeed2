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
from fastgrid.nurikabe.generate.growth cimport lay_out
from fastgrid.nurikabe.generate.layout cimport (
    OUTSIDE, Layout, Style, below, mean_shortfall, mix, plot, release_layout, revert, shape_layout,
)
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, probe_exits, release_prober
from fastgrid.nurikabe.generate.repairs cimport place_numbers, repair
from fastgrid.nurikabe.rules.propagation cimport settle

cdef enum:
    PLAIN_LAND = 255  # in a packed puzzle, in which sea is 0 and a number is itself
    SPACING = 8  # between repairs, in steps
    DOUBT = 4  # cells this far from a change are taken as given
    AWAY = 255
    MOST_EXITS = 10  # of an island that is probed
    PATIENCE = 300  # rounds, after which the islands may get smaller...
    EASING = 600  # ...until, in this many more, they would have no size
    MOST_LAYOUTS = 200
    EFFORT = 60000  # the work, for each cell up to MOST_CELLS, after which no new layout is begun
    MOST_CELLS = 5000

LAND_BYTE = PLAIN_LAND


cdef struct Spot:
    # What the maker knows about one cell.
    bint known  # whether the solver decided it
    int distance  # from the nearest change of this round, or AWAY
    int site  # the repair that made that change


cdef struct Site:
    # One repair, which can be made again from its seed.
    int cell, seed
    int loss  # how many more cells it left undecided


cdef class Maker:
    """Makes candidates of one size and style, for one thread.

    `mean` is the mean island in sixteenths of a cell. If `strict`, each puzzle's own is within 15% of it.
    """

    cdef Board board
    cdef Layout layout
    cdef Prober prober
    cdef Meter meter
    cdef int32_t* numbers
    cdef uint8_t* answer
    cdef Spot* spots
    cdef Ints stuck  # land that the solver did not decide
    cdef Ints sites  # of Site
    cdef int mean
    cdef bint strict
    cdef bint proved  # whether the last solve decided every cell from the numbers alone

    def __cinit__(self, int width, int height, int mean, bint strict, int largest, bint symmetric):
        self.mean, self.strict = mean, strict
        resize(&self.board, width, height, &self.meter)
        shape_layout(&self.layout, &self.board, Style(mean, min(largest, PLAIN_LAND - 1), symmetric))
        prepare(&self.prober, &self.board)
        self.numbers = <int32_t*>allocate(width * height, sizeof(int32_t))
        self.prober.answer = self.answer = <uint8_t*>allocate(self.board.size, 1)
        self.spots = <Spot*>allocate(self.board.size, sizeof(Spot))

    def __dealloc__(self):
        release(&self.board)
        release_layout(&self.layout)
        release_prober(&self.prober)
        free(self.numbers)
        free(self.answer)
        free(self.spots)
        free(self.stuck.data)
        free(self.sites.data)

    def fill(self, uint64_t seed, uint64_t start, rows, made, deadline):
        """Pack candidates from `start` on into `rows`, a byte a cell, and mark the successes in `made`."""
        cdef Py_ssize_t i, count = len(rows), area = self.board.width * self.board.height
        cdef uint8_t* cells = <uint8_t*>writable(rows, count * area, 1)
        cdef uint8_t* succeeded = <uint8_t*>writable(made, count, 1)
        self.meter.deadline = <void*>deadline
        try:
            with nogil:
                for i in range(count):
                    self.layout.random = mix(mix(seed + 0x9E3779B97F4A7C15ULL) ^ mix(~(start + i)))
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
            home = plot(&self.layout, p).home
            if home != OUTSIDE:
                row[0] = plot(&self.layout, p).size if home == p else PLAIN_LAND if home else 0
                row += 1

    cdef int make(self) except -1 nogil:
        cdef int64_t cells = min(self.board.width * self.board.height, <int>MOST_CELLS)
        cdef int64_t limit = self.meter.work + EFFORT * cells
        cdef int aim = self.mean
        cdef Layout* a = &self.layout
        cdef int attempt, rounds
        for attempt in range(MOST_LAYOUTS):
            a.style.mean, rounds = aim, PATIENCE + EASING
            if not (self.strict or a.style.symmetric):
                # On a small board, a fresh layout is likelier to work out than a stubborn one.
                rounds = min(rounds, (2 + cells * cells * cells // 250000) << min(attempt // 8, 10))
            if lay_out(a) and self.has_its_mean() and self.refine(rounds) and self.has_its_mean():
                return 1
            if not self.has_its_mean():  # aim to the other side next time
                aim += 1 if 16 * a.land < self.mean * a.islands else -1
                aim = max(16, self.mean - 8, min(aim, self.mean + 8))
            if self.meter.work > limit:
                break
        return 0

    cdef bint has_its_mean(self) noexcept nogil:
        cdef Layout* a = &self.layout
        cdef int excess = abs(self.mean * a.islands - 16 * a.land)
        return not self.strict or 100 * <int64_t>excess <= 15 * <int64_t>self.mean * a.islands

    cdef int refine(self, int rounds) except -1 nogil:
        cdef int round, lack, aim = self.layout.style.mean
        place_numbers(&self.layout)
        self.solve(False)
        self.remember()
        for round in range(rounds):
            if self.proved:
                return 1
            if round > PATIENCE:
                self.layout.style.mean = max(aim - aim * (round - PATIENCE) // EASING, 16)
            lack = mean_shortfall(&self.layout)
            self.repair_everywhere(lack, round)
            if self.sites.size == 0:
                continue
            if self.solve(True) and self.weigh_repairs():
                if not self.keep_good_repairs(lack, round):
                    continue
                self.solve(True)
            if not self.board.undecided and not self.proved:
                self.solve(False)
            self.remember()
        return self.proved

    cdef inline Spot* spot(self, int p) noexcept nogil:
        return &self.spots[within(p, self.board.size)]

    cdef inline Site* site(self, int index) noexcept nogil:
        return <Site*>&self.sites.data[within(3 * index, self.sites.size)]

    cdef int solve(self, bint with_givens) except -1 nogil:
        # Return how many cells stay undecided.
        cdef Board* b = &self.board
        cdef int row, column, p, numbers
        for row in range(b.height):
            for column in range(b.width):
                p = cell_of(b, row, column)
                self.numbers[row * b.width + column] = plot(&self.layout, p).size
                self.answer[p] = LAND if plot(&self.layout, p).home else SEA
        load(b, self.numbers)
        numbers = b.decided.size
        for p in range(b.size if with_givens else 0):
            if self.spot(p).known and self.spot(p).distance >= DOUBT:
                put(b, p, self.answer[p], GIVEN)
        self.proved = b.decided.size == numbers
        if not (settle(b) and probe_exits(&self.prober, b, MOST_EXITS, False, INT64_MAX)):
            with gil:
                raise AssertionError("the solver refuted a solution that the generator made")
        self.proved &= b.undecided == 0
        return b.undecided

    cdef int remember(self) except -1 nogil:
        # Accept the layout as it is, with what the solver made of it.
        cdef int p, state
        self.stuck.size = self.layout.history.size = 0
        for p in range(self.board.size):
            state = at(&self.board, p).state
            self.spot(p).known = (state != UNDECIDED) & (plot(&self.layout, p).home != OUTSIDE)
            if state == UNDECIDED and self.answer[p] == LAND:
                push(&self.stuck, p)
        return 0

    cdef void forget_changes(self) noexcept nogil:
        cdef int p
        for p in range(self.board.size):
            self.spot(p).distance = AWAY

    cdef int repair_everywhere(self, int lack, int round) except -1 nogil:
        cdef int* stuck = self.stuck.data
        cdef int i, k
        self.forget_changes()
        self.sites.size = 0
        for i in range(self.stuck.size):
            k = i + below(&self.layout, self.stuck.size - i)
            stuck[i], stuck[k] = stuck[k], stuck[i]
            if self.spot(stuck[i]).distance != AWAY:
                continue
            push(&self.sites, stuck[i])
            push(&self.sites, below(&self.layout, 1 << 30))
            push(&self.sites, 0)
            if not self.apply(self.sites.size // 3 - 1, lack, round):
                self.sites.size -= 3
        return 0

    cdef int apply(self, int index, int lack, int round) except -1 nogil:
        # Make a site's repair, and claim the cells around whatever it changed.
        cdef Layout* a = &self.layout
        cdef uint64_t random = a.random
        cdef int k, p, q, since = a.history.size, head = 0, distance
        a.random = mix(self.site(index).seed)
        cdef bint repaired = repair(a, self.site(index).cell, lack, round)
        a.random, a.flood.size = random, 0
        for k in range(since, a.history.size, 2):
            p = a.history.data[k]
            if self.spot(p).distance:
                self.spot(p).distance = 0
                add(&a.flood, p)
        while head < a.flood.size:
            p = a.flood.data[head]
            head += 1
            self.spot(p).site, distance = index, self.spot(p).distance + 1
            for k in range(4 if distance < SPACING else 0):
                q = p + self.board.ring[2 * k]
                if self.spot(q).distance > distance and plot(a, q).home != OUTSIDE:
                    self.spot(q).distance = distance
                    add(&a.flood, q)
        self.meter.work += head // 2
        poll(&self.meter)
        return repaired

    cdef bint weigh_repairs(self) noexcept nogil:
        # Return whether any repair is to be taken back. A few bad ones are kept, to get out of ruts.
        cdef int p, i
        cdef bint known, any_bad = False
        for p in range(self.board.size):
            if self.spot(p).distance != AWAY:
                known = at(&self.board, p).state != UNDECIDED
                self.site(self.spot(p).site).loss += self.spot(p).known - known
        for i in range(self.sites.size // 3):
            if self.site(i).loss > 0 and below(&self.layout, 20) == 0:
                self.site(i).loss = 0
            any_bad |= self.site(i).loss > 0
        return any_bad

    cdef int keep_good_repairs(self, int lack, int round) except -1 nogil:
        # One repair may rely on another to keep the sea whole, so take back all and make the good ones
        # again. Return whether there were any.
        cdef int i
        cdef bint kept = False
        revert(&self.layout, 0)
        self.forget_changes()
        for i in range(self.sites.size // 3):
            if self.site(i).loss <= 0:
                kept |= self.apply(i, lack, round)
        return kept
