from math import inf

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.nonogram.hard.belief_kernels import SOLVED, Beliefs, Freezing
from fastgrid.nonogram.workloads import RANDOM

from .. import oracle as plain
from ..colour import oracle


def marginals(clue, weights):
    """What a line says of each cell, leaving out the cell's own weight, by listing its placements."""
    lines = np.array(oracle.lines_of(clue, len(weights)))
    own = weights[np.arange(len(weights)), lines]
    others = own.prod(1, keepdims=True) / own
    said = np.stack([(others * (lines == value)).sum(0) for value in range(weights.shape[1])], 1)
    return said / said.sum(1, keepdims=True) + 2.0**-17


@pytest.mark.parametrize("colours", [1, 2, 3, 6])
def test_beliefs_agree_with_listing_every_placement(colours):
    """One step, from the even odds of new beliefs. Their logarithms are rough."""
    random, errors = np.random.default_rng(colours), []
    for _ in range(8):
        grid = oracle.picture(random, random.integers(9, 12, 2), colours, 0.3)
        puzzle = oracle.puzzle_of(grid, grid, colours)
        down = np.ones((*grid.shape, colours + 1))
        across = np.array([marginals(oracle.runs(row), cells) for row, cells in zip(grid, down, strict=True)])
        for column, line in enumerate(grid.T):
            down[:, column] = marginals(oracle.runs(line), across[:, column] + 2.0**-17)
        odds = np.log2(across * down)
        lead = np.diff(np.sort(odds)[..., -2:])[..., 0]
        beliefs = Beliefs(puzzle, np.full(grid.shape, -1, np.int8))
        beliefs.anneal(0, 2, 3, Freezing(inf, 0, 0, 0))
        assert (beliefs.picture == odds.argmax(2))[lead > 0.5].all()
        errors += abs(beliefs.sureness - lead)[lead < 10].tolist()
    assert np.mean(errors) < 0.1 and max(errors) < 0.5


@pytest.mark.parametrize(("sort", "largest"), [(plain, 7), (oracle, 6)])
def test_beliefs_claim_only_true_solutions_and_find_most(sort, largest):
    solvable = found = 0
    for puzzle in sort.small_puzzles(4, 400, largest=largest):
        if (known := fg.propagate(puzzle)) is not None:
            known = np.full_like(known, -1) if puzzle.givens is None else puzzle.givens
            expected, beliefs = sort.solutions(puzzle), Beliefs(puzzle, known)
            solvable += bool(expected)
            if beliefs.anneal(1, 0, 75, Freezing(50, 0.6, 0, 0.4))[1] == SOLVED:
                assert beliefs.picture.tobytes() in expected
                found += 1
    assert found > 0.9 * solvable > 200


@pytest.mark.parametrize(("side", "colours", "ink"), [(40, 3, 0.35), (45, 2, 0.35), (80, 1, 0.5)])
def test_large_random_boards_are_solved_without_kissat(side, colours, ink):
    for puzzle in RANDOM.instances(side, count=2, seed=1, colours=colours, ink=ink):
        result = fg.solve(puzzle, limit=1, timeout=60)
        assert fg.check(puzzle, result.solutions[0]).solved
        assert result.stats["belief_steps"] > 0 and "kissat_calls" not in result.stats
