from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Check, Result
from fastgrid.core.steps import Grade, Step
from fastgrid.engine.catalogue import Language

def solve(puzzle: Puzzle, limit: int | None, deadline: Deadline, jobs: int = 1) -> Result: ...
def propagate(puzzle: Puzzle, state: Grid | None = None) -> Grid | None: ...
def propagate_packed(
    kind: str, clues: NDArray[Any], shapes: NDArray[np.int64], cells: Grid
) -> NDArray[np.bool_]: ...
def check(puzzle: Puzzle, state: Grid, language: Language = None) -> Check: ...
def forced(puzzle: Puzzle, deadline: Deadline) -> Grid | None: ...
def explain(puzzle: Puzzle, deadline: Deadline, language: Language = None) -> list[Step]: ...
def hint(
    puzzle: Puzzle, state: Grid | None, deadline: Deadline, language: Language = None
) -> Step | None: ...
def grade(puzzle: Puzzle, deadline: Deadline) -> Grade: ...

class Generator:
    version: str
    row_size: int
    chunk: int
    most_puzzles: float
    graded: bool
    def __init__(self, kind: str, width: int, height: int, options: Iterable[tuple[str, float]]) -> None: ...
    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]: ...
