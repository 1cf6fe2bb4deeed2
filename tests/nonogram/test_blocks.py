"""Grading many packed nonograms at once, against grading each alone."""

from types import SimpleNamespace

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.nonogram._engine import grade_block
from fastgrid.nonogram.explain.techniques import BROKEN, SOLVED, STUCK, TECHNIQUES, UNFINISHED


def packed(puzzles):
    table, scores = grade_block(np.concatenate([puzzle._packed for puzzle in puzzles]), len(puzzles))
    outcomes, levels, hardest = table.T[1:4]
    return SimpleNamespace(
        outcomes=outcomes, levels=levels, hardest=hardest, scores=scores, tallies=table[:, 4:]
    )


def mixed(colours, count, longest):
    """Random pictures of many shapes. A quarter have two rows' clues exchanged, and most of those break."""
    random, palette = (
        np.random.default_rng(colours),
        ["#fff", "#000", "#f00", "#00f"] if colours > 1 else None,
    )
    for number in range(count):
        shape = random.integers(1, longest, 2)
        picture = (random.random(shape) < random.uniform(0.35, 0.8)) * random.integers(1, colours + 1, shape)
        puzzle = fg.Nonogram.from_grid(picture, palette=palette)
        rows = list(puzzle.rows)
        if number % 4 == 0:
            rows[0], rows[-1] = rows[-1], rows[0]
        yield fg.Nonogram(rows, puzzle.columns, palette=palette)


@pytest.mark.parametrize("colours", [1, 3])
def test_the_grades_are_those_of_one_at_a_time(colours):
    puzzles = list(mixed(colours, 200, 18))
    efforts = packed(puzzles)
    assert {SOLVED, STUCK, BROKEN} <= set(efforts.outcomes.tolist())
    for puzzle, outcome, hardest, level, score in zip(
        puzzles, efforts.outcomes, efforts.hardest, efforts.levels, efforts.scores, strict=True
    ):
        if outcome == UNFINISHED:
            continue
        grade = fg.grade(puzzle)
        assert (grade.score, grade.guessing) == (score, outcome == STUCK)
        if outcome != STUCK:
            assert grade.status == ("unique" if outcome == SOLVED else "none")
            assert grade.level is list(fg.Level)[level]
            assert grade.technique == (TECHNIQUES[hardest].id if hardest >= 0 else None)


def test_a_slow_puzzle_is_left_and_the_next_is_not():
    slow = fg.Nonogram.from_grid(np.random.default_rng(1).random((90, 90)) < 0.35)
    assert packed([slow, fg.Nonogram([[1]], [[1]])]).outcomes.tolist() == [UNFINISHED, SOLVED]
    assert len(grade_block(np.empty(0, np.int32), 0)[1]) == 0


@pytest.mark.parametrize(("count", "longest"), [(600, 16), (150, 34)])
def test_simd_waves_agree_with_those_of_one_line_at_a_time(count, longest):
    """A palette of one colour takes the waves that serve any colours."""
    puzzles = list(mixed(1, count, longest))
    plain = packed(puzzles)
    painted = packed([fg.Nonogram(p.rows, p.columns, palette=["#fff", "#000"]) for p in puzzles])
    both = (plain.outcomes != UNFINISHED) & (painted.outcomes != UNFINISHED)
    assert both.mean() > 0.8
    for ours, theirs in zip(vars(plain).values(), vars(painted).values(), strict=True):
        assert ours[both].tolist() == theirs[both].tolist()
