"""The strategies for hard boards, each against every solution of small ones."""

from itertools import product
from threading import Event

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.deadline import Deadline, PollLimit
from fastgrid.core.result import verdict
from fastgrid.engine import calls
from fastgrid.nurikabe._engine import Solver
from fastgrid.nurikabe.solve import portfolio
from fastgrid.nurikabe.solve.walk import Walker

from .. import oracle
from .test_solver import as_list, search_alone


def counted(puzzle):
    """Return every solution, by the search that counts the sea."""
    known = fg.propagate(puzzle)
    if known is None:
        return []
    solver = portfolio.counting_solver(puzzle, known, 1000, Deadline())
    return list(iter(lambda: _bytes(solver.resume(0, Deadline())), None))


def _bytes(grid):
    return None if grid is None else grid.tobytes()


def scattered(rng, shape, islands, sea):
    """Numbers at random that leave about so much sea."""
    clues = np.zeros(shape, int)
    sizes = rng.multinomial(clues.size - sea - islands, rng.dirichlet([2] * islands)) + 1
    clues.flat[rng.choice(clues.size, islands, replace=False)] = sizes
    return fg.Nurikabe(clues)


@pytest.mark.parametrize("shape", [(2, 2), (2, 6), (7, 2), (3, 3), (3, 5), (4, 3), (4, 4)])
def test_counting_agrees_with_brute_force(shape):
    rng, solvable = np.random.default_rng(shape), 0
    for trial in range(80):
        puzzle = oracle.random_puzzle(rng, *shape, unknown=0)
        if trial % 4 == 0:
            puzzle = puzzle._replace(givens=oracle.random_position(rng, puzzle.solution, 0.15))
        if puzzle.clues.any():
            expected = as_list(oracle.brute_force(puzzle))
            assert sorted(counted(puzzle)) == expected, puzzle._arguments()
            solvable += bool(expected)
    assert solvable > 30


@pytest.mark.parametrize("shape", [(5, 5), (4, 7), (6, 5)])
def test_counting_loses_nothing_where_the_sea_is_scarce(shape):
    rng, solvable = np.random.default_rng(shape), 0
    for trial in range(90):
        islands = 1 + trial % 4
        puzzle = scattered(rng, shape, islands, int(rng.integers(2 * islands - 2, 2 * islands + 6)))
        expected = as_list(search_alone(puzzle))
        assert sorted(counted(puzzle)) == expected, puzzle.clues
        solvable += bool(expected)
    assert 20 < solvable < 80


def ring(side, extra=0):
    """One island lines the edge, and the sea has just enough cells to go round the other."""
    clues = np.zeros((side, side), int)
    clues[1, 1], clues[2, 2] = 4 * side - 3, (side - 4) ** 2 + extra
    return clues


def test_counting_allows_an_island_the_whole_edge():
    assert sorted(counted(fg.Nurikabe(ring(6)))) == as_list(search_alone(fg.Nurikabe(ring(6)))) != []


@pytest.mark.parametrize("shape", [(1, 7), (2, 6), (3, 5), (4, 4)])
def test_a_walk_meets_only_solutions_and_most_of_them(shape):
    rng, met, total = np.random.default_rng(shape), 0, 0
    for trial in range(60):
        puzzle = oracle.random_puzzle(rng, *shape)
        puzzle = puzzle._replace(givens=oracle.random_position(rng, puzzle.solution, 0.1))
        known, expected = fg.propagate(puzzle), set(as_list(oracle.brute_force(puzzle)))
        if known is not None and known.min() < 0 < known.max():
            walker = Walker(puzzle._numbers, known, trial, 16, 1, 16)
            found = {_bytes(walker.walk(300)) for _ in range(100)} - {None}
            assert found <= expected, puzzle._arguments()
            met, total = met + len(found), total + len(expected)
    assert met > total / 2


def impatiently(puzzle, limit, jobs):
    """Solve, with the portfolio taking over as soon as there is anything to search."""
    solver = Solver(puzzle._numbers, puzzle._shape)
    solutions, _, _ = solver.solve(limit, Deadline(), True, 1)
    race = portfolio.Portfolio(puzzle, solver, solutions, limit)
    if solver.stalled:
        race.run(Deadline(), jobs)
    return verdict(solutions, race.complete or solver.complete, limit, solver.proved(solutions), None, {})


@pytest.mark.parametrize("jobs", [1, 2, 3])
def test_the_strategies_together_find_each_solution_once(monkeypatch, jobs):
    monkeypatch.setattr(portfolio, "_SLICE", 2000)
    rng = np.random.default_rng(jobs)
    for trial in range(25):
        puzzle = scattered(rng, (5, 5), 2 + trial % 2, int(rng.integers(5, 11)))
        expected = search_alone(puzzle)
        everything, two = impatiently(puzzle, None, jobs), impatiently(puzzle, 2, jobs)
        assert everything.complete and as_list(everything.solutions) == as_list(expected), puzzle.clues
        assert two.status == ("none", "unique", "multiple")[min(len(expected), 2)]
        assert all(((two.known < 0) | (two.known == grid)).all() for grid in expected)


def test_boards_that_only_counting_decides_take_little_work_in_any_turn():
    (packed,) = fg.read("https://puzz.link/p?nurikabe/10/10/5ibj4zp7i9j6zz3i8ja")
    boards = (ring(10), "unique"), (ring(10, 1), "none"), (packed.clues, "unique")
    for (clues, status), turns, mirror in product(boards, range(4), (False, True)):
        puzzle = fg.Nurikabe(np.rot90(clues.T if mirror else clues, turns))
        assert calls.solve(puzzle, 2, PollLimit(Deadline(), 200), 1).status == status


def test_a_large_loose_board_is_left_to_the_walk_and_one_job_repeats():
    clues = np.zeros((20, 20), int)
    clues[3, 4], clues[15, 6], clues[9, 16] = 90, 100, 80
    first, again = (calls.solve(fg.Nurikabe(clues), 2, PollLimit(Deadline(), 300), 1) for _ in range(2))
    assert first.status == "multiple" and all(oracle.is_solution(clues, grid) for grid in first.solutions)
    assert (as_list(first.solutions), first.stats) == (as_list(again.solutions), again.stats)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_race_can_be_stopped(jobs):
    puzzle, cancel = fg.Nurikabe(ring(12, -12)), Event()
    solver = Solver(puzzle._numbers, puzzle._shape)
    race = portfolio.Portfolio(puzzle, solver, solver.solve(None, Deadline(), True, 1)[0], None)
    cancel.set()
    race.run(Deadline(None, cancel), jobs)
    assert (race.reason, race.complete) == ("cancelled", False)
    assert fg.solve(puzzle, None, 0.2, jobs).reason == "time ran out"
