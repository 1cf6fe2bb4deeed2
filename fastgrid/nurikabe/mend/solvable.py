"""Changes that give a draft a solution. A `?` in place of a number asks the solver what it should be."""

from collections.abc import Iterator

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.nurikabe.mend.trials import Cell, Clues, Trial, attempt, cells_of, edited, island_at
from fastgrid.nurikabe.model import ANY_SIZE

_FARTHEST = 6  # a number is tried this far from its value, besides the sizes that the solver finds


def single_changes(draft: Clues, deadline: Deadline, effort: int) -> Iterator[Trial]:
    """Yield trials of the draft with one number changed or removed, the likeliest first."""
    suspects: dict[Cell, list[int]] = {}
    for cell in cells_of(draft):
        relaxed = attempt(edited(draft, {cell: ANY_SIZE}), deadline, effort)
        sizes = list(dict.fromkeys(len(island_at(solution, cell)) for solution in relaxed.solutions))
        for size in sizes:
            yield attempt(edited(draft, {cell: size}), deadline, effort)
        if not relaxed.complete:
            suspects[cell] = sizes
    for distance in range(1, _FARTHEST + 1):
        for cell, tried in suspects.items():
            for size in (int(draft[cell]) - distance, int(draft[cell]) + distance):
                if 0 < size <= draft.size and size not in tried:
                    yield attempt(edited(draft, {cell: size}), deadline, effort)
    for cell in cells_of(draft):
        yield attempt(edited(draft, {cell: 0}), deadline, effort)


def nearest_solvable(draft: Clues, deadline: Deadline, effort: int) -> Trial | None:
    """Keep as many of the numbers' places as can be, and then as many of their values."""
    cells = cells_of(draft) or [(0, 0)]
    trial = attempt(edited(np.zeros_like(draft), {cells[0]: ANY_SIZE}), deadline, 8 * effort, 1)
    trial = _adopt(trial, dict.fromkeys(cells[1:], ANY_SIZE), deadline, effort)
    placed = [cell for cell in cells if trial.clues[cell] and draft[cell]]
    trial = _adopt(
        trial, {cell: int(draft[cell]) for cell in sorted(placed, key=draft.__getitem__)}, deadline, effort
    )
    if not trial.solutions:
        return None
    unsized = cells_of((trial.clues == ANY_SIZE) & (draft != ANY_SIZE))
    sized = edited(trial.clues, {cell: len(island_at(trial.solutions[0], cell)) for cell in unsized})
    found = attempt(sized, deadline, effort)
    return found if found.solutions else found._replace(solutions=trial.solutions)


def _adopt(trial: Trial, changes: dict[Cell, int], deadline: Deadline, effort: int) -> Trial:
    """Make all the changes if a solution is then found, or else as many of each half as can be."""
    if not changes:
        return trial
    if (whole := attempt(edited(trial.clues, changes), deadline, effort, 1)).solutions:
        return whole
    items = list(changes.items())
    for half in (items[: len(items) // 2], items[len(items) // 2 :]) if len(items) > 1 else ():
        trial = _adopt(trial, dict(half), deadline, effort)
    return trial
