import threading
from collections import Counter
from itertools import product

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.nonogram._engine import Search
from fastgrid.nonogram.workloads import random_nonograms

from .. import oracle


def test_all_solutions_agree_with_brute_force():
    statuses = Counter()
    for puzzle in oracle.small_puzzles(1, 1200):
        expected, result = oracle.solutions(puzzle), fg.solve(puzzle, limit=None)
        assert sorted(grid.tobytes() for grid in result.solutions) == sorted(expected), puzzle._arguments()
        assert result.complete
        assert result.status == ("none", "unique", "multiple")[min(len(expected), 2)]
        assert all(oracle.agrees(result.known.ravel(), grid.ravel()) for grid in result.solutions)
        statuses[result.status] += 1
    assert min(statuses.values()) > 100


@pytest.mark.parametrize(("side", "expected"), [(1, 2), (2, 14), (3, 384), (4, 52_362)])
def test_how_many_grids_have_clues_with_one_solution(side, expected):
    """OEIS A242876."""
    pictures = np.array(list(product((0, 1), repeat=side * side)), np.int8).reshape(-1, side, side)
    results = fg.solve_many(pictures)
    unique = results.statuses == "unique"
    assert unique.sum() == expected
    assert (results.solutions[unique] == pictures[unique]).all()
    assert set(results.statuses[~unique]) <= {"multiple"}


@pytest.mark.parametrize(
    "shape",
    [
        (1, 1),
        (8, 9),
        (30, 3),
        (3, 30),
        (17, 24),
        (30, 30),
        (31, 5),
        (33, 41),
        (4, 62),
        (62, 9),
        (63, 4),
        (66, 3),
        (3, 130),
    ],
)
def test_propagation_agrees_with_slow_line_logic(shape):
    random = np.random.default_rng(shape)
    for _ in range(12 if shape[0] * shape[1] < 400 else 4):
        picture = random.random(shape) < random.uniform(0.4, 0.9)
        state = np.where(random.random(shape) < 0.1, picture, -1)
        if random.random() < 0.3:
            state[0, 0] = 1 - picture[0, 0]
        puzzle = fg.Nonogram.from_grid(picture)
        expected, found = oracle.line_logic(puzzle, state), fg.propagate(puzzle, state)
        assert found is None if expected is None else found.tolist() == expected.tolist()


def test_propagation_joins_givens_and_state():
    puzzle = fg.Nonogram([[1]] * 3, [[1]] * 3, givens=["#??", "???", "???"])
    assert fg.propagate(puzzle).tolist() == [[1, 0, 0], [0, -1, -1], [0, -1, -1]]
    assert fg.propagate(puzzle, ["???", "?.?", "???"]).tolist() == [[1, 0, 0], [0, 0, 1], [0, 1, 0]]
    assert fg.propagate(puzzle, [".??", "???", "???"]) is None


@pytest.mark.parametrize("width", [14, 15, 16, 30, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 1024])
def test_wide_and_tall_boards(width):
    picture = np.ones((3, width), np.int8)
    picture[1] = np.random.default_rng(width).integers(0, 2, width)
    for grid in (picture, picture.T):
        result = fg.solve(fg.Nonogram.from_grid(grid))
        assert (result.status, result.solutions[0].tolist()) == ("unique", grid.tolist())


@pytest.mark.parametrize("picture", [["#"], ["."], ["...", "..."], ["###", "###"], ["...", "#.#", "..."]])
def test_empty_and_full_lines(picture):
    puzzle = fg.Nonogram.from_grid(picture)
    result = fg.solve(puzzle)
    assert (result.status, result.known.tolist()) == ("unique", puzzle.solution.tolist())


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (fg.Nonogram([[1], []], [[2]]), "row totals 1, column totals 2"),
        (fg.Nonogram([[2, 2]], [[1]] * 4), "the clue of row 1 needs 5 cells, but there are 4"),
        (fg.Nonogram([[1]], [[1_000_000]]), "the clue of column 1 needs 1000000 cells"),
        (fg.Nonogram([[2], [], []], [[1], [], [1]]), "does not fit the cells that the other lines force"),
        (fg.Nonogram([[1]], [[1]], givens=["."]), "the givens"),
        (fg.Nonogram([[1]] * 40, [[1]] * 41), "row totals 40, column totals 41"),
    ],
)
def test_no_solution_comes_with_a_reason(puzzle, reason):
    result = fg.solve(puzzle)
    assert (result.status, result.solutions, result.complete, result.known) == ("none", [], True, None)
    assert reason in result.reason


def test_the_limit():
    for limit, status, found, complete in [
        (1, "solved", 1, False),
        (5, "multiple", 5, False),
        (25, "multiple", 24, True),
    ]:
        result = fg.solve(oracle.rooks(4), limit=limit)
        assert (result.status, len(result.solutions), result.complete) == (status, found, complete)
    assert fg.solve(oracle.rooks(1), limit=1).status == "solved"
    assert fg.solve_many([oracle.rooks(1)], limit=1)[0].status == "solved"


def test_stats_say_how_it_was_solved():
    assert fg.solve(oracle.rooks(1)).stats["method"] == "lines"
    assert fg.solve(oracle.dominoes(3)).stats["method"] == "probes"
    assert fg.solve(oracle.rooks(5)).stats["method"] == "guesses"


def test_a_stored_solution_is_not_believed():
    puzzle = fg.Nonogram([[1], []], [[1], []], solution=["..", ".#"])
    assert fg.solve(puzzle).solutions[0].tolist() == [[1, 0], [0, 0]]


def test_a_large_ambiguous_board():
    result = fg.solve(oracle.rooks(200))
    assert result.status == "multiple"
    assert all(fg.check(oracle.rooks(200), grid).solved for grid in result.solutions)


def test_time_running_out():
    hard = random_nonograms(1, 120, 0.35, 0.35, 1)[0]
    result = fg.solve(hard, timeout=0.2)
    assert (result.status, result.reason, result.complete) == ("unknown", "time ran out", False)
    assert oracle.agrees(result.known.ravel(), hard.solution.ravel())
    many = fg.solve(oracle.rooks(30), limit=None, timeout=0.3)
    assert (many.status, many.reason, many.complete) == ("multiple", "time ran out", False)


def test_cancelling_from_another_thread():
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    results = fg.solve_many([oracle.dominoes(25)] * 5, cancel=cancel)
    assert {(result.status, result.reason) for result in results} == {("unknown", "cancelled")}
    assert set(fg.solve_many([oracle.rooks(1)], cancel=cancel).statuses) == {"unknown"}


@pytest.mark.parametrize("jobs", [1, 3])
def test_solve_many_is_solve_in_order(jobs):
    puzzles = list(oracle.small_puzzles(2, 400))
    results = fg.solve_many(iter(puzzles), jobs=jobs)
    for puzzle, result, status in zip(puzzles, results, results.statuses, strict=True):
        alone = fg.solve(puzzle)
        assert (result.status, status, result.stats) == (alone.status, alone.status, alone.stats)
        assert np.array_equal(result.solutions, alone.solutions)
    assert [r.status for r in results[-2:]] == [results[-2].status, results[399].status]
    with pytest.raises(fg.InputError, match="differ in size"):
        _ = results.solutions


@pytest.mark.parametrize(
    "arguments",
    [{"limit": 0}, {"limit": 1.5}, {"timeout": -1}, {"timeout": float("nan")}, {"jobs": 0}, {"cancel": 1}],
)
def test_bad_options(arguments):
    with pytest.raises(fg.InputError):
        fg.solve(oracle.rooks(2), **arguments)
    with pytest.raises(fg.InputError):
        fg.solve_many([oracle.rooks(2)], **arguments)


def test_what_is_no_puzzle_is_refused():
    for call in (
        lambda: fg.solve("a.non"),
        lambda: fg.solve_many([oracle.rooks(2), 3]),
        lambda: fg.solve_many(3),
    ):
        with pytest.raises(fg.InputError, match="expected"):
            call()


def test_check_accepts_any_valid_answer():
    puzzle = fg.Nonogram([[1], [1]], [[1], [1]], solution=["#.", ".#"])
    assert fg.check(puzzle).solved
    assert fg.check(puzzle, [".#", "#."]).solved
    wrong = fg.check(puzzle, ["#.", "#."])
    assert (wrong.solved, wrong.rows, wrong.columns) == (False, ("done", "done"), ("broken", "broken"))
    assert (wrong.faults[0].rule, wrong.faults[0].cells) == ("column", ((0, 0), (1, 0)))


def test_check_of_an_unfinished_position():
    puzzle = fg.Nonogram([[2], [1], [1, 1]], [[1, 1], [2], [1]], givens=["???", "???", "??#"])
    verdict = fg.check(puzzle, ["##?", "???", "?#."])
    assert (verdict.solved, verdict.rows) == (False, ("done", "open", "broken"))
    assert (verdict.faults[-1].rule, verdict.faults[-1].cells) == ("given", ((2, 2),))
    uncrossed = fg.check(puzzle, ["##?", "?#?", "#?#"])
    assert (uncrossed.solved, uncrossed.faults, set(uncrossed.rows)) == (False, (), {"done"})


def probed_slowly(puzzle):
    """Line logic, and then each value of each cell in turn, until nothing is learnt."""
    known, before = fg.propagate(puzzle), None
    while not np.array_equal(known, before):
        before = known
        for cell in np.argwhere(before < 0):
            if known[*cell] < 0:
                tried = [np.array(known) for _ in range(2)]
                tried[0][*cell], tried[1][*cell] = 0, 1
                left = [grid for state in tried if (grid := fg.propagate(puzzle, state)) is not None]
                known = np.where(left[0] == left[-1], left[0], -1)
    return known


@pytest.mark.parametrize("shape", [(9, 9), (14, 12), (32, 8), (7, 32), (33, 7), (7, 33), (6, 70)])
def test_probing_proves_only_what_plain_probing_does_and_misses_no_failure(shape):
    random, probed = np.random.default_rng(shape), 0
    for _ in range(15):
        puzzle = fg.Nonogram.from_grid(random.random(shape) < 0.45)
        search = Search(puzzle)
        search.advance(1)
        while not search.news["over"] and not search.news["guesses"]:
            search.advance(1)
        proved, probed = search.proved_cells(), probed + bool(search.news["probes"])
        assert oracle.agrees(proved.ravel(), probed_slowly(puzzle).ravel())
        for cell, value in product(np.argwhere(proved < 0), (0, 1)):
            state = proved.copy()
            state[*cell] = value
            assert fg.propagate(puzzle, state) is not None
    assert probed > 5


@pytest.mark.parametrize(
    ("puzzle", "rule", "cells"),
    [
        (fg.Nonogram([[1], [1, 1]], [[2], [1]]), "row", ((1, 0), (1, 1))),
        (fg.Nonogram([[1], [1]], [[2], [1]]), "totals", ()),
        (fg.Nonogram([[(1, 1)], [(1, 1)]], [[(1, 1)], [(1, 4)]]), "totals", ()),
        (fg.Nonogram([[1], [1]], [[1], [1]], givens=[[1, 1], [-1, -1]]), "row", ((0, 0), (0, 1))),
    ],
)
def test_the_reason_for_no_solution_is_a_fault(puzzle, rule, cells):
    result = fg.solve(puzzle)
    assert (result.status, result.fault) == ("none", fg.Fault(rule, result.reason, cells))
