# Makes a puzzle from a random solution, by repairing the places where the solver gets stuck.
#
# A round repairs many places at once, well apart, and solves again. The repairs that left their own
# neighbourhood worse are taken back. Far from any repair, cells that were deduced before are taken as given,
# so a puzzle is finished only when a solve from its numbers alone decides every cell.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs, free

from fastgrid.native.base cimport Ints, Meter, add, allocate, failed, give_up, poll, reserve, within
from fastgrid.native.job cimport DEFECT
from fastgrid.native.random cimport GOLDEN_STEP, mix
from fastgrid.nurikabe.board cimport GIVEN, LAND, SEA, UNDECIDED, Board, at, cell_of, load, put
from fastgrid.nurikabe.explain.grading cimport Grader, init_grader, release_grader
from fastgrid.nurikabe.generate.packed.growth cimport randomize
from fastgrid.nurikabe.generate.packed.repairs cimport place_numbers, repair
from fastgrid.nurikabe.generate.packed.solution cimport (
    OUTSIDE, IslandOptions, Solution, below, cell_at, init_solution, mean_shortfall, release_solution, revert,
)
from fastgrid.nurikabe.generate.request cimport PLAIN_LAND, Request
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport probe_exits

cdef enum:
    DEFAULT_MEAN = 58  # in sixteenths of a cell
    SPACING = 8  # the least distance between two repairs of a round
    GIVEN_DISTANCE = 4  # cells at least this far from every change keep their deduced values as givens
    AWAY = 255  # the distance of a cell that is near no change
    MOST_EXITS = 10  # what-ifs are tried only on islands with at most this many exits
    SHRINK_AFTER = 300  # after this many rounds, aim at smaller islands, which are easier to make unique
    SHRINK_ROUNDS = 600  # the target mean then falls linearly towards 0, over this many rounds
    MOST_ATTEMPTS = 200
    EFFORT = 60000  # the work, for each cell up to MOST_CELLS, after which no new solution is begun
    MOST_CELLS = 5000


cdef struct CellStatus:
    # What the search knows about one cell.
    bint known  # whether the solver decided it
    int distance  # from the nearest change of this round, or AWAY
    int repair  # the repair that made that change


cdef struct Repair:
    # One repair, which can be made again from its seed.
    int cell, seed
    int loss  # how many more cells it left undecided


cdef struct Packer:
    # Makes candidates for one thread. Zeroed before `init_packer`, and released after its last use.
    Grader grader
    Board* board  # the grader's
    Solution solution
    Meter* meter
    int32_t* numbers  # row by row
    uint8_t* answer  # in the board's order
    CellStatus* statuses
    Ints stuck  # land that reasoning did not decide
    Ints repairs  # of Repair
    int mean  # the mean island, in sixteenths of a cell
    bint strict  # whether each puzzle's own must be within 15% of it
    bint proved  # whether the last solve decided every cell from the numbers alone


cdef inline int packed_mean(const Request* request) noexcept nogil:
    if request.mean or not request.max_island:
        return request.mean or DEFAULT_MEAN
    return min(<int>DEFAULT_MEAN, 12 * request.max_island + 4)


cdef inline int init_packer(Packer* packer, const Request* request, Meter* meter) noexcept nogil:
    cdef int mean = packed_mean(request), largest = request.max_island or (1 if mean == 16 else mean // 4)
    cdef Board* b = &packer.grader.board
    packer.board, packer.meter, packer.mean, packer.strict = b, meter, mean, request.mean != 0
    if init_grader(&packer.grader, request.width, request.height, meter) < 0:
        return -1
    init_solution(&packer.solution, b, IslandOptions(mean, largest, request.symmetric))
    packer.numbers = <int32_t*>allocate(meter, b.size, sizeof(int32_t))
    packer.grader.prober.answer = packer.answer = <uint8_t*>allocate(meter, b.size, 1)
    packer.statuses = <CellStatus*>allocate(meter, b.size, sizeof(CellStatus))
    reserve(meter, &packer.stuck, b.size)
    reserve(meter, &packer.repairs, 3 * b.size)
    return -1 if failed(meter) else 0


cdef inline void release_packer(Packer* packer) noexcept nogil:
    release_grader(&packer.grader)
    release_solution(&packer.solution)
    free(packer.numbers)
    free(packer.answer)
    free(packer.statuses)
    free(packer.stuck.data)
    free(packer.repairs.data)


cdef inline void publish(Packer* packer) noexcept nogil:
    # Write the solution to `numbers` and `answer`.
    cdef const Board* b = packer.board
    cdef int row, column, p
    for row in range(b.height):
        for column in range(b.width):
            p = cell_of(b, row, column)
            packer.numbers[row * b.width + column] = cell_at(&packer.solution, p).size
            packer.answer[p] = LAND if cell_at(&packer.solution, p).home else SEA


cdef inline void write_packed_row(Packer* packer, uint8_t* row) noexcept nogil:
    cdef int p, home
    for p in range(packer.board.size):
        home = cell_at(&packer.solution, p).home
        if home != OUTSIDE:
            row[0] = cell_at(&packer.solution, p).size if home == p else PLAIN_LAND if home else 0
            row += 1


cdef inline bint make_packed(Packer* packer, uint64_t seed, uint64_t index) noexcept nogil:
    # Return whether the solution is now that of a unique puzzle.
    cdef int64_t cells = min(packer.board.width * packer.board.height, <int>MOST_CELLS)
    cdef int64_t limit = packer.meter.work + EFFORT * cells
    cdef int aim = packer.mean
    cdef Solution* s = &packer.solution
    cdef int attempt, rounds
    s.random = mix(mix(seed + GOLDEN_STEP) ^ mix(~index))
    for attempt in range(MOST_ATTEMPTS):
        s.options.mean, rounds = aim, SHRINK_AFTER + SHRINK_ROUNDS
        if not (packer.strict or s.options.symmetric):
            # On a small board, starting again pays better than many rounds of repair.
            rounds = min(rounds, (2 + cells * cells * cells // 250000) << min(attempt // 8, 10))
        if randomize(s) and has_its_mean(packer) and refine(packer, rounds) and has_its_mean(packer):
            return True
        if not has_its_mean(packer):  # offset the next attempt's target against this one's error
            aim += 1 if 16 * s.land < packer.mean * s.islands else -1
            aim = max(16, packer.mean - 8, min(aim, packer.mean + 8))
        if packer.meter.work > limit or failed(packer.meter):
            break
    return False


cdef inline bint has_its_mean(Packer* packer) noexcept nogil:
    cdef Solution* s = &packer.solution
    cdef int excess = abs(packer.mean * s.islands - 16 * s.land)
    return not packer.strict or 100 * <int64_t>excess <= 15 * <int64_t>packer.mean * s.islands


cdef inline bint refine(Packer* packer, int rounds) noexcept nogil:
    cdef int round, lack, aim = packer.solution.options.mean
    place_numbers(&packer.solution)
    solve(packer, False)
    remember(packer)
    for round in range(rounds):
        if packer.proved or failed(packer.meter):
            break
        if round > SHRINK_AFTER:
            packer.solution.options.mean = max(aim - aim * (round - SHRINK_AFTER) // SHRINK_ROUNDS, 16)
        lack = mean_shortfall(&packer.solution)
        repair_everywhere(packer, lack, round)
        if packer.repairs.size == 0:
            continue
        if solve(packer, True) and weigh_repairs(packer):
            if not keep_good_repairs(packer, lack, round):
                continue
            solve(packer, True)
        if not packer.board.undecided and not packer.proved:
            solve(packer, False)
        remember(packer)
    return packer.proved


cdef inline CellStatus* status(Packer* packer, int p) noexcept nogil:
    return &packer.statuses[within(p, packer.board.size)]


cdef inline Repair* repair_at(Packer* packer, int index) noexcept nogil:
    return <Repair*>&packer.repairs.data[within(3 * index, packer.repairs.size)]


cdef inline int solve(Packer* packer, bint with_givens) noexcept nogil:
    # Return how many cells stay undecided.
    cdef Board* b = packer.board
    cdef int p, numbers
    publish(packer)
    load(b, packer.numbers)
    numbers = b.decided.size
    for p in range(b.size if with_givens else 0):
        if status(packer, p).known and status(packer, p).distance >= GIVEN_DISTANCE:
            put(b, p, packer.answer[p], GIVEN)
    packer.proved = b.decided.size == numbers
    if settle(b) == 0 or not probe_exits(&packer.grader.prober, b, MOST_EXITS, False, INT64_MAX):
        give_up(packer.meter, DEFECT)  # the puzzle has a solution
    packer.proved &= b.undecided == 0
    return b.undecided


cdef inline void remember(Packer* packer) noexcept nogil:
    # Accept the changes so far, and record which cells the solver decided.
    cdef int p, state
    packer.stuck.size = packer.solution.history.size = 0
    for p in range(packer.board.size):
        state = at(packer.board, p).state
        status(packer, p).known = (state != UNDECIDED) & (cell_at(&packer.solution, p).home != OUTSIDE)
        if state == UNDECIDED and packer.answer[p] == LAND:
            add(&packer.stuck, p)


cdef inline void forget_changes(Packer* packer) noexcept nogil:
    cdef int p
    for p in range(packer.board.size):
        status(packer, p).distance = AWAY


cdef inline void repair_everywhere(Packer* packer, int lack, int round) noexcept nogil:
    cdef int* stuck = packer.stuck.data
    cdef int i, k
    forget_changes(packer)
    packer.repairs.size = 0
    for i in range(packer.stuck.size):
        k = i + below(&packer.solution, packer.stuck.size - i)
        stuck[i], stuck[k] = stuck[k], stuck[i]
        if status(packer, stuck[i]).distance != AWAY or poll(packer.meter) < 0:
            continue
        add(&packer.repairs, stuck[i])
        add(&packer.repairs, below(&packer.solution, 1 << 30))
        add(&packer.repairs, 0)
        if not apply(packer, packer.repairs.size // 3 - 1, lack, round):
            packer.repairs.size -= 3


cdef inline bint apply(Packer* packer, int index, int lack, int round) noexcept nogil:
    # Make a repair. Mark the cells within SPACING of its changes as its own, by breadth-first search.
    cdef Solution* s = &packer.solution
    cdef uint64_t random = s.random
    cdef int k, p, q, since = s.history.size, head = 0, distance
    s.random = mix(repair_at(packer, index).seed)
    cdef bint repaired = repair(s, repair_at(packer, index).cell, lack, round)
    s.random, s.flood.size = random, 0
    for k in range(since, s.history.size, 2):
        p = s.history.data[k]
        if status(packer, p).distance:
            status(packer, p).distance = 0
            add(&s.flood, p)
    while head < s.flood.size:
        p = s.flood.data[head]
        head += 1
        status(packer, p).repair, distance = index, status(packer, p).distance + 1
        for k in range(4 if distance < SPACING else 0):
            q = p + packer.board.ring[2 * k]
            if status(packer, q).distance > distance and cell_at(s, q).home != OUTSIDE:
                status(packer, q).distance = distance
                add(&s.flood, q)
    packer.meter.work += head // 2
    return repaired


cdef inline bint weigh_repairs(Packer* packer) noexcept nogil:
    # Return whether any repair is to be taken back. A few bad ones are kept, to escape local minima.
    cdef int p, i
    cdef bint known, any_bad = False
    for p in range(packer.board.size):
        if status(packer, p).distance != AWAY:
            known = at(packer.board, p).state != UNDECIDED
            repair_at(packer, status(packer, p).repair).loss += status(packer, p).known - known
    for i in range(packer.repairs.size // 3):
        if repair_at(packer, i).loss > 0 and below(&packer.solution, 20) == 0:
            repair_at(packer, i).loss = 0
        any_bad |= repair_at(packer, i).loss > 0
    return any_bad


cdef inline bint keep_good_repairs(Packer* packer, int lack, int round) noexcept nogil:
    # One repair may rely on another to keep the sea whole, so take back all and make the good ones
    # again. Return whether there were any.
    cdef int i
    cdef bint kept = False
    revert(&packer.solution, 0)
    forget_changes(packer)
    for i in range(packer.repairs.size // 3):
        if repair_at(packer, i).loss <= 0:
            kept |= apply(packer, i, lack, round)
    return kept
