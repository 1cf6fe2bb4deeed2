"""A nonogram's part in DIMACS: the formula that the solver uses, with nothing proved."""

from typing import Any

from fastgrid.nonogram.hard.cnf_kernels import encode
from fastgrid.nonogram.model import Nonogram


def formula(puzzle: Nonogram) -> tuple[int, Any, str]:
    meaning = "is true where that cell is filled"
    if puzzle.palette:
        meaning = f"+ k * {puzzle.width * puzzle.height} is true where that cell has colour k + 1"
    return *encode(puzzle, puzzle.givens, prune=False), meaning
