"""The shortcut for small boards, against brute force and against the general solver."""

import numpy as np
import pytest

from fastgrid.core.deadline import Deadline
from fastgrid.nurikabe._engine import Solver, shortcut
from fastgrid.nurikabe.model import Nurikabe

from .. import oracle


def tried(puzzle):
    """Return the cells proved, and 1 or 0 solutions, or None if it is stuck."""
    grid = np.full(puzzle._shape, -1, np.int8) if puzzle.givens is None else puzzle.givens.copy()
    return grid, (1, None, 0, "too large")[shortcut(puzzle._numbers, puzzle._shape, grid)]


def assert_agrees(puzzle, solutions):
    grid, found = tried(puzzle)
    assert found in (None, len(solutions)), puzzle._arguments()
    assert len(oracle.agreeing(solutions, grid)) == len(solutions), puzzle._arguments()
    assert found != 1 or grid.min() >= 0
    return found


@pytest.mark.parametrize("shape", oracle.TINY_SHAPES)
def test_tiny_boards_agree_with_brute_force(shape):
    rng, endings = np.random.default_rng([7, *shape]), set()
    for trial in range(150):
        puzzle = oracle.random_puzzle(rng, *shape)
        puzzle = puzzle._replace(givens=oracle.random_position(rng, puzzle.solution, 0.15, trial % 3 == 0))
        endings.add(assert_agrees(puzzle, oracle.brute_force(puzzle)))
    assert endings >= {0, 1}


# Each fills its last word, or its words to the last bit, in two words or in four.
@pytest.mark.parametrize(
    "shape", [(10, 10), (12, 9), (10, 12), (4, 31), (2, 62), (20, 12), (16, 15), (62, 4)]
)
def test_every_layout_agrees_with_the_general_solver(shape):
    rng, endings = np.random.default_rng(shape), set()
    for trial in range(24):
        puzzle = oracle.random_puzzle(rng, *shape, unknown=0.03, spoil=0, land_share=0.35)
        givens = oracle.random_position(rng, puzzle.solution, 0.5 + trial / 50, trial % 3 == 0)
        solver = Solver(puzzle._numbers, puzzle._shape)
        solver.give(givens)
        solutions = np.array(solver.solve(20, Deadline())[0], np.int8).reshape(-1, *shape)
        endings.add(assert_agrees(puzzle._replace(givens=givens), solutions))
    assert endings >= {0, 1}


@pytest.mark.parametrize("shape", [(17, 17), (21, 12), (63, 5)])
def test_a_larger_board_is_left_to_the_general_solver(shape):
    assert tried(Nurikabe(np.ones(shape, int)))[1] == "too large"


def test_more_numbers_than_could_be_islands():
    assert tried(Nurikabe(np.ones((16, 15), int)))[1] == "too large"
    assert tried(Nurikabe(np.ones((10, 10), int)))[1] == 0
