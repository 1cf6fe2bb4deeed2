"""Black-and-white nonograms are graded and explained as by release 0.1.0, which gave the digests."""

import json
from hashlib import sha256
from pathlib import Path

import numpy as np

import fastgrid as fg

RELEASED = list(fg.read(Path(__file__).with_name("graded-by-0.1.0.jsonl")))


def digest(value):
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def test_generated_puzzles_keep_their_grades():
    for puzzle in RELEASED:
        grade = fg.grade(puzzle)
        assert {"level": grade.level, "score": grade.score} == puzzle.meta


def test_grades_and_steps():
    random = np.random.default_rng(11)
    puzzles = RELEASED[:16]
    for shape, density in [((8, 9), 0.4)] * 20 + [((4, 70), 0.7), ((64, 3), 0.6)]:
        puzzles.append(fg.Nonogram.from_grid(random.random(shape) < density))
    grades = [[g.score, g.level, g.technique, g.guessing, g.status] for g in map(fg.grade, puzzles)]
    assert digest(grades) == "89fac09612b96200"
    by_solver = "ambiguous", "search"  # these depend on which solutions it finds first
    steps = [[s.as_dict() for s in fg.explain(p) if s.technique not in by_solver] for p in puzzles]
    for link in (link for explained in steps for step in explained for link in step["chain"]):
        del link["cells"]  # that release left out some that the sentence names; `test_wording.py` has them
    assert digest(steps) == "b0cee27405284e76"
