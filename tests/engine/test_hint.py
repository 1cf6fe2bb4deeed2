from itertools import product

import numpy as np
import pytest
from nonogram.oracle import placements, rooks, runs
from nurikabe.oracle import agreeing

import fastgrid as fg

from .oracle import KINDS, every_level, marked, small_puzzles


@pytest.mark.parametrize("kind", KINDS)
def test_a_hint_is_a_minimal_mistake_or_else_true(kind):
    random, sizes = np.random.default_rng(3), set()
    for puzzle, solutions in small_puzzles(kind, 2, 600):
        if len(solutions) == 0:
            continue
        one, other = solutions[random.integers(len(solutions), size=2)]
        state = np.where(random.random(one.shape) < 0.5, one, other) ^ (random.random(one.shape) < 0.03)
        state = np.where(random.random(one.shape) < random.uniform(0, 1.3), state, -1)
        step, left = fg.hint(puzzle, state), agreeing(solutions, state)
        if len(left) == 0:
            assert step.technique == "mistake" and step.cells == ()
            assert all(state[row, column] == value for row, column, value in step.because)
            assert len(agreeing(solutions, marked(puzzle, step.because))) == 0
            for mark in step.because:
                assert len(agreeing(solutions, marked(puzzle, set(step.because) - {mark}))) > 0
            sizes.add(len(step.because))
        elif step is None:
            assert len(left) == 1
        elif step.technique == "ambiguous":
            assert len(left) > 1
        else:
            assert step.cells
            assert all(state[r, c] == -1 and (left[:, r, c] == value).all() for r, c, value in step.cells)
    assert sizes >= {1, 2}


def test_two_marks_that_are_wrong_only_together():
    step = fg.hint(rooks(3), ["#??", "?.?", "??."])
    assert (step.technique, step.cells) == ("finished_line", ((0, 1, 0), (0, 2, 0)))
    step = fg.hint(rooks(3), ["#?#", "?#?", "???"])
    assert step.because == ((0, 0, 1), (0, 2, 1))
    assert step.text == "No solution has row 1, column 1 filled and row 1, column 3 filled together."


@pytest.mark.parametrize("kind", KINDS)
def test_hints_alone_retrace_the_explanation(kind):
    for puzzle in every_level(kind, 2):
        state = marked(puzzle, ())
        for step in fg.explain(puzzle):
            if step.technique != "numbers":
                hint = fg.hint(puzzle, state)
                assert (hint.text, hint.cells[: len(step.cells)]) == (step.text, step.cells)
                state = np.maximum(state, marked(puzzle, hint.cells))
        assert (state == puzzle.solution).all() and fg.hint(puzzle, state) is None


def test_the_position_is_by_default_the_puzzles_own():
    puzzle = fg.Nonogram([[2], [1]], [[2], [1]], state=["??", "?#"])
    assert fg.hint(puzzle).because == ((1, 1, 1),)
    with pytest.raises(fg.InputError, match="the state is 1x1"):
        fg.hint(puzzle, ["?"])


def numbers_of(clue, known):
    state = np.array([known])
    return fg.check(fg.Nonogram([clue], [[]] * len(known)), state).row_numbers[0]


def test_a_run_that_may_be_either_number_finishes_neither():
    assert numbers_of([1, 1], [-1, -1, 0, 1, 0, -1, -1]) == (False, False)
    assert numbers_of([1, 1], [0, 0, 0, 1, 0, -1, -1]) == (True, False)
    check = fg.check(fg.Nonogram.from_grid(["#.", "..", "#."]), ["#?", "??", "??"])
    assert (check.row_numbers, check.column_numbers) == (((True,), (), (False,)), ((True, False), ()))


def test_finished_numbers_agree_with_every_placement():
    for clue in {runs(line) for line in product((0, 1), repeat=5)}:
        for known in product((-1, 0, 1), repeat=5):
            lines, finished = placements(clue, known), []
            for number in range(len(clue)):
                in_run = [np.cumsum(np.diff([0, *line]) == 1) * line == number + 1 for line in lines]
                finished.append(bool(lines) and all((np.array(known)[cells] == 1).all() for cells in in_run))
            assert numbers_of(clue, known) == tuple(finished), (clue, known)
