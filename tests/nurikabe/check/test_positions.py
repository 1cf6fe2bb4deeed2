import numpy as np
import pytest

from fastgrid.engine.calls import check
from fastgrid.nurikabe.model import Nurikabe

from .. import oracle


@pytest.mark.parametrize(
    ("rows", "rule", "cells"),
    [
        (["##?", "##2"], "pool", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        (["#2.#", "1###"], "split_sea", [(0, 0)]),
        (["2..", "???"], "island_too_big", [(0, 0), (0, 1), (0, 2)]),
        (["3?#", "###"], "island_too_small", [(0, 0)]),
        (["1#.", "##?"], "island_without_number", [(0, 2)]),
        (["3.x", "???"], "island_with_two_numbers", [(0, 0), (0, 1), (0, 2)]),
    ],
)
def test_a_fault_names_its_rule_and_cells(rows, rule, cells):
    (fault,) = check(*oracle.drawn(*rows)).faults
    assert (fault.rule, list(fault.cells)) == (rule, cells)
    assert f"row {cells[0][0] + 1}, column {cells[0][1] + 1}" in fault.message


def test_numbers_and_givens_bind_the_position():
    puzzle = Nurikabe([[2, 0, 0]], givens=["??#"])
    assert check(puzzle, np.array([[-1, 0, -1]], np.int8)).solved
    assert [f.rule for f in check(puzzle, np.array([[1, 1, -1]], np.int8)).faults] == ["shaded_number"]
    assert [f.rule for f in check(puzzle, np.array([[0, -1, 0]], np.int8)).faults] == ["given"]


def test_each_island_has_its_progress():
    result = check(*oracle.drawn("1#2?#1.", "###?###"))
    assert result.islands == {(0, 0): "done", (0, 2): "open", (0, 5): "broken"}


@pytest.mark.parametrize("shape", [(1, 7), (3, 3), (4, 4)])
def test_check_agrees_with_brute_force(shape):
    rng = np.random.default_rng(shape)
    for trial in range(400):
        puzzle = oracle.random_puzzle(rng, *shape)
        state = oracle.random_position(rng, puzzle.solution, (1, 0.6)[trial % 2], rng.integers(2))
        solvable = len(oracle.agreeing(oracle.brute_force(puzzle), state)) > 0
        result = check(puzzle, state)
        assert not (solvable and result.faults), (puzzle.clues, state)
        if (state >= 0).all():
            assert result.solved == solvable == (not result.faults), (puzzle.clues, state)
