import re

import numpy as np
import pytest

from fastgrid.engine.calls import check, solve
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


def places_in(text):
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"row (\d+), column (\d+)", text)]


def test_every_fault_s_sentence_agrees_with_the_position():
    rng, seen = np.random.default_rng(3), set()
    for _ in range(300):
        puzzle = oracle.random_puzzle(rng, 5, 6)
        state = rng.choice(np.array([-1, 0, 1], np.int8), (5, 6), p=[0.15, 0.35, 0.5])
        grid = np.where((state < 0) & (puzzle.clues != 0), 0, state)
        rooms = oracle.regions(cell for cell in np.ndindex(5, 6) if grid[cell] != 1)
        for fault in check(puzzle, state).faults:
            places, numbers = places_in(fault.message), re.findall(r"\d+", fault.message)[2:]
            assert places and set(places) <= set(fault.cells), fault
            assert {grid[cell] for cell in fault.cells} == {not fault.rule.startswith("island")}, fault
            homes = [cell for cell in fault.cells if puzzle.clues[cell]]
            if fault.rule == "island_with_two_numbers":
                assert places == homes[:2], fault
            elif fault.rule.startswith("island_too"):
                (room,) = (room for room in rooms if places[0] in room)
                size = len(fault.cells if fault.rule == "island_too_big" else room)
                assert places == homes and list(map(int, numbers)) == [size, puzzle.clues[homes[0]]], fault
            seen.add(fault.rule)
    assert len(seen) == 7


def test_every_reason_for_no_solution_names_its_cells():
    rng, seen = np.random.default_rng(4), set()
    for _ in range(3000):
        clues = rng.integers(1, 6, (4, 5)) * (rng.random((4, 5)) < 0.17)
        if (fault := solve(Nurikabe(clues), 2, None).fault) is not None:
            assert list(fault.cells) == (places_in(fault.message) or list(zip(*clues.nonzero(), strict=True)))
            if fault.message.startswith(("the island at", "the numbers")):
                assert all(clues[cell] for cell in fault.cells), (clues, fault)
            seen.add(fault.rule)
    assert seen >= {"numbers_side_by_side", "island_cannot_grow", "sea_has_a_pool", "sea_splits"}
