"""`propagate_many`, against `propagate` on each."""

import numpy as np
import pytest

import fastgrid as fg


def states_for(solutions, rng):
    """Some cells of each solution, and in every other one a few wrong ones."""
    states = np.where(rng.random(solutions.shape) < 0.3, solutions, -1)
    states[::2][rng.random(states[::2].shape) < 0.05] = 0
    return states


def assert_as_each(puzzles, states, jobs=None):
    grids, fine = fg.propagate_many(puzzles, states, jobs)
    for puzzle, state, grid, sound in zip(puzzles, states, grids, fine, strict=True):
        expected = fg.propagate(puzzle, state)
        assert sound == (expected is not None)
        if sound or state is not None:
            assert grid.tolist() == (expected if sound else state).tolist()
    assert 0 < fine.sum() < len(fine)
    return grids


@pytest.mark.parametrize(
    "options",
    [{"kind": "nonogram"}, {"kind": "nonogram", "colours": 3}, {"kind": "nurikabe", "style": "packed"}],
)
def test_a_batch_gives_one_array(options):
    batch = fg.generate(width=7, height=6, count=60, seed=1, **options)
    states = states_for(batch.solutions, np.random.default_rng(1)).astype(np.int8)
    before = states.copy()
    grids = assert_as_each(batch, states, 2)
    assert (grids.shape, grids.dtype) == ((60, 6, 7), np.int8) and (states == before).all()


def test_puzzles_of_any_kinds_and_sizes_with_givens():
    rng, puzzles, states = np.random.default_rng(2), [], []
    for kind, side, options in (("nonogram", 4, {}), ("nurikabe", 5, {}), ("nonogram", 6, {"colours": 2})):
        batch = fg.generate(kind, side, count=12, seed=1, **options)
        givens = states_for(batch.solutions, rng)
        puzzles += [p._replace(givens=givens[at]) if at % 3 else p for at, p in enumerate(batch)]
        states += [None, *states_for(batch.solutions[1:], rng)]
    assert isinstance(assert_as_each(puzzles, states), list)


def test_nothing_and_bad_states():
    assert [len(part) for part in fg.propagate_many([], [])] == [0, 0]
    puzzles = [fg.Nonogram([[1]], [[1]])]
    for states, words in (([], "0 states for 1"), ([["##"]], "2x1"), (np.full((1, 1, 1), 2), "holds 2")):
        with pytest.raises(fg.InputError, match=words):
            fg.propagate_many(puzzles, states)
