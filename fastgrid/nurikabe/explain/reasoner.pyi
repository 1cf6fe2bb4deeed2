from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid

BASIC: int
FURTHER: int
UNFINISHED: int

class Reasoner:
    def __new__(cls, numbers: bytes, shape: tuple[int, int], deadline: Deadline) -> Self: ...
    def look(
        self, grid: Grid, rules: int
    ) -> tuple[tuple[int, int] | None, list[tuple[int, int, int, int, int]]]: ...
    def shows(
        self, grid: Grid, technique: int, anchor: int, goal: int, cells: list[int], sea: bool
    ) -> bool: ...
    def simplest_what_if(self, grid: Grid) -> tuple[int, int] | None: ...
    def grade(self, grid: Grid) -> tuple[int, int, int, list[int]]: ...

def grade_block(numbers: NDArray[np.int32], shapes: NDArray[np.int64]) -> NDArray[np.int64]: ...
