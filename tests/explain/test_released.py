"""Black-and-white nonograms are made, graded and explained as by release 0.1.0, which gave the digests."""

import json
from hashlib import sha256

import numpy as np
import pytest

import fastgrid as fg

STREAMS = [
    (10, 10, {}, "7c1dd9cff72b1fd0 4bab9f7de37d1186 a5389d4835182d49 1955a5fdc3f65bff"),
    (17, 12, {"density": 0.45}, "1a127b7f200ff3f2 cac173780d7b2308 f7c4ed5139a2e82b 181d28d427cecc45"),
    (15, 15, {"style": "blobs"}, "b29139d65d968c39 aba9e85eb866c4b6 0f1f42f93adf7979 ddb26cc672a603b6"),
    (70, 8, {}, "1628e85904bf0040 496ff1d1586278f0 068df21089f32ab1 9ecce89054a06cbe"),
    (22, 22, {}, "d4072eb61f978536 2c460bb7e2d01e95 9acf1b415d26e925 594e305530bce541"),
]


def digest(value):
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("width", "height", "options", "digests"), STREAMS)
def test_the_graded_stream(width, height, options, digests):
    for level, expected in zip(fg.Level, digests.split(), strict=True):
        batch = fg.generate("nonogram", width, height, 3, seed=11, difficulty=level, jobs=1, **options)
        assert batch.generator.startswith("graded-nonogram/1 ")
        assert digest([[p.solution.tolist(), p.meta["score"]] for p in batch]) == expected, level


def test_grades_and_steps():
    random = np.random.default_rng(11)
    puzzles = [
        p for level in fg.Level for p in fg.generate("nonogram", 10, count=4, seed=5, difficulty=level)
    ]
    for shape, density in [((8, 9), 0.4)] * 20 + [((4, 70), 0.7), ((64, 3), 0.6)]:
        puzzles.append(fg.Nonogram.from_grid(random.random(shape) < density))
    grades = [[g.score, g.level, g.technique, g.guessing, g.status] for g in map(fg.grade, puzzles)]
    assert digest(grades) == "89fac09612b96200"
    by_solver = "ambiguous", "search"  # these depend on which solutions it finds first
    steps = [[s.as_dict() for s in fg.explain(p) if s.technique not in by_solver] for p in puzzles]
    assert digest(steps) == "bd753c65f76ab2d1"
