"""Nonograms made to a level, or to need a guess."""

import json
from hashlib import sha256
from itertools import combinations

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.formats.records._steps import encode_steps
from fastgrid.formats.records.jsonl import dumps

STREAMS = [
    (10, 10, {}, "5ac950c9c021799d"),
    (17, 12, {"density": 0.45}, "973ec990f26fecd3"),
    (15, 15, {"style": "blobs"}, "975b25f6f670b7e8"),
    (70, 8, {}, "e6fde510875010d1"),
    (12, 12, {"colours": 3}, "34c2204e766eb867"),
]


def made(*size, **options):
    return fg.generate("nonogram", *size, seed=11, jobs=1, **options)


@pytest.mark.parametrize(("width", "height", "options", "expected"), STREAMS)
def test_the_graded_stream_changes_only_with_its_version(width, height, options, expected):
    batches = [made(width, height, 3, difficulty=level, **options) for level in fg.Level]
    assert all(batch.generator.startswith("graded-nonogram/2 ") for batch in batches)
    text = json.dumps([[p.solution.tolist(), p.meta["score"]] for batch in batches for p in batch])
    assert sha256(text.encode()).hexdigest()[:16] == expected


def test_the_levels_of_one_seed_are_unrelated():
    runs = [made(15, count=60, difficulty=level).solutions for level in (*fg.Level, None)]
    for one, other in combinations(runs, 2):
        assert (one == other).mean(axis=(1, 2)).max() < 0.7


@pytest.mark.parametrize(
    ("level", "scores", "densities"),
    [
        ("easy", (1.24, 1.49, 1.64), (0.524, 0.564, 0.604)),
        ("medium", (1.45, 1.56, 1.68), (0.453, 0.493, 0.533)),
        ("hard", (1.59, 1.70, 1.85), (0.440, 0.471, 0.507)),
        ("expert", (1.68, 1.86, 2.03), (0.418, 0.453, 0.489)),
    ],
)
def test_each_level_keeps_the_spread_of_the_first_version(level, scores, densities):
    batch, points = made(15, count=300, difficulty=level), (5, 50, 95)
    assert np.percentile([p.meta["score"] for p in batch], points) == pytest.approx(scores, abs=0.07)
    assert np.percentile(batch.solutions.mean(axis=(1, 2)), points) == pytest.approx(densities, abs=0.025)


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize("colours", [2, 3, 5])
def test_hard_colour_puzzles_have_no_main_colour(colours, level):
    for puzzle in made(15, count=5, colours=colours, difficulty=level):
        counts = np.bincount(puzzle.solution.ravel())[1:]
        assert counts.max() / counts.sum() < 1 / colours + 0.15 and counts.min() > 0
        assert (fg.grade(puzzle).level, fg.grade(puzzle).score) == (level, puzzle.meta["score"])


@pytest.mark.parametrize("colours", [1, 2, 3, 8])
def test_line_logic_leaves_both_a_blank_and_a_filled_cell_undecided(colours):
    """Repairing a picture relies on it, however few cells are blank."""
    random, stuck = np.random.default_rng(colours), 0
    for _ in range(400):
        shape = random.integers(2, 8, 2)
        picture = (random.random(shape) < random.uniform(0.2, 0.95)) * random.integers(1, colours + 1, shape)
        undecided = picture[fg.propagate(fg.Nonogram.from_grid(picture)) < 0]
        stuck += undecided.size > 0
        assert undecided.size == 0 or (undecided.min() == 0 and undecided.max() > 0)
    assert stuck > 5


@pytest.mark.parametrize("options", [{}, {"density": 0.4}])
def test_guessing(options):
    batch = made(16, count=2, guessing=True, **options)
    assert batch.generator.startswith("guessing-nonogram/2 ") and "guessing=True" in batch.generator
    for puzzle in batch:
        grade = fg.grade(puzzle)
        assert (grade.guessing, grade.status, grade.level) == (True, "unique", puzzle.meta["level"])
        assert grade.score == puzzle.meta["score"] and fg.check(puzzle).solved
        assert not options or puzzle.solution.sum() == round(0.4 * 256)
    assert made(16, start=batch.indices[1], guessing=True, difficulty="expert", **options)[0] == batch[1]


def test_guessing_that_cannot_be():
    for size, options in [((15,), {"difficulty": "hard"}), ((9, 1), {}), ((3, 3), {})]:
        with pytest.raises(fg.ImpossibleError):
            made(*size, guessing=True, **options)
    with pytest.raises(fg.InputError, match="not for pictures"):
        made(15, guessing=True, style="pictures")
    with pytest.raises(fg.StoppedError):
        made(60, count=100, guessing=True, timeout=0.05)


def test_steps_are_encoded_as_their_dicts_are():
    puzzles = [made(10, difficulty="expert", colours=colours)[0] for colours in (1, 3)]
    puzzles += [fg.Nonogram([[1], [1]], [[1], [1]]), fg.generate("nurikabe", 7, seed=1, jobs=1)[0]]
    odd = fg.Step("x", 'é "\\\n\u2028,', params={"a": None, "b": [True, 1.5, -3, {}], "c": ","})
    for steps in [*map(fg.explain, puzzles), [odd], []]:
        assert encode_steps(steps).decode() == dumps([step.as_dict() for step in steps])
