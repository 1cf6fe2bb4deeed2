"""The order in which mends are tried: one change, then a few, and at worst a new puzzle."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.nurikabe.generate.generator import CompiledGenerator
from fastgrid.nurikabe.mend.solvable import nearest_solvable, single_changes
from fastgrid.nurikabe.mend.trials import Clues, Trial, attempt, cells_of, edited
from fastgrid.nurikabe.mend.unique import make_unique
from fastgrid.nurikabe.model import Nurikabe

_EFFORTS = (1, 6)


def mend(puzzle: Nurikabe, solutions: list[Grid], deadline: Deadline) -> tuple[Nurikabe, NDArray[np.bool_]]:
    draft = puzzle.clues
    trial = next(filter(None, (_search(draft, deadline, effort) for effort in _EFFORTS)), None)
    trial = trial or _afresh(puzzle, deadline)
    for cell in cells_of(trial.clues != draft):  # a later change may have made an earlier one needless
        restored = attempt(edited(trial.clues, {cell: int(draft[cell])}), deadline)
        trial = restored if restored.unique else trial
    return Nurikabe(trial.clues, solution=trial.solutions[0]), trial.clues != draft


def _search(draft: Clues, deadline: Deadline, effort: int) -> Trial | None:
    whole = attempt(draft, deadline, 4 * effort)
    if whole.solutions:
        return make_unique(whole, deadline, effort)
    solvable = []
    for trial in single_changes(draft, deadline, effort):
        if trial.unique:
            return trial
        solvable += [trial] * bool(trial.solutions)
    start = min(solvable, key=lambda trial: int(trial.open.sum()), default=None)
    start = start or nearest_solvable(draft, deadline, effort)
    return start and make_unique(start, deadline, effort)


def _afresh(puzzle: Nurikabe, deadline: Deadline) -> Trial:
    generator = CompiledGenerator(puzzle.width, puzzle.height, {"style": "packed"})
    rows = next(
        rows for rows, made in (generator.candidates(0, at, 1, deadline) for at in count()) if made[0]
    )
    (clues,), (solution,) = Nurikabe._unpack(rows, puzzle._shape, False)
    return Trial(clues, [solution], True, np.zeros(puzzle._shape, np.bool_))
