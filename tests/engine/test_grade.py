from itertools import product

import numpy as np
import pytest
from nonogram.oracle import dominoes

import fastgrid as fg

from .oracle import KINDS, every_level, small_puzzles, turned

ORDER = {
    "nonogram": "empty_line full_line finished_line overlap finished_run gap_too_small out_of_reach"
    " all_placements_agree what_if",
    "nurikabe": "numbers around_a_one between_two_numbers finished_island only_way_to_grow"
    " only_way_for_the_sea no_pool out_of_reach only_way_to_a_number last_cell sea_must_connect"
    " just_enough_room only_island_in_reach only_island_for_a_square every_shape_covers"
    " every_shape_touches leave_the_sea_joined what_if",
}


@pytest.mark.parametrize("kind", KINDS)
def test_turning_and_mirroring_change_nothing(kind):
    for puzzle in [*every_level(kind, 15, 12, 9), *every_level(kind, 1, 66, 8)]:
        assert {fg.grade(turned(puzzle, *way)) for way in product(range(4), (0, 1))} == {fg.grade(puzzle)}


@pytest.mark.parametrize("kind", KINDS)
def test_the_grade_agrees_with_the_explanation_and_the_solver(kind):
    for puzzle in every_level(kind, 8):
        grade, steps = fg.grade(puzzle), fg.explain(puzzle)
        assert grade.technique == max((step.technique for step in steps), key=ORDER[kind].split().index)
        order = ORDER[kind].split()
        last_rule = "just_enough_room" if kind == "nurikabe" else "all_placements_agree"
        assert (fg.propagate(puzzle) >= 0).all() == (order.index(grade.technique) <= order.index(last_rule))
        assert (grade.technique == "what_if") == (grade.level in ("hard", "expert"))


@pytest.mark.parametrize("kind", KINDS)
def test_the_status_is_the_solvers(kind):
    for puzzle, solutions in small_puzzles(kind, 4, 400):
        grade = fg.grade(puzzle)
        assert grade.status == ("none", "unique", "multiple")[min(len(solutions), 2)]
        assert not grade.lower_bound and (grade.guessing or len(solutions) < 2)


@pytest.mark.parametrize("kind", KINDS)
def test_scores_grow_with_the_level_and_the_size(kind):
    scores = [
        np.mean(
            [fg.grade(puzzle).score for puzzle in fg.generate(kind, side, count=12, seed=1, difficulty=level)]
        )
        for side, level in [*product([10], fg.Level), (14, "expert")]
    ]
    assert scores == sorted(scores)


def test_a_guess():
    grade = fg.grade(dominoes(5))
    assert (grade.level, grade.technique, grade.guessing, grade.status) == (
        "expert",
        "search",
        True,
        "unique",
    )


def test_givens_make_it_easier():
    puzzle = fg.generate("nurikabe", 10, seed=1, difficulty="expert")[0]
    assert fg.grade(fg.Nurikabe(puzzle.clues, givens=np.where(puzzle.solution, -1, 0))).level == "easy"
