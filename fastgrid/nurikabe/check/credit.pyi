from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle

def nearness(puzzle: Puzzle, grid: Grid) -> float: ...
