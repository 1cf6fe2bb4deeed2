# Varying a solution wherever reasoning gets stuck, until reasoning alone decides every cell.
#
# Far from a change, what was deduced before is taken as given, so the reasoning is local. A repair that does
# not help its neighbourhood is mostly taken back. Only a last solve from the numbers alone proves uniqueness.
#
# Each repair is judged in turn, on the bitboards of a patch. But while much of a large board is stuck, or for
# reasoning that bitboards lack, a round makes many repairs, well apart, and solves the whole board once.

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport EASY, MEDIUM, Level
from fastgrid.native.base cimport Ints, Meter, add, add_if, allocate, failed, give_up, reserve, within
from fastgrid.native.job cimport DEFECT
from fastgrid.nurikabe.board cimport (
    JUST_ENOUGH_ROOM, LAND, LAST_CELL, SEA, UNDECIDED, WALL, WHAT_IF, Board, Cell, at, cell_of, give, load,
    put, read, release, resize,
)
from fastgrid.nurikabe.explain.grading cimport Grader, advance, begin, init_grader, release_grader
from fastgrid.nurikabe.generate.natural.annealing cimport vary
from fastgrid.nurikabe.generate.natural.looks cimport Isle
from fastgrid.nurikabe.generate.natural.moves cimport flip, renumber, take_back
from fastgrid.nurikabe.generate.natural.patches cimport (
    Patch, centre_patch, deduce, fits_a_patch, keep_deductions,
)
from fastgrid.nurikabe.generate.natural.sketch cimport (
    ANYTHING, Move, Sketch, all_faults, init_sketch, move_at, moves_made, pick, place, release_sketch,
)
from fastgrid.nurikabe.generate.natural.themes cimport EVERY_WHAT_IF, NO_WHAT_IFS, VAST_AREA, WhatIfs
from fastgrid.nurikabe.generate.natural.windows cimport WindowTables
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, refutes, release_prober


cdef struct CellStatus:
    # What is known about one cell of the sketch.
    bint found  # by reasoning, in the last solve
    bint open  # it is close to a change, so it has to be deduced again
    int tries  # repairs tried close by
    int repair  # the repair of this round that is near it, counted from 1, or 0


cdef struct Refiner:
    # Zeroed before `init_refiner`, and released after its last use.
    Sketch sketch
    Board board
    Prober prober
    Grader grader
    Level ceiling  # the hardest reasoning allowed
    WhatIfs what_ifs
    bint exact  # whether the grader does it, and not the solver, which is quicker and close to it
    int island_bonus  # the sketch's, in the first round
    int32_t* numbers  # row by row
    int8_t* grid  # row by row: 1, 0 and -1
    uint8_t* answer  # in the board's order
    uint8_t* queued  # likewise: whether it is in `queue`
    Ints queue  # cells of the board at which to try a what-if
    uint8_t* decided  # in the sketch's order: by reasoning, before this round
    CellStatus* statuses
    Ints stuck  # land that is not decided
    Ints repairs  # of this round
    Ints replay  # of Move


cdef enum:
    REOPENED = 1  # cells this close to the box of a changed island are deduced again
    SPACING = 5  # no other repair of the round starts this close to it
    LOSS_ODDS = 20  # in hundredths: that a repair is kept, for each cell that it loses
    NEUTRAL_ODDS = 30  # and that it is kept if it neither loses nor gains, unless the board is vast
    FRONTIER = 3  # a stuck cell with so many decided neighbours is where a repair is likeliest to help
    MOST_TURNS = 10  # an island gets no more repairs than one of this size
    CELLS_A_REPAIR = 80  # of a round whose repairs are judged in turn
    CELLS_A_STUCK = 25  # with fewer than this for each that is stuck, a large board is solved whole
    # Standards fall with a place's age: the repairs tried there, and up to LAST_AGE as the rounds run out.
    LAST_AGE = 400
    MOST_AGE = 1000
    BONUS_BY_AGE = 4  # added to the score for an island
    PATIENCE = 100  # past this age, a repair may spoil the looks by LEEWAY_BY_AGE more for each
    LEEWAY_BY_AGE = 6


cdef struct Repair:
    # Four ints.
    int first, end  # its moves
    int loss  # how many more cells it left undecided
    bint kept


cdef inline int init_refiner(
    Refiner* r, int width, int height, const int* weights, const WindowTables* tables, Meter* meter
) noexcept nogil:
    init_sketch(&r.sketch, width, height, weights, tables, meter)
    resize(&r.board, width, height, meter)
    prepare(&r.prober, &r.board)
    init_grader(&r.grader, width, height, meter)
    r.numbers = <int32_t*>allocate(meter, width * height, sizeof(int32_t))
    r.grid = <int8_t*>allocate(meter, width * height, 1)
    r.prober.answer = r.grader.prober.answer = r.answer = <uint8_t*>allocate(meter, r.board.size, 1)
    r.queued = <uint8_t*>allocate(meter, r.board.size, 1)
    r.decided = <uint8_t*>allocate(meter, r.sketch.size, 1)
    r.statuses = <CellStatus*>allocate(meter, r.sketch.size, sizeof(CellStatus))
    reserve(meter, &r.stuck, r.board.size)
    reserve(meter, &r.repairs, 4 * r.board.size)
    return -1 if failed(meter) else 0


cdef inline void release_refiner(Refiner* r) noexcept nogil:
    release_sketch(&r.sketch)
    release(&r.board)
    release_prober(&r.prober)
    release_grader(&r.grader)
    free(r.numbers)
    free(r.grid)
    free(r.answer)
    free(r.decided)
    free(r.statuses)
    free(r.queued)
    free(r.queue.data)
    free(r.stuck.data)
    free(r.repairs.data)
    free(r.replay.data)


cdef inline Repair* repair_at(Refiner* r, int number) noexcept nogil:
    return <Repair*>&r.repairs.data[within(4 * number - 4, r.repairs.size)]


cdef inline int blamed_repair(const Refiner* r, const CellStatus* status) noexcept nogil:
    # The repair that gets the credit or the blame for a cell, or 0. A round's only repair gets it for all.
    return 1 if r.repairs.size == 4 else status.repair


cdef inline void publish(Refiner* r) noexcept nogil:
    # Write the sketch to `numbers` and `answer`, and leave only the numbers decided in `grid`.
    cdef const Sketch* s = &r.sketch
    cdef int row, column, p
    for row in range(s.height):
        for column in range(s.width):
            p = place(s, row, column)
            r.numbers[row * s.width + column] = s.isles[p].size if s.homes[p] == p else 0
            r.grid[row * s.width + column] = 0 if s.homes[p] == p else -1
            r.answer[cell_of(&r.board, row, column)] = LAND if s.homes[p] else SEA


cdef inline void enqueue(Refiner* r, int p) noexcept nogil:
    # Only a what-if against the known answer can fail, so each cell has one to try.
    cdef const Cell* cell = at(&r.board, p)
    if cell.state != UNDECIDED or r.queued[p]:
        return
    if r.what_ifs != EVERY_WHAT_IF and not (r.answer[p] == LAND and cell.owner):
        return
    if reserve(r.board.meter, &r.queue, 1) == 0:
        r.queued[p] = True
        add(&r.queue, p)


cdef inline bint try_what_ifs(Refiner* r, bint locally) noexcept nogil:
    # Try the cells near this round's changes, or all, and then those near any that get decided. Return
    # whether any did.
    cdef Board* b = &r.board
    cdef const Sketch* s = &r.sketch
    cdef int row, column, i, k, p, since, head = 0, before = b.undecided
    r.queue.size = 0
    r.prober.round += 1
    for row in range(s.height):
        for column in range(s.width):
            if not locally or r.statuses[place(s, row, column)].open:
                enqueue(r, cell_of(b, row, column))
    while head < r.queue.size:
        p, since = r.queue.data[head], b.decided.size
        head, r.queued[p] = head + 1, False
        if at(b, p).state != UNDECIDED or not refutes(&r.prober, b, p, SEA + LAND - r.answer[p]):
            continue
        put(b, p, r.answer[p], WHAT_IF)
        settle(b)
        r.prober.round += 1
        for i in range(since, b.decided.size):
            for k in range(8):
                p = b.decided.data[i] + b.ring[k]
                enqueue(r, p)
                if at(b, p).state != WALL:
                    enqueue(r, p + b.ring[k])
    return b.undecided < before


cdef inline void reason(Refiner* r, bint locally) noexcept nogil:
    # Decide what can be decided in `grid`.
    cdef Board* b = &r.board
    cdef int row, column, state
    if not r.exact:
        load(b, r.numbers)
        give(b, r.grid)
        if r.ceiling == EASY:
            b.rules &= ~(1 << LAST_CELL | 1 << JUST_ENOUGH_ROOM)
        if settle(b) and r.what_ifs != NO_WHAT_IFS:
            while b.undecided and try_what_ifs(r, locally) and not locally:
                pass
        if b.broken:
            give_up(b.meter, DEFECT)  # the puzzle has a solution
        read(b, r.grid)
        if r.ceiling != MEDIUM or b.undecided == 0:
            return
    begin(&r.grader, r.numbers, r.grid)
    advance(&r.grader, r.ceiling)
    for row in range(b.height):
        for column in range(b.width):
            state = r.grader.view.state[cell_of(b, row, column)]
            r.grid[row * b.width + column] = (state == SEA) - (state == UNDECIDED)


cdef inline void solve(Refiner* r, bint locally) noexcept nogil:
    # Set `found`, and each repair's loss.
    cdef const Sketch* s = &r.sketch
    cdef int row, column, p
    cdef CellStatus* status
    publish(r)
    for row in range(s.height if locally else 0):
        for column in range(s.width):
            p = place(s, row, column)
            if r.decided[p] and not r.statuses[p].open:
                r.grid[row * s.width + column] = s.homes[p] == 0
    reason(r, locally)
    for row in range(s.height):
        for column in range(s.width):
            p = place(s, row, column)
            status = &r.statuses[p]
            status.found = r.grid[row * s.width + column] >= 0
            if locally and blamed_repair(r, status):
                repair_at(r, blamed_repair(r, status)).loss += r.decided[p] - status.found


cdef inline void remember(Refiner* r) noexcept nogil:
    # Take what the last solve found, but for the neighbourhoods of repairs that were taken back.
    cdef const Sketch* s = &r.sketch
    cdef int row, column, p, number
    cdef CellStatus* status
    for row in range(s.height):
        for column in range(s.width):
            p = place(s, row, column)
            status = &r.statuses[p]
            number = blamed_repair(r, status)
            if number == 0 or repair_at(r, number).kept:
                r.decided[p] = status.found
            status.open = status.repair = 0
    r.repairs.size = 0


cdef inline void claim(Refiner* r, const Isle* isle, int number) noexcept nogil:
    # Mark the cells round an island that a repair has changed.
    cdef const Sketch* s = &r.sketch
    cdef int row, column, distance, away
    cdef bint near
    cdef CellStatus* status
    for row in range(max(isle.top - SPACING, 0), min(isle.bottom + SPACING + 1, s.height)):
        away = max(isle.top - row, row - isle.bottom, 0)
        for column in range(max(isle.left - SPACING + away, 0),
                            min(isle.right + SPACING - away + 1, s.width)):
            status = &r.statuses[place(s, row, column)]
            distance = away + max(isle.left - column, column - isle.right, 0)
            near = distance <= REOPENED
            status.repair += (number - status.repair) * (near | (status.repair == 0))
            status.open |= near


cdef inline bint on_frontier(const Refiner* r, int p) noexcept nogil:
    cdef int k, decided = 0
    for k in range(8):
        decided += r.decided[p + r.sketch.ring[k]]
    return decided >= FRONTIER


cdef inline bint is_within(const Isle* a, const Isle* b) noexcept nogil:
    return b.top <= a.top and a.bottom <= b.bottom and b.left <= a.left and a.right <= b.right


cdef inline void record_repair(Refiner* r, int p, int first) noexcept nogil:
    # The moves from `first` on were made for the sake of cell p.
    cdef const Sketch* s = &r.sketch
    cdef Isle box = Isle(0, 1, s.rows[p], s.rows[p], s.columns[p], s.columns[p], 0)
    cdef int index, k, number = r.repairs.size // 4 + 1
    cdef const Move* move
    r.repairs.size += 4
    repair_at(r, number)[0] = Repair(first, moves_made(s), 0, True)
    claim(r, &box, number)
    for index in range(first, moves_made(s)):
        move = move_at(&s.history, index)
        for k in range(move.olds if move.news else 0, move.olds + move.news):
            if not is_within(&move.isles[k], &box):
                box = move.isles[k]
                claim(r, &box, number)


cdef inline int next_stuck(Refiner* r, int i) noexcept nogil:
    # Shuffle one more stuck cell into place i. Return it if it is to have a repair, and else 0.
    cdef Sketch* s = &r.sketch
    cdef int* stuck = r.stuck.data
    cdef int k = i + pick(s, r.stuck.size - i), p = stuck[k]
    stuck[i], stuck[k] = p, stuck[i]
    if r.decided[p] or r.statuses[p].repair:
        return 0
    if not (on_frontier(r, p) or i + 1 == r.stuck.size or pick(s, 8) == 0):
        return 0
    return p if pick(s, s.isles[s.homes[p]].size) < MOST_TURNS else 0


cdef inline bint try_repair(Refiner* r, int p, int age) noexcept nogil:
    cdef Sketch* s = &r.sketch
    cdef int k
    r.statuses[p].tries += 1
    for k in range(8):
        r.statuses[p + s.ring[k]].tries += 1
    age = min(age + r.statuses[p].tries, <int>MOST_AGE)
    s.island_bonus = r.island_bonus + (0 if s.theme.mean else BONUS_BY_AGE * age)
    return vary(s, p, LEEWAY_BY_AGE * max(age - PATIENCE, 0))


cdef inline bint is_worth_keeping(Sketch* s, int loss) noexcept nogil:
    for _ in range(loss):
        if pick(s, 100) >= LOSS_ODDS:
            return False
    return loss != 0 or s.width * s.height > VAST_AREA or pick(s, 100) < NEUTRAL_ODDS


cdef inline void keep_good_repairs(Refiner* r, int start) noexcept nogil:
    # One repair may rely on another to keep the sea whole, so take back all and make the good ones again.
    cdef Sketch* s = &r.sketch
    cdef int number, i, since, ints = sizeof(Move) // sizeof(int)
    cdef bint all_kept = True
    cdef Repair* repair
    cdef const Move* move
    for number in range(1, r.repairs.size // 4 + 1):
        repair = repair_at(r, number)
        repair.kept = is_worth_keeping(s, repair.loss)
        all_kept &= repair.kept
    if all_kept:
        return
    r.replay.size = 0
    if reserve(s.meter, &r.replay, s.history.size - start * ints) < 0:
        return
    r.replay.size = s.history.size - start * ints
    memcpy(r.replay.data, s.history.data + start * ints, r.replay.size * sizeof(int))
    take_back(s, start)
    for number in range(1, r.repairs.size // 4 + 1):
        repair, since = repair_at(r, number), moves_made(s)
        for i in range(repair.first, repair.end):
            move = move_at(&r.replay, i - start)
            if repair.kept and move.flips:
                repair.kept = flip(s, move.cell, move.dice, ANYTHING)
            elif repair.kept:
                repair.kept = renumber(s, move.cell, move.dice, ANYTHING)
        if not repair.kept or all_faults(s):
            repair.kept = False
            take_back(s, since)


cdef inline void repair_together(Refiner* r, int age) noexcept nogil:
    cdef int i, p, first, start = moves_made(&r.sketch)
    for i in range(r.stuck.size):
        p, first = next_stuck(r, i), moves_made(&r.sketch)
        if p and try_repair(r, p, age):
            record_repair(r, p, first)
    if r.repairs.size:
        solve(r, True)
        keep_good_repairs(r, start)
        remember(r)


cdef inline void repair_in_turn(Refiner* r, int age) noexcept nogil:
    cdef Sketch* s = &r.sketch
    cdef int i, p, first, left = 1 + s.width * s.height // CELLS_A_REPAIR
    cdef Patch patch
    for i in range(r.stuck.size):
        p, first = next_stuck(r, i), moves_made(s)
        if not (p and try_repair(r, p, age)):
            continue
        centre_patch(&patch, s, p)
        if is_worth_keeping(s, deduce(&patch, s, r.decided, first, r.what_ifs)):
            keep_deductions(&patch, s, r.decided)
        else:
            take_back(s, first)
        left -= 1
        if left == 0:
            return


cdef inline bint suits_patches(const Refiner* r) noexcept nogil:
    return not r.exact and r.ceiling > MEDIUM


cdef inline int list_stuck(Refiner* r) noexcept nogil:
    # Return how many cells are.
    cdef const Sketch* s = &r.sketch
    cdef Ints stuck = Ints(r.stuck.data, 0, r.stuck.room)
    cdef int p
    for p in range(place(s, 0, 0), place(s, s.height, 0)):
        add_if(&stuck, p, (s.homes[p] != 0) & (r.decided[p] == 0))
    r.stuck.size = stuck.size
    return stuck.size


cdef inline void solve_afresh(Refiner* r) noexcept nogil:
    cdef Patch patch
    if suits_patches(r) and fits_a_patch(&r.sketch):
        centre_patch(&patch, &r.sketch, 0)
        deduce(&patch, &r.sketch, r.decided, -1, r.what_ifs)
        keep_deductions(&patch, &r.sketch, r.decided)
    else:
        solve(r, False)
        remember(r)
    list_stuck(r)


cdef inline bint refine(Refiner* r, int rounds) noexcept nogil:
    # Return whether reasoning from the numbers alone decided every cell within so many rounds. If so, the
    # last solve was of the sketch as it now is.
    cdef Sketch* s = &r.sketch
    cdef int round, age
    memset(r.statuses, 0, s.size * sizeof(CellStatus))
    r.repairs.size = 0
    solve_afresh(r)
    for round in range(rounds):
        if r.stuck.size == 0 or failed(s.meter):
            break
        age = LAST_AGE * round // rounds * round // rounds
        if suits_patches(r) and (fits_a_patch(s) or r.stuck.size * CELLS_A_STUCK < s.width * s.height):
            repair_in_turn(r, age)
        else:
            repair_together(r, age)
        if list_stuck(r) == 0:
            solve_afresh(r)
    return r.stuck.size == 0 and not failed(s.meter)  # with all the land decided, the rest is sea
