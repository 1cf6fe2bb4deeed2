import pickle

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.nonogram.hard import portfolio
from fastgrid.nonogram.hard.cnf_kernels import encode, most_literals

from ..colour import oracle
from ..hard.test_portfolio import (
    by_kissat,
    by_learning,
    by_slices_of_search,
    by_the_portfolio,
    enumerate_with,
)


def test_only_runs_of_one_colour_need_a_gap():
    touching = fg.Nonogram([[(1, 1), (1, 2)]], [[(1, 1)], [(1, 2)]])
    assert fg.solve(touching).solutions[0].tolist() == [[1, 2]]
    result = fg.solve(fg.Nonogram([[(1, 2), (1, 2)]], [[(1, 2)], [(1, 2)]]))
    assert (result.status, result.reason) == ("none", "the clue of row 1 needs 3 cells, but there are 2")
    assert fg.solve(fg.Nonogram([[(1, 2)]], [[(1, 1)]])).reason == "row totals 0, column totals 1 for black"
    assert pickle.loads(pickle.dumps(touching)).palette == touching.palette


def test_every_solution_agrees_with_brute_force():
    statuses = []
    for puzzle in oracle.small_puzzles(1, 1200):
        result, expected = fg.solve(puzzle, limit=None), oracle.solutions(puzzle)
        assert sorted(grid.tobytes() for grid in result.solutions) == sorted(expected), puzzle._arguments()
        assert result.complete
        statuses.append(result.status)
    assert min(map(statuses.count, ("unique", "multiple", "none"))) > 80


def test_many_at_once_agree_with_one_by_one():
    puzzles = list(oracle.small_puzzles(2, 300))
    puzzles[::7] = fg.generate("nonogram", 5, count=len(puzzles[::7]), seed=1)
    for puzzle, result in zip(puzzles, fg.solve_many(puzzles), strict=True):
        alone = fg.solve(puzzle)
        assert (result.status, np.array(result.solutions).tolist()) == (
            alone.status,
            np.array(alone.solutions).tolist(),
        )


@pytest.mark.parametrize("shape", [(9, 29), (30, 30), (31, 8), (6, 62), (63, 5), (4, 64), (5, 129), (200, 3)])
def test_propagation_agrees_with_a_table_at_every_word_edge(shape):
    random = np.random.default_rng(shape)
    for colours, ink, stretch in ((2, 0.5, 1), (3, 1, 1), (5, 0.7, 3), (31, 0.6, 2), (2, 0.8, 19)):
        grid = oracle.picture(random, shape, colours, ink).repeat(stretch, int(shape[1] > shape[0]))
        grid = grid[: shape[0], : shape[1]]
        puzzle = oracle.puzzle_of(grid, grid, colours)
        for known in (0, 0.1):
            state = np.where(random.random(shape) < known, grid, -1)
            assert fg.propagate(puzzle, state).tolist() == oracle.line_logic(puzzle, state).tolist()
        state[0, 0] = (grid[0, 0] + 1) % (colours + 1)
        assert np.array_equal(fg.propagate(puzzle, state), oracle.line_logic(puzzle, state))


@pytest.mark.parametrize(
    ("stage", "count"), [(by_learning, 400), (by_slices_of_search, 300), (by_kissat, 12)]
)
def test_a_complete_stage_agrees_with_brute_force(stage, count):
    for puzzle in oracle.small_puzzles(3, count, largest=5 if stage is by_kissat else 7):
        assert enumerate_with(puzzle, stage) == oracle.solutions(puzzle), puzzle._arguments()


@pytest.mark.parametrize(("colours", "ink"), [(2, 0), (2, 0.5), (6, 0.05), (6, 1), (31, 0.4)])
def test_a_formula_keeps_to_its_bound(colours, ink):
    grid = oracle.picture(np.random.default_rng(1), (5, 90), colours, ink)
    puzzle = oracle.puzzle_of(grid, grid, colours)
    for prune in (False, True):
        assert 0 < len(encode(puzzle, None, prune)[1]) < most_literals(puzzle)


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_stages_together_agree_with_brute_force(monkeypatch, jobs):
    for name in ("_SEARCH", "_SLICES_TO_PROVE", "_ROUNDS_TOGETHER"):
        monkeypatch.setattr(portfolio, name, 1)
    for puzzle in oracle.small_puzzles(4, 150):
        result = by_the_portfolio(puzzle, jobs)
        assert sorted(grid.tobytes() for grid in result.solutions) == sorted(oracle.solutions(puzzle))


def test_search_and_clause_learning_agree_where_brute_force_is_too_slow():
    random, probed = np.random.default_rng(5), 0
    for _ in range(40):
        grid = oracle.picture(random, (13, 12), 3, 0.45)
        puzzle = oracle.puzzle_of(grid, grid, 3)
        result = fg.solve(puzzle, limit=60)
        if result.complete:
            assert {found.tobytes() for found in result.solutions} == enumerate_with(puzzle, by_learning)
            probed += result.stats["guesses"] > 0
    assert probed > 15


def test_probing_and_clause_learning_agree_after_the_opening_guesses_fail():
    random, compared = np.random.default_rng(6), 0
    while compared < 10:
        puzzle = fg.Nonogram.from_grid(oracle.picture(random, (8, 8), 2, 0.4).repeat(2, 0).repeat(2, 1))
        if fg.solve(puzzle, limit=1).stats["probes"] and (result := fg.solve(puzzle, limit=100)).complete:
            assert {found.tobytes() for found in result.solutions} == enumerate_with(puzzle, by_learning)
            compared += 1


def test_check_judges_each_line_by_its_placements():
    random = np.random.default_rng(6)
    for _ in range(200):
        grid = oracle.picture(random, (3, 6), 3, 0.6)
        puzzle = oracle.puzzle_of(grid, grid, 3)
        state = np.where(random.random(grid.shape) < 0.1, oracle.picture(random, grid.shape, 3, 0.6), grid)
        state[random.random(grid.shape) < random.choice([0, 0.4])] = -1
        check = fg.check(puzzle, state)
        assert check.solved == (state.astype(np.int8).tobytes() in oracle.solutions(puzzle))
        for clue, row, options, progress in zip(
            puzzle.rows, state, oracle.options_of(puzzle, state), check.rows, strict=True
        ):
            done = oracle.runs(np.maximum(row, 0)) == clue
            assert progress == (
                "done" if done else "open" if oracle.narrowed(clue, list(options)) else "broken"
            )
