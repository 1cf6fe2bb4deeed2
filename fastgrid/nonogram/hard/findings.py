"""What the strategies that work on one puzzle have found between them."""

from collections import Counter
from threading import Lock

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.nonogram.model import Nonogram

MEMORY_LIMIT = 2 << 30
"""Bytes that a formula, or the solutions of one puzzle, may take."""

_BYTES_A_SOLUTION = 300  # beside its cells


class Over(Exception):
    """Unwinds a strategy once the search has ended, for whatever reason."""


class Findings:
    """Shared by racing threads."""

    def __init__(
        self, puzzle: Nonogram, limit: int | None, deadline: Deadline, solutions: list[Grid]
    ) -> None:
        self.puzzle, self.limit, self.deadline = puzzle, limit, deadline
        self.known: Grid = np.full(puzzle._shape, -1, np.int8)
        self.proved = 0
        """How many values the search has ruled out in every solution: with one colour, the known cells."""
        self.variables = self.known.size * (len(puzzle._chars) - 1)
        """How many of the variables of `cnf` stand for cells."""
        self.solutions = solutions
        self.complete = self.over = False
        self.reason: str | None = None
        self.work: Counter[str] = Counter()
        self._seen = {solution.tobytes() for solution in solutions}
        self._room = MEMORY_LIMIT // (2 * self.known.size + _BYTES_A_SOLUTION)
        self._lock = Lock()

    def poll(self) -> None:
        """Raise Over if the search has ended or must end."""
        if self.over or self.deadline.stopped():
            self.end(reason=self.deadline.stopped())

    def end(self, *, complete: bool = False, reason: str | None = None) -> None:
        """End the search, unless it has ended already, and raise Over."""
        with self._lock:
            if not self.over:
                self.over, self.complete, self.reason = True, complete, reason
        raise Over

    def add(self, solution: Grid, *, last: bool = False) -> bool:
        """Keep a solution that has been checked against the clues. Return whether it is new."""
        key = solution.tobytes()
        with self._lock:
            new = not self.over and key not in self._seen
            if new:
                self._seen.add(key)
                self.solutions.append(solution)
                if last or len(self.solutions) == self.limit:
                    self.over, self.complete = True, last
        if last:
            self.end(complete=True)
        if len(self.solutions) >= self._room:
            self.end(reason=f"the solutions would pass the memory limit of {MEMORY_LIMIT >> 20:,} MiB")
        self.poll()
        return new

    def add_model(self, model: ArrayLike) -> None:
        """Check what a SAT solver says of the cells' variables, positive for true, and keep it."""
        inked = np.asarray(model).reshape(-1, *self.known.shape) > 0
        picture = ((inked.argmax(0) + 1) * inked.any(0)).astype(np.int8)
        fits = ((self.known < 0) | (self.known == picture)).all()
        if not fits or self.puzzle._clues_of(picture) != self.puzzle._clues():
            raise AssertionError("the SAT solver found a picture that breaks a clue")
        self.add(picture)

    def planes(self, picture: Grid) -> NDArray[np.bool_]:
        """Return what a picture says of the cells' variables: a row for each colour."""
        planes: NDArray[np.bool_] = picture.ravel() == np.arange(self.variables // picture.size)[:, None] + 1
        return planes

    def blocking_clause(self, solution: Grid) -> NDArray[np.int32]:
        """Return the clause, closed by a 0, that some cell which is not proved differs from a solution's."""
        variables = np.arange(1, self.variables + 1).reshape(-1, solution.size)
        literals = np.where(self.planes(solution), -variables, variables)[:, self.known.ravel() < 0]
        return np.append(literals, 0).astype(np.int32)
