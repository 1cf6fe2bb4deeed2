import numpy as np
import pytest

import fastgrid as fg

from .oracle import KINDS, follows, replay


@pytest.mark.parametrize("kind", KINDS)
def test_steps_replay_to_the_published_solution(shared, kind):
    """A sample of the smaller ones. `python -m bench grading --replay` takes them all."""
    puzzles = [p for p in fg.read(shared / f"puzzles/{kind}-janko.jsonl") if p.width * p.height <= 400]
    for puzzle in puzzles[::25]:
        steps = fg.explain(puzzle)
        assert (replay(puzzle, steps) == puzzle.solution).all(), puzzle
        assert all(step.technique == "search" or follows(puzzle, step) for step in steps), puzzle


@pytest.mark.parametrize(("kind", "least"), [("nonogram", 0.90), ("nurikabe", 0.85)])
def test_scores_follow_the_published_ratings(shared, kind, least):
    puzzles = [p for p in fg.read(shared / f"puzzles/{kind}-janko.jsonl") if "janko_level" in p.meta]
    columns = [fg.grade(p, timeout=0.5).score for p in puzzles], [p.meta["janko_level"] for p in puzzles]
    ranks = [np.searchsorted(sorted(c), c) + np.searchsorted(sorted(c), c, "right") for c in columns]
    assert np.corrcoef(ranks)[0, 1] >= least
