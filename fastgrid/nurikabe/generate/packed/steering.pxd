# Steering a finished puzzle to a level, one change at a time.
#
# Where the level's techniques get stuck, an island is repaired. Where easier ones are enough, numbers are
# moved at random, which undoes the help that they were placed to give.

from libc.stdint cimport int64_t, uint64_t

from fastgrid.engine.kind cimport EASY, EXPERT, HARD, SOLVED, Level
from fastgrid.native.base cimport add, poll
from fastgrid.native.random cimport mix
from fastgrid.nurikabe.board cimport JUST_ENOUGH_ROOM, LAND, LAST_CELL, UNDECIDED, Board, at, framed, load
from fastgrid.nurikabe.explain.grading cimport Grader, advance, begin, solve_by_probing
from fastgrid.nurikabe.generate.packed.repairs cimport repair
from fastgrid.nurikabe.generate.packed.solution cimport (
    Solution, below, cell_at, mean_shortfall, mirror, revert, set_number,
)
from fastgrid.nurikabe.generate.packed.uniqueness cimport Packer, has_its_mean, make_packed, publish
from fastgrid.nurikabe.rules.propagation cimport settle

cdef enum:
    STUCK_COST = 16  # added to the cost of a puzzle that is too hard, so that any too easy one costs less
    SETBACK = 30  # a puzzle that is too easy may be swapped for one with about this many cells undecided
    MOST_HARDENINGS = 400
    CELLS_A_REPAIR = 30  # a round makes one more repair for each so many cells of undecided land


cdef inline bint make_packed_level(Packer* packer, Level level, uint64_t seed, uint64_t index) noexcept nogil:
    # Make a unique puzzle, and climb until its cost is 0. Return whether it did; the grader has its tallies.
    cdef Solution* s = &packer.solution
    cdef int rounds = 400 + 3 * packer.board.size, best, idle = 0, hardenings = 0, round, cost
    cdef bint changed, by_solver
    seed ^= 0x1E3779B97F4A7C15ULL * (1 + level)  # or each level would start from the same puzzles
    if not make_packed(packer, seed, index):
        return False
    s.random, s.options.mean = mix(mix(~seed) ^ mix(index + 1)), packer.mean
    best = cost_of(packer, level, &by_solver)
    keep(packer, by_solver)
    for round in range(rounds):
        if best == 0 or hardenings == MOST_HARDENINGS or poll(packer.meter) < 0:
            break
        if not packer.strict and level < HARD:  # small islands are easier, so aim lower as rounds pass
            s.options.mean = max(packer.mean - <int64_t>packer.mean * round // rounds, 16)
        idle += 1
        if packer.stuck.size:
            changed = ease(packer, idle)
        else:
            changed = harden(packer, idle)
            changed |= harden(packer, idle)
            hardenings += 1
        if changed and has_its_mean(packer):
            cost = cost_of(packer, level, &by_solver)
            if cost <= (best if packer.stuck.size else STUCK_COST + SETBACK) or below(s, 100) == 0:
                best, idle = cost, 0 if cost < best else idle
                keep(packer, by_solver)
        revert(s, 0)
    return best == 0


cdef inline bint ease(Packer* packer, int idle) noexcept nogil:
    cdef Solution* s = &packer.solution
    cdef bint changed = False
    for _ in range(1 + packer.stuck.size // (CELLS_A_REPAIR + 5 * idle)):
        changed |= repair(s, packer.stuck.data[below(s, packer.stuck.size)], mean_shortfall(s), idle)
    return changed


cdef inline bint harden(Packer* packer, int idle) noexcept nogil:
    cdef Solution* s = &packer.solution
    cdef int width = packer.board.width, p = framed(below(s, width * packer.board.height), width)
    cdef int home = cell_at(s, p).home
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


cdef inline int cost_of(Packer* packer, Level level, bint* by_solver) noexcept nogil:
    # How far the puzzle is from the level. Most are rejected by the solver's rules, which are faster
    # than grading. `by_solver` then says that the position is on the board, and not in the grader's view.
    cdef Board* b = packer.board
    cdef Grader* g = &packer.grader
    publish(packer)
    if level >= HARD:
        begin(g, packer.numbers, NULL)
        solve_by_probing(g, level == HARD)
    else:
        load(b, packer.numbers)
        if level == EASY:
            b.rules &= ~(1 << LAST_CELL | 1 << JUST_ENOUGH_ROOM)
        settle(b)
    by_solver[0] = True
    if b.undecided:
        return STUCK_COST + 1 + b.undecided
    if level == EXPERT:
        begin(g, packer.numbers, NULL)
        if solve_by_probing(g, True):
            return 1
    by_solver[0] = False
    begin(g, packer.numbers, NULL)
    if advance(g, level) != SOLVED:
        return STUCK_COST + 1 + g.view.undecided // 4  # a near miss: the solver's rules finished it
    return level - g.level


cdef inline void keep(Packer* packer, bint by_solver) noexcept nogil:
    # Accept the changes, so that there is nothing to revert.
    cdef int p, state
    packer.stuck.size = packer.solution.history.size = 0
    for p in range(packer.board.size):
        state = at(packer.board, p).state if by_solver else packer.grader.view.state[p]
        if state == UNDECIDED and packer.answer[p] == LAND:
            add(&packer.stuck, p)
