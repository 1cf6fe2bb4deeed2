"""The complete search: propagate, probe to a fixpoint, then guess and backtrack.

It is one flat loop over state that the caller owns. It returns at each solution and whenever its
work runs out, and the next call goes on from there.
"""

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span, as_int32, first
from fastgrid.nonogram.board import (
    BOARD_COUNTERS,
    CONFLICT,
    PAUSED,
    TRAIL,
    WORK,
    Board,
    assign,
    assign_cells,
    board_in,
    board_words,
    clear,
    place_of,
    propagate,
    start_remembering,
    sweep_if_small,
    undo,
    write_cells,
)
from fastgrid.nonogram.packed import meets_clues
from fastgrid.nonogram.probing import (
    Probes,
    best_guess,
    first_undecided,
    mark_due,
    next_probe,
    probes_in,
    probes_words,
    record_half,
)

UNFINISHED, SOLUTION, LAST_SOLUTION, EXHAUSTED = range(4)

PROBES, GUESSES, FOUND, PROVED = range(BOARD_COUNTERS, BOARD_COUNTERS + 4)
_DEPTH, _PHASE, _MARK, _SEEN, _ROW, _SPRINT, _WORK_AT_NEWS, _PROBES_AT_NEWS = range(PROVED + 1, PROVED + 9)
_NODE, _FIRST_HALF, _SECOND_HALF, _BACKTRACK = range(4)

# Where solutions are dense, probing only wastes time. So after a solution, or after much probing with
# no news, the search sprints: it guesses blindly until it has met some conflicts.
_CONFLICTS_AFTER_SOLUTION, _CONFLICTS_AFTER_SILENCE, _SILENCE = 8, 64, 10_000_000
_PROBES_BEFORE_MEMO = 16


@inline
def search_words(height: int, width: int) -> int:
    return board_words(height, width) + probes_words(height, width) + height * width // 2 + 1


@inner
def begin(state: Span, clues: Span, givens: Span, has_givens: bool) -> None:
    """Set up `search_words` of state for a packed puzzle."""
    board = board_in(state, clues)
    if not clear(board):
        board.counters[_PHASE] = _BACKTRACK
        return
    if has_givens:
        assign_cells(board, givens)
    sweep_if_small(board)


@inline
def _choose(board: Board, probes: Probes) -> tuple[int, bool]:
    """Return the literal to try next on a settled board, and whether as a probe or as a guess."""
    cells, counters = board.height * board.width, board.counters
    counters[WORK] += 4 + (cells >> 6)
    if counters[PROBES] == 0:
        counters[_SEEN] = -1
        for slot in range(2 * cells):
            probes.implied_by[slot] = 0
    if counters[_SPRINT] > 0:
        return first_undecided(board), False
    if counters[_SEEN] != counters[TRAIL]:
        mark_due(board, probes, counters[_SEEN])
        counters[WORK] += cells >> 5
        counters[_SEEN], counters[_WORK_AT_NEWS] = counters[TRAIL], counters[WORK]
        counters[_PROBES_AT_NEWS] = counters[PROBES]
    if counters[WORK] - counters[_WORK_AT_NEWS] > _SILENCE:
        counters[_SPRINT] = _CONFLICTS_AFTER_SILENCE
        return first_undecided(board), False
    lit = next_probe(board, probes, counters[_ROW], counters[_PROBES_AT_NEWS], counters[GUESSES] == 0)
    if lit < 0:
        return best_guess(board, probes), False
    counters[_ROW] = place_of(lit)[0]
    return lit, True


@inner
def search(state: Span, clues: Span, work_limit: int, may_probe: bool, out: Span) -> int:
    """Go on until WORK reaches its limit or there is news.

    Writes a solution to `out`. Without `may_probe` it is UNFINISHED as soon as line logic is stuck.
    The first PROVED entries of the trail hold in every solution.
    """
    board = board_in(state, clues)
    cells, counters = board.height * board.width, board.counters
    rest = state + board_words(board.height, board.width)
    probes, guesses = (
        probes_in(rest, board.height, board.width),
        first(as_int32(rest + probes_words(board.height, board.width)), cells),
    )
    while True:
        phase = counters[_PHASE]
        outcome = CONFLICT if phase == _BACKTRACK else propagate(board, work_limit)
        if phase == _NODE and counters[_DEPTH] == 0 and counters[FOUND] == 0:
            counters[PROVED] = counters[TRAIL]
        if outcome == PAUSED:
            break

        if phase in (_FIRST_HALF, _SECOND_HALF):
            mark = counters[_MARK]
            lit, counters[_PHASE] = board.trail[mark], _NODE
            agreed = 0 if outcome == CONFLICT else record_half(board, probes, mark, counters[PROBES])
            undo(board, mark)
            if outcome == CONFLICT:
                assign(board, lit ^ 1)
            elif phase == _FIRST_HALF:
                assign(board, lit ^ 1)
                counters[_PHASE] = _SECOND_HALF
            for at in range(agreed):
                assign(board, probes.agreed[at])
        elif outcome == CONFLICT:
            if counters[_DEPTH] == 0:
                counters[_PHASE] = _BACKTRACK
                return EXHAUSTED
            counters[_DEPTH] -= 1
            counters[_SPRINT] -= 1
            lit = board.trail[guesses[counters[_DEPTH]]]
            undo(board, guesses[counters[_DEPTH]])
            assign(board, lit ^ 1)
            counters[_PHASE], counters[_SEEN] = _NODE, -1
        elif counters[TRAIL] == cells:
            write_cells(board, cells, out)
            if not meets_clues(out, clues):
                raise AssertionError("the search found a picture that breaks a clue")
            counters[FOUND] += 1
            counters[_PHASE], counters[_SPRINT] = _BACKTRACK, _CONFLICTS_AFTER_SOLUTION
            return SOLUTION if counters[_DEPTH] else LAST_SOLUTION
        elif not may_probe:
            break
        else:
            lit, probing = _choose(board, probes)
            if probing:
                counters[PROBES] += 1
                if counters[PROBES] == _PROBES_BEFORE_MEMO:
                    start_remembering(board)
                counters[_PHASE], counters[_MARK] = _FIRST_HALF, counters[TRAIL]
            else:
                guesses[counters[_DEPTH]] = counters[TRAIL]
                counters[_DEPTH] += 1
                counters[GUESSES] += 1
            assign(board, lit)
    return UNFINISHED
