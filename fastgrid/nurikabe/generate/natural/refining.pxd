# Varying a solution wherever reasoning gets stuck, until reasoning alone decides every cell.
#
# A round varies the solution at many stuck places, well apart, and solves once. Far from any change, what was
# deduced before is taken as given, so the reasoning is local. The repairs that left their own neighbourhood
# worse are mostly taken back. Only a last solve from the numbers alone proves that the puzzle is unique.

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport EASY, MEDIUM, Level
from fastgrid.native.base cimport Ints, Meter, add, allocate, failed, give_up, reserve, within
from fastgrid.native.job cimport DEFECT
from fastgrid.nurikabe.board cimport (
    JUST_ENOUGH_ROOM, LAND, LAST_CELL, SEA, UNDECIDED, WALL, WHAT_IF, Board, Cell, at, cell_of, give, load,
    put, read, release, resize,
)
from fastgrid.nurikabe.explain.grading cimport Grader, advance, begin, init_grader, release_grader
from fastgrid.nurikabe.generate.natural.annealing cimport drift, vary
from fastgrid.nurikabe.generate.natural.looks cimport Isle
from fastgrid.nurikabe.generate.natural.moves cimport flip, renumber, take_back
from fastgrid.nurikabe.generate.natural.sketch cimport (
    ANYTHING, Move, Sketch, all_faults, init_sketch, move_at, moves_made, pick, place, release_sketch,
)
from fastgrid.nurikabe.generate.natural.themes cimport EVERY_WHAT_IF, NO_WHAT_IFS, WhatIfs
from fastgrid.nurikabe.generate.natural.windows cimport WindowTables
from fastgrid.nurikabe.rules.propagation cimport settle
from fastgrid.nurikabe.solve.probe cimport Prober, prepare, refutes, release_prober


cdef struct CellStatus:
    # What is known about one cell of the sketch.
    bint decided  # by reasoning, before this round
    bint found  # by reasoning, in the last solve
    bint open  # it is close to a change, so it has to be deduced again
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
    CellStatus* statuses
    Ints stuck  # land that is not decided
    Ints repairs  # of this round
    Ints replay  # of Move


cdef enum:
    REOPENED = 1  # cells this close to the box of a changed island are deduced again
    SPACING = 5  # no other repair of the round starts this close to it
    LOSS_ODDS = 30  # in hundredths: that a repair is kept, for each cell that it loses
    FRONTIER = 3  # a stuck cell with so many decided neighbours is where a repair is likeliest to help
    BONUS_A_ROUND = 5  # each round adds this to the score for an island
    PATIENCE = 100  # after so many rounds, each lets a repair spoil the looks by LEEWAY_A_ROUND more
    LEEWAY_A_ROUND = 6
    CELLS_A_DRIFT = 30
    SLOWEST_PACE = 150  # the most cells that count towards a board's `pace`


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


cdef inline bint solve(Refiner* r, bint locally) noexcept nogil:
    # Set `found`, and each repair's loss. Return whether no cell was taken as given.
    cdef const Sketch* s = &r.sketch
    cdef int row, column, p, givens = 0
    cdef CellStatus* status
    publish(r)
    for row in range(s.height if locally else 0):
        for column in range(s.width):
            p = place(s, row, column)
            if r.statuses[p].decided and not r.statuses[p].open:
                r.grid[row * s.width + column] = s.homes[p] == 0
                givens += 1
    reason(r, locally)
    for row in range(s.height):
        for column in range(s.width):
            status = &r.statuses[place(s, row, column)]
            status.found = r.grid[row * s.width + column] >= 0
            if locally and blamed_repair(r, status):
                repair_at(r, blamed_repair(r, status)).loss += status.decided - status.found
    return givens == 0


cdef inline void remember(Refiner* r) noexcept nogil:
    # Take what the last solve found, but for the neighbourhoods of repairs that were taken back.
    cdef const Sketch* s = &r.sketch
    cdef int row, column, p, number
    cdef CellStatus* status
    r.stuck.size = 0
    for row in range(s.height):
        for column in range(s.width):
            p = place(s, row, column)
            status = &r.statuses[p]
            number = blamed_repair(r, status)
            if number == 0 or repair_at(r, number).kept:
                status.decided = status.found
            status.open = status.repair = 0
            if not status.decided and s.homes[p]:
                add(&r.stuck, p)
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
        decided += r.statuses[p + r.sketch.ring[k]].decided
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


cdef inline void repair_everywhere(Refiner* r, int leeway) noexcept nogil:
    cdef Sketch* s = &r.sketch
    cdef int* stuck = r.stuck.data
    cdef int i, k, first
    for i in range(r.stuck.size):
        k, first = i + pick(s, r.stuck.size - i), moves_made(s)
        stuck[i], stuck[k] = stuck[k], stuck[i]
        if r.statuses[stuck[i]].repair:
            continue
        if on_frontier(r, stuck[i]) or i + 1 == r.stuck.size or pick(s, 8) == 0:
            if vary(s, stuck[i], leeway):
                record_repair(r, stuck[i], first)


cdef inline bint keep_good_repairs(Refiner* r, int start, int loss_odds) noexcept nogil:
    # One repair may rely on another to keep the sea whole, so take back all and make the good ones again.
    # Return whether all were kept.
    cdef Sketch* s = &r.sketch
    cdef int number, i, since, ints = sizeof(Move) // sizeof(int)
    cdef bint all_kept = True
    cdef Repair* repair
    cdef const Move* move
    for number in range(1, r.repairs.size // 4 + 1):
        repair = repair_at(r, number)
        for _ in range(repair.loss):
            repair.kept = repair.kept and pick(s, 100) < loss_odds
        all_kept &= repair.kept
    if all_kept:
        return True
    r.replay.size = 0
    if reserve(s.meter, &r.replay, s.history.size - start * ints) < 0:
        return False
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
    return False


cdef inline bint refine(Refiner* r, int rounds) noexcept nogil:
    # Return whether reasoning from the numbers alone decided every cell within so many rounds. If so, the
    # last solve was of the sketch as it now is. On a larger board, reasoning takes more rounds to spread, so
    # standards are lowered more slowly: they go by the `age`, which is 100 after `pace` rounds.
    cdef int round, start, age, pace = max(100, min(r.sketch.width * r.sketch.height, <int>SLOWEST_PACE))
    cdef bint proved
    memset(r.statuses, 0, r.sketch.size * sizeof(CellStatus))
    r.repairs.size = 0
    solve(r, False)
    remember(r)
    for round in range(rounds):
        if r.stuck.size == 0 or failed(r.board.meter):
            break
        start, age = moves_made(&r.sketch), min(round * 100 // pace, 1000)
        r.sketch.island_bonus = r.island_bonus + (0 if r.sketch.theme.mean else BONUS_A_ROUND * age)
        repair_everywhere(r, LEEWAY_A_ROUND * max(age - PATIENCE, 0))
        if r.repairs.size == 0:
            continue
        proved = solve(r, True)
        proved &= keep_good_repairs(r, start, LOSS_ODDS)
        remember(r)
        if r.stuck.size == 0 and not proved:
            solve(r, False)
            remember(r)
    return r.stuck.size == 0 and not failed(r.board.meter)  # with all the land decided, the rest is sea


cdef inline void polish(Refiner* r, int rounds) noexcept nogil:
    # Let a puzzle that has been refined drift, wherever the same cells can still be deduced nearby. That
    # undoes what the repairs did to its looks and did not need. It then has to be refined again.
    cdef Sketch* s = &r.sketch
    cdef int row, p, first, start
    for _ in range(rounds):
        start = moves_made(s)
        for _ in range(1 + s.width * s.height // CELLS_A_DRIFT):
            row, first = pick(s, s.height), moves_made(s)
            p = place(s, row, pick(s, s.width))
            if not r.statuses[p].repair and drift(s, p):
                record_repair(r, move_at(&s.history, first).cell, first)
        if r.repairs.size:
            solve(r, True)
            keep_good_repairs(r, start, 0)
            remember(r)
