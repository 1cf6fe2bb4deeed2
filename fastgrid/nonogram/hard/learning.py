"""Clause learning in this process, a share of work at a time, with the core in `native`.

It runs on the formula. With the line solver as its propagator, clauses can speak only of cells, and not of
where runs start: a conflict is then cheaper, but hard puzzles need far more of them.
"""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.nonogram.hard import findings as limits
from fastgrid.nonogram.hard._clauses import Clauses
from fastgrid.nonogram.hard.cnf_kernels import encode, most_literals
from fastgrid.nonogram.hard.findings import Findings

_BYTES_A_LITERAL = 40  # in a solver, with its watches and variables
_ASSUMED = 1e35  # a weight that some hundreds of conflicts cannot reach


def formula(found: Findings) -> tuple[int, NDArray[np.int32]]:
    """Encode the puzzle with all that is proved, or end the search if that would take too much memory."""
    needed = most_literals(found.puzzle) * _BYTES_A_LITERAL
    if needed > limits.MEMORY_LIMIT:
        limit = f"the memory limit of {limits.MEMORY_LIMIT >> 20:,} MiB"
        found.end(reason=f"the formula could take {needed >> 20:,} MiB, past {limit}")
    return encode(found.puzzle, found.known, True)


def has_room_for_two(found: Findings) -> bool:
    return 2 * most_literals(found.puzzle) * _BYTES_A_LITERAL <= limits.MEMORY_LIMIT


class Learner:
    """Each search looks for one more solution, or the proof that there is none."""

    def __init__(self, found: Findings, extra_decay: float = 1.0) -> None:
        variables, literals = formula(found)
        self._found, self._clauses = found, Clauses(variables, extra_decay)
        self._model = np.empty(found.variables, np.int8)
        self._blocked = self._conflicts = 0
        self._clauses.add(literals, self)

    def stopped(self) -> None:
        """Compiled code calls this as it would a deadline's."""
        self._found.poll()

    def search(self, work: int) -> None:
        self._block()
        try:
            answer = self._clauses.search(work, self._model, self)
        finally:
            self._count()
        self._take(answer)

    def search_near(self, picture: Grid, sureness: NDArray[np.float32], free: int, work: int) -> None:
        """Follow a picture, from its surest cells on, as far as the clues allow.

        All but the `free` least sure cells stay first in the order, as assumptions would, until refuted.
        """
        self._block()
        values = self._found.planes(picture).view(np.int8).ravel()
        order = np.argsort(np.where(self._found.known.ravel() < 0, sureness.ravel(), np.inf), kind="stable")
        weights = np.empty((values.size // picture.size, picture.size), np.float32)
        weights[:, order] = np.arange(picture.size) / picture.size
        weights[:, order[free:]] *= _ASSUMED
        try:
            answer = self._clauses.search_near(values, weights.ravel(), work, self._model, self)
        finally:
            self._count()
        self._take(answer)

    def _block(self) -> None:
        for solution in self._found.solutions[self._blocked :]:
            self._clauses.add(self._found.blocking_clause(solution), self)
            self._blocked += 1

    def _count(self) -> None:
        self._found.work["conflicts"] += self._clauses.conflicts - self._conflicts
        self._conflicts = self._clauses.conflicts

    def _take(self, answer: bool | None) -> None:
        if answer:
            self._found.add_model(self._model)
        elif answer is not None:
            self._found.end(complete=True)
        self._found.poll()
