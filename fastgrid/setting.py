"""For people who set puzzles of any kind: where a draft is loose, and how to make it unique."""

import numpy as np

from fastgrid.core.deadline import Cancel, Deadline, PollLimit
from fastgrid.core.errors import StoppedError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import engine_named
from fastgrid.core.options import check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.records import PuzzleLike, as_puzzle
from fastgrid.core.result import Result, Status
from fastgrid.engine import calls

_SAMPLED_SOLUTIONS = 6  # looked at to choose each given
_POLLS = 12  # the work budget of each of those searches: some tens of milliseconds
_STALE_KEYS = {"seed", "generator", "level", "score", "technique", "guessing", "lower_bound", "steps"}
_STALE_KEYS |= {"solutions", "complete", "known", "reason", "stats"}
"""What `generate`, `grade`, `explain` and `solve` said of a draft, which a change makes untrue."""


def forced(puzzle: PuzzleLike, *, timeout: float | None = None, cancel: Cancel | None = None) -> Grid | None:
    """Return the cells on which all solutions agree, with -1 elsewhere, or None if there is no solution.

    Raises StoppedError if `timeout` seconds pass, or the event `cancel` is set.
    """
    check_stops(timeout, cancel)
    return calls.forced(as_puzzle(puzzle), Deadline(timeout, cancel))


def mend(
    puzzle: PuzzleLike, givens: bool = False, *, timeout: float | None = None, cancel: Cancel | None = None
) -> Puzzle:
    """Return a unique puzzle, with its solution, few changes from a draft. `meta["changed"]` has their cells.

    A nonogram has cells of its picture flipped, and a Nurikabe its numbers changed, added or removed.
    With `givens`, an ambiguous draft keeps its clues and gains givens. Raises ImpossibleError for a
    nonogram with no picture to start from, and StoppedError as `forced` does.
    """
    check_stops(timeout, cancel)
    puzzle = as_puzzle(puzzle)
    deadline, engine = Deadline(timeout, cancel), engine_named(puzzle.kind)
    deadline.insist()
    result = calls.solve(puzzle, 2, deadline)
    if result.status is Status.UNKNOWN:
        raise StoppedError(result.reason)
    meta = {key: Status.UNIQUE.value if key == "status" else value for key, value in puzzle.meta.items()}
    if result.status is Status.UNIQUE:
        return puzzle._replace(solution=result.solutions[0], meta=meta | {"changed": []})
    stored = puzzle.solution
    if stored is not None and stored.min() >= 0 and calls.check(puzzle, stored).solved:
        result.solutions.insert(0, stored)
    elif result.solutions:  # a stored picture that breaks the clues is a start only if they have no solution
        puzzle = puzzle._replace(solution=None)
    old = np.full(puzzle._shape, -1, np.int8) if puzzle.givens is None else puzzle.givens
    if givens and result.solutions:
        mended, changed = puzzle._replace(solution=result.solutions[0]), np.zeros(puzzle._shape, np.bool_)
        new = _enough_givens(puzzle, result.solutions[0], old, deadline)
    else:
        mended, changed = engine.mend(puzzle, result.solutions, deadline)
        new = np.where(old == mended.solution, old, -1)
    meta = {key: value for key, value in meta.items() if key not in _STALE_KEYS}
    meta["changed"] = np.argwhere(changed | (new != old)).tolist()
    return mended._replace(givens=new, state=None, meta=meta)


def _enough_givens(puzzle: Puzzle, solution: Grid, old: Grid, deadline: Deadline) -> Grid:
    """Reveal, greedily, the cell that rules out the most other solutions. Then take back what is needless."""

    def attempt(limit: int) -> Result:
        result = calls.solve(puzzle._with_givens(givens), limit, PollLimit(deadline, _POLLS), 1)
        deadline.insist()
        return result

    givens, added = old.copy(), list[int]()
    while (result := attempt(_SAMPLED_SOLUTIONS)).status is not Status.UNIQUE:
        assert result.known is not None
        # A draft that is too hard to settle is eased by filled cells, where the most is still open.
        unproved = (result.known < 0) & (givens < 0)
        ruled_out = sum((other != solution).astype(int) for other in result.solutions)
        crowding = unproved.sum(0) + unproved.sum(1, keepdims=True)
        worth = (2 * ruled_out + (solution > 0)) * sum(solution.shape) + crowding
        added.append(cell := int(np.argmax(np.where(givens < 0, (1 + worth) * unproved, -1))))
        givens.flat[cell] = solution.flat[cell]
    for cell in added[:-1]:
        givens.flat[cell] = -1
        if attempt(2).status is not Status.UNIQUE:
            givens.flat[cell] = solution.flat[cell]
    return givens
