"""The packed style."""

import hashlib
import pickle
from functools import partial

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.deadline import Deadline
from fastgrid.nurikabe.engine import generator

from .. import oracle

generate = partial(fg.generate, "nurikabe", style="packed")


def numbers_of(batch):
    return np.array([puzzle.clues for puzzle in batch])


def assert_fair(batch):
    for puzzle in batch:
        result = fg.solve(puzzle)
        assert result.status == "unique" and result.stats["method"] != "search", puzzle.clues
        assert (result.solutions[0] == puzzle.solution).all()
        assert oracle.is_solution(puzzle.clues, puzzle.solution)
        assert 0 < puzzle.solution.sum() < puzzle.solution.size


@pytest.mark.parametrize(
    ("width", "height", "count"), [(2, 1, 2), (1, 6, 10), (2, 2, 4), (3, 3, 20), (5, 3, 100), (4, 4, 100)]
)
def test_tiny_puzzles_are_unique_by_brute_force(width, height, count):
    batch = generate(width, height, count, seed=1)
    assert len(set(batch)) == count
    for puzzle in batch:
        assert oracle.brute_force(puzzle).tolist() == [puzzle.solution.tolist()]


@pytest.mark.parametrize(
    ("width", "height", "count"),
    [
        (7, 7, 200),
        (10, 10, 200),
        (18, 10, 30),
        (40, 40, 2),
        (2, 256, 3),
        (256, 1, 3),
        (256, 5, 1),
        (64, 64, 1),
    ],
)
def test_puzzles_of_any_shape_need_no_guess(width, height, count):
    assert_fair(generate(width, height, count, seed=2))


@pytest.mark.parametrize(("side", "count"), [(10, 1000), (20, 200)])
def test_islands_have_the_sizes_of_published_ones(side, count):
    clues = numbers_of(generate(side, count=count, seed=3))
    numbers = clues[clues > 0]
    assert 0.09 <= numbers.size / clues.size <= 0.16
    assert 0.40 <= numbers.sum() / clues.size <= 0.52
    assert 3.2 <= numbers.mean() <= 4.2
    assert (numbers == 1).mean() <= 0.20
    assert (numbers >= 5).mean() >= 0.15


@pytest.mark.parametrize("mean", [1, 1.5, 2.5, 4, 5, 7])
def test_each_puzzle_has_the_mean_island_asked_for(mean):
    batch = generate(12, count=10, seed=4, mean_island=mean)
    assert_fair(batch)
    for clues in numbers_of(batch):
        assert clues[clues > 0].mean() == pytest.approx(mean, rel=0.15)


@pytest.mark.parametrize("largest", [1, 2, 3, 6])
def test_no_island_is_larger_than_asked(largest):
    batch = generate(11, 9, count=20, seed=5, max_island=largest)
    assert_fair(batch)
    assert numbers_of(batch).max() == largest


@pytest.mark.parametrize(("width", "height"), [(5, 1), (5, 5), (6, 7), (10, 10), (15, 11)])
def test_symmetric_numbers(width, height):
    batch = generate(width, height, count=2 * min(height, 5), seed=6, symmetric=True)
    assert_fair(batch)
    numbered = numbers_of(batch) > 0
    assert (numbered == numbered[:, ::-1, ::-1]).all()


def test_a_candidate_depends_only_on_the_seed_the_options_and_its_index():
    maker = pickle.loads(pickle.dumps(generator(9, 8, style="packed")))
    rows, made = maker.candidates(7, 0, 40, Deadline())
    assert made.all()
    for index in range(40):
        assert (maker.candidates(7, index, 1, Deadline())[0] == rows[index]).all()
    assert not {row.tobytes() for row in rows} & {
        r.tobytes() for r in maker.candidates(8, 0, 40, Deadline())[0]
    }
    one, two = (list(generate(9, 8, 300, seed=7, jobs=jobs)) for jobs in (1, 2))
    assert one == two


def test_the_stream_changes_only_with_the_version():
    digest = hashlib.sha256()
    for options in ({}, {"symmetric": True}, {"mean_island": 5}):
        digest.update(
            generator(12, 10, style="packed", **options).candidates(1, 0, 10, Deadline())[0].tobytes()
        )
    assert (generator(2, 2, style="packed").version, digest.hexdigest()[:16]) == (
        "nurikabe/1",
        "db302e05730d1b26",
    )


def test_a_batch_is_solved_and_written_from_its_packed_rows(tmp_path):
    batch = generate(8, 6, count=50, seed=9)
    results = fg.solve_many(batch)
    assert set(results.statuses) == {"unique"}
    assert (results.solutions == batch.solutions).all()
    fg.write(batch, tmp_path / "book.jsonl")
    assert list(fg.read(tmp_path / "book.jsonl")) == list(batch)


def test_a_timeout_stops_the_largest_board():
    with pytest.raises(fg.StoppedError):
        generate(256, timeout=0.05)


@pytest.mark.parametrize(
    ("size", "options", "error", "message"),
    [
        (257, {}, fg.InputError, "past the Nurikabe limit"),
        (0, {}, fg.InputError, "at least 1"),
        (5, {"density": 0.5}, fg.InputError, "no option 'density'"),
        (5, {"mean_island": 20}, fg.InputError, "from 1 to 7"),
        (5, {"mean_island": float("nan")}, fg.InputError, "from 1 to 7"),
        (5, {"mean_island": "4"}, fg.InputError, "must be a number"),
        (5, {"max_island": 0}, fg.InputError, "at least 1"),
        (5, {"symmetric": "no"}, fg.InputError, "true or false"),
        (5, {"mean_island": 4, "max_island": 3}, fg.ImpossibleError, "cannot have a mean of 4"),
        (1, {}, fg.ImpossibleError, "all land or all sea"),
        (2, {"symmetric": True}, fg.ImpossibleError, "symmetric"),
        (2, {"count": 1000}, fg.ImpossibleError, "at most"),
        (2, {"count": 5}, fg.ImpossibleError, "only 4 distinct"),
        (2, {"mean_island": 6}, fg.ImpossibleError, "cannot make"),
    ],
)
def test_a_bad_or_impossible_request_is_refused(size, options, error, message):
    with pytest.raises(error, match=message):
        generate(size, seed=1, **options)
