"""Whole arrays in one call, against one puzzle at a time."""

from itertools import product

import numpy as np
import pytest
from nonogram.oracle import runs

import fastgrid as fg
from fastgrid.bulk._runs import list_runs


def pictures(count, shape, colours=1, seed=1):
    random = np.random.default_rng(seed)
    return random.integers(1, colours + 1, (count, *shape)) * (random.random((count, *shape)) < 0.45)


def described(result):
    known = None if result.known is None else result.known.tolist()
    return result.status, np.array(result.solutions).tolist(), result.complete, known, result.stats


@pytest.mark.parametrize("limit", [1, 2, 3, None])
@pytest.mark.parametrize("colours", [1, 3])
def test_a_stack_of_pictures_is_solved_as_each_would_be(limit, colours):
    stack = pictures(300, (6, 7), colours)
    results = fg.solve_many(stack, limit)
    alone = [fg.solve(fg.Nonogram.from_grid(picture), limit) for picture in stack]
    assert list(map(described, results)) == list(map(described, alone))
    assert results.statuses.tolist() == [result.status for result in alone]
    assert results.solutions.tolist() == [result.solutions[0].tolist() for result in alone]
    assert limit == 1 or set(results.statuses) == {"unique", "multiple"}


def test_no_puzzle_is_made_for_an_easy_picture(monkeypatch):
    stack = pictures(2000, (5, 5)).astype(bool)
    monkeypatch.setattr(fg.Nonogram, "__init__", None)
    assert fg.check_many(stack, fg.solve_many(stack).solutions).all()


@pytest.mark.parametrize(
    ("array", "words"),
    [
        (np.ones((3, 3)), "count, height"),
        (-np.ones((2, 2, 2)), "undecided"),
        (np.full((1, 2, 2), 0.5), "0.5"),
    ],
)
def test_what_is_no_stack_of_pictures(array, words):
    with pytest.raises(fg.InputError, match=words):
        fg.solve_many(array)


def test_an_empty_stack():
    assert (len(fg.solve_many(np.ones((0, 3, 3)))), fg.check_many([], []).shape) == (0, (0,))


@pytest.mark.parametrize(
    "puzzle",
    [
        fg.Nonogram([[1], [1], [2]], [[1], [1], [1], [1]]),
        fg.Nonogram([[1], [1]], [[1], [1]], givens=["#?", "??"]),
        fg.Nonogram.from_grid([[1, 2, 0], [0, 2, 1]]),
        fg.Nurikabe([[2, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, -1]]),
        fg.Nurikabe([[0, 0, 0], [0, 3, 0], [0, 0, 0]], givens=["#??", "???", "???"]),
        fg.Nurikabe([[0], [2], [0], [0], [1]]),
    ],
)
def test_every_grid_is_judged_as_check_does(puzzle):
    values = range(len(puzzle.palette or "01"))
    grids = np.array(list(product(values, repeat=puzzle.width * puzzle.height))).reshape(
        -1, puzzle.height, puzzle.width
    )
    expected = [fg.check(puzzle, grid).solved for grid in grids]
    assert fg.check_many([puzzle] * len(grids), grids).tolist() == expected
    assert any(expected)


@pytest.mark.parametrize(
    "options", [{"kind": "nonogram"}, {"kind": "nonogram", "colours": 3}, {"kind": "nurikabe"}]
)
def test_a_malformed_answer_fails(options):
    batch = fg.generate(width=6, height=5, count=12, seed=1, **options)
    array = batch.solutions.astype(float)
    array[1:7, 2, 3] += [256, 0.5, np.nan, -9, np.inf, 32]
    array[7, 0, 0] = not array[7, 0, 0]
    right = [True] + [False] * 7 + [True] * 4
    listed = [
        batch[0]._strings(batch[0].solution),
        None,
        "#",
        [[1], []],
        {},
        array[5].T,
        ["?" * 6] * 5,
        7,
        *array[8:],
    ]
    for puzzles in (batch, list(batch)):
        assert fg.check_many(puzzles, array).tolist() == fg.check_many(puzzles, listed).tolist() == right
        assert not fg.check_many(puzzles, array[:, 1:]).any()
    with pytest.raises(fg.InputError, match="11 answers for 12 puzzles"):
        fg.check_many(batch, array[1:])


def test_runs_of_stacks_at_every_edge_of_an_octet():
    random = np.random.default_rng(2)
    for height, width, ink in product((1, 7, 8, 9, 16, 25, 40), (1, 7, 8, 9, 16, 23, 300), (0.5, 0.95)):
        stack = (random.random((3 + 20_000 // (height * width * 4), height, width)) < ink).astype(np.int8)
        for by_column in (False, True):
            starts, lengths = list_runs(stack, by_column, False)
            lines = np.concatenate(stack.transpose(0, 2, 1) if by_column else stack).tolist()
            assert [part.tolist() for part in np.split(lengths, starts[1:-1])] == [
                list(runs(line)) for line in lines
            ]


@pytest.mark.parametrize("shape", [(10, 10), (3, 127), (128, 2)])
@pytest.mark.parametrize("by_column", [False, True])
def test_compact_runs_are_the_same(shape, by_column):
    stack = pictures(50, shape).astype(np.int8)
    stack[0] = 1
    compact, wide = (list_runs(stack, by_column, False, each) for each in (True, False))
    assert [part.tolist() for part in compact] == [part.tolist() for part in wide]
