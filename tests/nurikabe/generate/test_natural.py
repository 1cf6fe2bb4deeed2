"""The natural style, and a setter's options."""

import json
import pickle
from functools import cache, partial
from itertools import pairwise

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.deadline import Deadline
from fastgrid.nurikabe.engine import generator

from .. import oracle
from .test_packed import assert_fair, numbers_of

generate = partial(fg.generate, "nurikabe", jobs=1)

HEART = [
    "...........",
    "..#.....#..",
    "#...#.#...#",
    "...........",
    "#....#....#",
    "...........",
    ".#.......#.",
    "...........",
    "...#...#...",
    "...........",
    ".....#.....",
]


@cache
def sample(level=None, count=150):
    return generate(10, count=count, seed=1, difficulty=level)


def is_symmetric(clues):
    return ((clues > 0) == (clues > 0)[::-1, ::-1]).all()


@pytest.mark.parametrize(
    ("width", "height", "count"), [(2, 1, 2), (1, 6, 8), (2, 2, 4), (3, 3, 20), (5, 3, 20), (4, 4, 20)]
)
def test_tiny_puzzles_are_unique_by_brute_force(width, height, count):
    for puzzle in generate(width, height, count, seed=1):
        assert oracle.brute_force(puzzle).tolist() == [puzzle.solution.tolist()]


@pytest.mark.parametrize(
    ("width", "height", "count"),
    [(7, 7, 60), (18, 10, 8), (40, 40, 1), (2, 256, 1), (256, 1, 2), (70, 5, 1), (62, 4, 2), (1, 64, 2)],
)
def test_puzzles_of_any_shape_need_no_guess(width, height, count):
    assert_fair(generate(width, height, count, seed=2))


def test_themes_come_about_as_often_as_in_published_puzzles():
    assert_fair(sample())
    clues = numbers_of(sample())
    assert 0.15 <= np.mean([is_symmetric(each) for each in clues]) <= 0.35
    assert 0.08 <= np.mean([len(set(each[each > 0])) <= 3 for each in clues]) <= 0.25
    assert 0.04 <= (clues.max((1, 2)) > 10).mean() <= 0.2
    assert 0.3 <= (clues.max((1, 2)) <= 6).mean() <= 0.65


def test_large_boards_have_large_islands_and_some_have_a_giant():
    assert_fair(batch := generate(24, 14, count=20, seed=1))
    numbers = [clues[clues > 0] for clues in numbers_of(batch)]
    assert 3.7 <= np.mean([each.mean() for each in numbers]) <= 4.5
    assert np.mean([(each == 2).mean() for each in numbers]) <= 0.24
    assert 1 <= sum(each.max() >= 25 for each in numbers) <= 6


def test_islands_have_no_grain_and_numbers_are_not_all_on_tips():
    clues, land = numbers_of(sample()), sample().solutions == 0
    across, down = (land[:, :, 1:] & land[:, :, :-1]).sum(), (land[:, 1:] & land[:, :-1]).sum()
    assert across == pytest.approx(down, rel=0.1)
    padded = np.pad(land, ((0, 0), (1, 1), (1, 1))).astype(int)
    sides = padded[:, :-2, 1:-1] + padded[:, 2:, 1:-1] + padded[:, 1:-1, :-2] + padded[:, 1:-1, 2:]
    assert 0.6 <= (sides[clues > 2] == 1).mean() <= 0.85
    assert (clues[:, ::9, ::9] > 0).sum() / len(clues) < 1.3


@pytest.mark.parametrize("mean", [1, 1.5, 2.5, 4, 5, 7])
def test_each_puzzle_has_the_mean_island_asked_for(mean):
    assert_fair(batch := generate(10, count=3, seed=4, mean_island=mean))
    for clues in numbers_of(batch):
        assert clues[clues > 0].mean() == pytest.approx(mean, rel=0.15)


@pytest.mark.parametrize("largest", [1, 2, 3, 6])
def test_no_island_is_larger_than_asked(largest):
    assert_fair(batch := generate(11, 9, count=8, seed=5, max_island=largest))
    assert numbers_of(batch).max() == largest


@pytest.mark.parametrize(("width", "height"), [(5, 1), (5, 5), (6, 7), (15, 11)])
def test_symmetric_numbers(width, height):
    assert_fair(batch := generate(width, height, count=min(height + 1, 4), seed=6, symmetric=True))
    assert all(map(is_symmetric, numbers_of(batch)))


@pytest.mark.parametrize("more", [{}, {"symmetric": True}, {"difficulty": "medium"}])
@pytest.mark.parametrize("numbers", [(2, 3, 4), (2,), (5, 1)])
def test_only_the_numbers_asked_for(numbers, more):
    assert_fair(batch := generate(9, count=4, seed=7, numbers=numbers, **more))
    assert set(numbers_of(batch).ravel()) == {0, *numbers}


@pytest.mark.parametrize("more", [{}, {"difficulty": "hard"}, {"max_island": 8}])
def test_numbers_lie_exactly_on_a_pattern(more):
    assert_fair(batch := generate(11, count=2, seed=8, pattern=HEART, **more))
    assert ((numbers_of(batch) > 0) == (np.array([list(row) for row in HEART]) == "#")).all()


def test_the_command_line_takes_numbers_and_a_pattern(cli, tmp_path):
    (tmp_path / "dots").write_text("#..#\n....\n.#..\n...#\n")
    done = cli("generate", "nurikabe", "--size=4", "--pattern=dots", "--numbers=1,2,3", "--json")
    clues = np.array(json.loads(done.stdout)["clues"])
    assert np.argwhere(clues).tolist() == [[0, 0], [0, 3], [2, 1], [3, 3]] and clues.max() <= 3


def test_guessing_gives_unique_puzzles_that_what_ifs_cannot_finish():
    for puzzle in generate(9, count=3, seed=9, guessing=True):
        result = fg.solve(puzzle)
        assert result.status == "unique" and (result.solutions[0] == puzzle.solution).all()
        assert fg.grade(puzzle).guessing


def test_the_levels_feel_apart():
    scores = [[puzzle.meta["score"] for puzzle in sample(level, 24)] for level in fg.Level]
    for lower, higher in pairwise(scores):
        assert np.median(higher) > np.percentile(lower, 75)
    what_ifs = [sum(bool(step.chain) for step in fg.explain(puzzle)) for puzzle in sample(fg.Level.HARD, 24)]
    assert np.median(what_ifs) >= 3


@pytest.mark.parametrize("style", ["natural", "packed"])
def test_runs_of_two_levels_are_unrelated(style):
    medium, hard = (generate(10, count=10, seed=1, style=style, difficulty=d) for d in ("medium", "hard"))
    assert (medium.solutions == hard.solutions).mean((1, 2)).max() < 0.75


def test_a_candidate_depends_only_on_the_seed_the_options_and_its_index():
    maker = pickle.loads(pickle.dumps(generator(9, 8)))
    rows, made = maker.candidates(7, 0, 20, Deadline())
    assert made.all()
    for index in range(20):
        assert (maker.candidates(7, index, 1, Deadline())[0] == rows[index]).all()


def test_a_timeout_stops_the_largest_board_and_names_the_quick_style():
    with pytest.raises(fg.StoppedError, match=r"time ran out.*packed"):
        generate(256, timeout=0.05)


@pytest.mark.parametrize(
    ("size", "options", "error", "message"),
    [
        (5, {"style": "neat"}, fg.InputError, "natural or packed"),
        (5, {"numbers": ()}, fg.InputError, "one or more"),
        (5, {"numbers": (0, 2)}, fg.InputError, "each of the numbers"),
        (5, {"numbers": (2,), "style": "packed"}, fg.InputError, "the natural style does"),
        (5, {"guessing": True, "difficulty": "easy"}, fg.InputError, "always expert"),
        (5, {"pattern": ["#.", ".."]}, fg.InputError, "the pattern is 2x2, but the size is 5x5"),
        (2, {"pattern": ["#?", ".."]}, fg.InputError, "only '#'"),
        (2, {"pattern": ["..", ".."]}, fg.ImpossibleError, "no cell"),
        (2, {"pattern": ["#.", "#."]}, fg.ImpossibleError, "row 1, column 1 and row 2, column 1"),
        (3, {"pattern": [".#.", "#..", "..."]}, fg.ImpossibleError, "cut off the sea at row 1, column 1"),
        (3, {"pattern": ["#..", "...", "..."], "symmetric": True}, fg.ImpossibleError, "symmetry"),
        (5, {"numbers": (4, 5), "max_island": 3}, fg.ImpossibleError, "over the largest"),
        (5, {"numbers": (4, 5), "mean_island": 2}, fg.ImpossibleError, "cannot have a mean of 2"),
        (3, {"numbers": (9,)}, fg.ImpossibleError, "no room"),
        (3, {"guessing": True}, fg.ImpossibleError, "cannot make"),
        (2, {"mean_island": 6}, fg.ImpossibleError, "cannot make"),
    ],
)
def test_a_bad_or_impossible_request_is_refused(size, options, error, message):
    with pytest.raises(error, match=message):
        generate(size, seed=1, **options)
