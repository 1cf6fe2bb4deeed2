"""The complete search: propagate, probe to a fixpoint, then guess and backtrack.

It is one flat loop over state that the caller owns. It returns at each solution and whenever its
work runs out, and the next call goes on from there.
"""

import numpy as np

from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.nonogram.clue_kernels import coloured, meets_clues_quickly
from fastgrid.nonogram.solve.board_kernels import (
    BOARD_COUNTERS,
    CONFLICT,
    COUNTERS,
    PAUSED,
    TRAIL,
    WORK,
    Board,
    assign,
    assign_cells,
    board_in,
    clear,
    is_full,
    opposite,
    place_of,
    propagate,
    start_memo,
    strike,
    sweep_first,
    undo,
    write_cells,
)
from fastgrid.nonogram.solve.narrow_kernels import copy_board, is_narrow, probe_narrow
from fastgrid.nonogram.solve.probing_kernels import (
    Probes,
    best_guess,
    clear_probes,
    first_undecided,
    mark_due,
    next_probe,
    next_value,
    probes_in,
    record_turn,
)

UNFINISHED, SOLUTION, LAST_SOLUTION, EXHAUSTED = range(4)

WORK_A_CALL = 1_500_000
"""Some 20 ms, after which the host looks at the clock."""

# The search's counters, which follow the board's.
(
    PROBES,
    GUESSES,
    FOUND,  # solutions
    PROVED,  # the part of the trail that holds in every solution
    _DEPTH,  # guesses in force
    _PHASE,
    _MARK,  # the trail's size before the current probe
    _SEEN,  # the trail's size when probes were last marked as due
    _PLAIN_CONFLICTS,  # conflicts left in plain backtracking, after which probing starts again
    _WORK_AT_CHANGE,  # the work done when the board last changed
    _TRYING,  # the literal of the current probe
    _TURN,  # how many values the current probe has tried
    _RESTART_IN,  # conflicts left before the opening guesses are taken back
) = range(BOARD_COUNTERS, BOARD_COUNTERS + 13)
assert _RESTART_IN < COUNTERS
_NODE, _PROBING, _BACKTRACK = range(3)

# Where solutions are dense, probing only wastes time. So after a solution, or after much probing that
# decides nothing, the search is plain backtracking until it has met some conflicts.
_CONFLICTS_AFTER_SOLUTION, _CONFLICTS_AFTER_STALL, _STALL_WORK = 8, 64, 10_000_000
# What line logic leaves of a colour puzzle most often has many solutions, so its search opens with plain
# backtracking, and restarts if that finds none.
_CONFLICTS_AT_FIRST = 12
_CELLS_PROBED_BEFORE_MEMO = 2000  # probes times the area: on a small board, the memo seldom pays for itself
_EXTRA_WORK = 50  # for each cell, granted to a search that is still proving cells


@inline
def _search_in(room: Arena, clues: Span) -> tuple[Board, Probes, Span]:
    """Lay out a search. The last part holds, for each guess, the trail's size before it and its literal."""
    board = board_in(room, clues)
    return board, probes_in(room, board), take(room, np.int32, 2 * board.height * board.width)


@inline
def search_words(clues: Span) -> int:
    room = measuring()
    _search_in(room, clues)
    return words_taken(room)


@inner
def begin(state: Span, clues: Span, givens: Span, has_givens: bool) -> None:
    """Set up `search_words` of state for a packed puzzle."""
    board = board_in(arena(state), clues)
    if not clear(board):
        board.counters[_PHASE] = _BACKTRACK
        return
    if has_givens:
        assign_cells(board, givens)
    sweep_first(board)
    board.counters[_RESTART_IN] = board.counters[_PLAIN_CONFLICTS] = (
        _CONFLICTS_AT_FIRST if coloured(clues) else 0
    )


@inline
def _choose(board: Board, probes: Probes) -> tuple[int, bool]:
    """Return the literal to try next on a settled board, and whether as a probe or as a guess."""
    cells, counters = board.height * board.width, board.counters
    counters[WORK] += 4 + (cells >> 6)
    if counters[_PLAIN_CONFLICTS] > 0:
        return first_undecided(board), False
    if counters[PROBES] == 0:
        counters[_SEEN] = -1
        clear_probes(board, probes, not is_narrow(board))
    if counters[_SEEN] != counters[TRAIL]:
        mark_due(board, probes, counters[_SEEN])
        counters[WORK] += cells >> 5
        counters[_SEEN], counters[_WORK_AT_CHANGE] = counters[TRAIL], counters[WORK]
        if is_narrow(board):
            copy_board(board, probes)
    if counters[WORK] - counters[_WORK_AT_CHANGE] > _STALL_WORK:
        counters[_PLAIN_CONFLICTS] = _CONFLICTS_AFTER_STALL
        return first_undecided(board), False
    lit = next_probe(board, probes, counters[GUESSES] == 0)
    if lit < 0:
        return best_guess(board, probes), False
    return lit, True


@inline
def _end_turn(board: Board, probes: Probes, failed: bool) -> None:
    """Learn from the value that a probe has tried, and try its next if there is one."""
    counters = board.counters
    lit, mark, counters[_PHASE] = counters[_TRYING], counters[_MARK], _NODE
    agreed = 0 if failed else record_turn(board, probes, lit, mark, counters[PROBES], counters[_TURN])
    undo(board, mark)
    row, column = place_of(lit)
    following = next_value(board, row, column, lit & 31)
    if failed:
        strike(board, opposite(board, lit))
    elif following >= 0:
        counters[_PHASE], counters[_TRYING], counters[_TURN] = _PROBING, following, counters[_TURN] + 1
        assign(board, following)
    else:
        for at in range(agreed):
            strike(board, probes.agreed[at])


@inner
def search(state: Span, clues: Span, work_limit: int, may_probe: bool, out: Span) -> int:
    """Go on until there is a solution, there are no more, or WORK reaches its limit.

    Writes a solution to `out`. Without `may_probe` it is UNFINISHED as soon as line logic is stuck.
    A search that is still proving cells may pass the limit, by _EXTRA_WORK for each cell.
    The first PROVED entries of the trail hold in every solution.
    """
    board, probes, guesses = _search_in(arena(state), clues)
    height, width, counters = board.height, board.width, board.counters
    latest = counters[WORK] + WORK_A_CALL
    while True:
        phase = counters[_PHASE]
        outcome = CONFLICT if phase == _BACKTRACK else propagate(board, work_limit)
        if phase == _NODE and counters[_DEPTH] == 0 and counters[FOUND] == 0:
            if counters[TRAIL] > counters[PROVED]:
                work_limit = max(work_limit, min(counters[WORK] + _EXTRA_WORK * height * width, latest))
            counters[PROVED] = counters[TRAIL]
        if outcome == PAUSED:
            break

        if phase == _PROBING:
            _end_turn(board, probes, outcome == CONFLICT)
        elif outcome == CONFLICT:
            if counters[_DEPTH] == 0:
                counters[_PHASE] = _BACKTRACK
                return EXHAUSTED
            counters[_DEPTH] -= 1
            counters[_PLAIN_CONFLICTS] -= 1
            counters[_RESTART_IN] -= 1
            counters[_PHASE], counters[_SEEN] = _NODE, -1
            if counters[_RESTART_IN] == 0 and counters[FOUND] == 0:
                undo(board, guesses[0])
                counters[_DEPTH] = counters[GUESSES] = 0
            else:
                undo(board, guesses[2 * counters[_DEPTH]])
                strike(board, opposite(board, guesses[2 * counters[_DEPTH] + 1]))
        elif is_full(board):
            write_cells(board, counters[TRAIL], out)
            if not meets_clues_quickly(out, clues, board.scratch):
                raise AssertionError("the search found a picture that breaks a clue")
            counters[FOUND] += 1
            counters[_PHASE], counters[_PLAIN_CONFLICTS] = _BACKTRACK, _CONFLICTS_AFTER_SOLUTION
            return SOLUTION if counters[_DEPTH] else LAST_SOLUTION
        elif not may_probe or counters[WORK] >= work_limit:
            break
        else:
            lit, probing = _choose(board, probes)
            if probing:
                counters[PROBES] += 1
                if is_narrow(board):
                    if not probe_narrow(board, probes, lit, counters[PROBES]):
                        counters[_PHASE] = _BACKTRACK
                    continue
                if counters[PROBES] == 1 + _CELLS_PROBED_BEFORE_MEMO // (height * width):
                    start_memo(board)
                counters[_PHASE], counters[_MARK] = _PROBING, counters[TRAIL]
                counters[_TRYING], counters[_TURN] = lit, 0
            else:
                guesses[2 * counters[_DEPTH]], guesses[2 * counters[_DEPTH] + 1] = counters[TRAIL], lit
                counters[_DEPTH] += 1
                counters[GUESSES] += 1
            assign(board, lit)
    return UNFINISHED
