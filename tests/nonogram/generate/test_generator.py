import hashlib
import io
import pickle
import threading
from itertools import islice

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.deadline import Deadline
from fastgrid.engine import calls
from fastgrid.nonogram import engine

from .. import oracle

OPTIONS = [{}, {"style": "blobs"}, {"density": 0.3}, {"style": "blobs", "density": 0.7}]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize(("width", "height"), [(1, 9), (7, 2), (8, 8), (13, 6), (5, 66), (140, 3)])
def test_slow_line_logic_finishes_each_puzzle(width, height, options):
    batch = fg.generate("nonogram", width, height, count=5, seed=1, **options)
    assert len(set(batch)) == 5
    for puzzle in batch:
        assert oracle.line_logic(puzzle, np.full((height, width), -1)).tolist() == puzzle.solution.tolist()
        assert 0 < puzzle.solution.sum() < width * height


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize(("width", "height"), [(4, 3), (15, 15), (33, 20)])
def test_simd_and_single_generation_make_the_same_candidates(width, height, options):
    """A few candidates are made one by one."""
    generator = engine.generator(width, height, **options)
    rows, made = generator.candidates(7, 100, 600, Deadline())
    assert made.all()
    for start in range(500, 700, 10):
        assert (generator.candidates(7, start, 10, Deadline())[0] == rows[start - 100 :][:10]).all()


@pytest.mark.parametrize("options", [{}, {"colours": 3, "difficulty": "hard"}, {"guessing": True}])
def test_a_generator_is_pickled_by_its_size_and_options(options):
    one = engine.generator(16, 15, **options)
    other = pickle.loads(pickle.dumps(one))
    assert (other.version, other.level, other.options) == (one.version, one.level, options)
    assert (other.candidates(1, 0, 1, Deadline())[0] == one.candidates(1, 0, 1, Deadline())[0]).all()


@pytest.mark.parametrize(
    ("width", "options"),
    [
        *((width, []) for width in (0, -1, 1025)),
        *((5, [("density", value)]) for value in (-0.1, 1.1, np.nan)),
        *((5, [("colours", value)]) for value in (0, 1.5, 32, np.inf)),
        *((5, [option]) for option in (("style", 2), ("difficulty", 4), ("guessing", -1), ("theme", 0))),
    ],
)
def test_the_engine_checks_a_request_itself(width, options):
    with pytest.raises(fg.InputError, match=r"the options are|from 1 to 1024"):
        calls.Generator("nonogram", width, 5, options)


def test_the_stream_is_the_same_on_every_cpu():
    digest = hashlib.sha256()
    for options in OPTIONS:
        digest.update(fg.generate("nonogram", 17, 12, count=500, seed=1, **options).solutions.tobytes())
    assert (engine.generator(17, 12).version, digest.hexdigest()[:16]) == ("nonogram/1", "cb85fa404f803a8d")


@pytest.mark.parametrize(("side", "count"), [(4, 30_000), (10, 150_000)])
def test_the_stream_does_not_depend_on_jobs_count_or_batching(side, count):
    whole = fg.generate("nonogram", side, count=count, seed=2, jobs=1)
    solutions = whole.solutions
    assert len({grid.tobytes() for grid in solutions}) == count
    assert (fg.generate("nonogram", side, count=count, seed=2, jobs=3).solutions == solutions).all()
    assert (fg.generate("nonogram", side, count=777, seed=2).solutions == solutions[:777]).all()
    lazy = next(fg.generate_batches("nonogram", side, seed=2)).solutions[:count]
    assert (lazy == solutions[: len(lazy)]).all()
    assert fg.generate("nonogram", side, seed=2, start=int(whole.indices[-1]))[0] == whole[-1]
    assert set(fg.solve_many(whole).statuses) == {"unique"}


def test_neighbouring_seeds_share_nothing():
    batches = [fg.generate("nonogram", 10, count=2000, seed=seed) for seed in (0, 1, 2, 2**64 - 1)]
    assert len({grid.tobytes() for batch in batches for grid in batch.solutions}) == 8000


def test_a_drawn_seed_is_recorded():
    first, other = fg.generate("nonogram", 10)[0], fg.generate("nonogram", 10)[0]
    assert first != other
    assert fg.generate("nonogram", 10, seed=first.meta["seed"])[0] == first


@pytest.mark.parametrize("style", ["noise", "blobs"])
@pytest.mark.parametrize("density", [0.05, 0.3, 0.5, 0.95])
def test_a_density_is_met_exactly(density, style):
    batch = fg.generate("nonogram", 20, 15, count=300, seed=3, density=density, style=style)
    assert set(batch.solutions.sum(axis=(1, 2))) == {round(density * 300)}


def test_noise_is_about_half_ink_and_blobs_are_smooth():
    noise, blobs = (
        fg.generate("nonogram", 20, count=500, seed=1, style=s).solutions for s in ("noise", "blobs")
    )
    assert 0.5 <= blobs.mean() < noise.mean() < 0.55
    assert np.abs(np.diff(blobs)).mean() < 0.2 < 0.45 < np.abs(np.diff(noise)).mean()


def test_a_large_board():
    puzzle = fg.generate("nonogram", 1024, 70, seed=1)[0]
    assert (fg.propagate(puzzle) == puzzle.solution).all()


def test_every_small_puzzle_can_be_had_and_no_more():
    assert len(set(fg.generate("nonogram", 2, count=12, seed=1))) == 12
    with pytest.raises(fg.ImpossibleError, match="only 12 distinct 2x2"):
        fg.generate("nonogram", 2, count=13, seed=1)
    with pytest.raises(fg.ImpossibleError, match="only 12 distinct"):
        list(fg.generate_batches("nonogram", 2, seed=1))


def test_candidates_that_keep_failing_are_refused():
    with pytest.raises(fg.ImpossibleError, match="tries in a row failed"):
        fg.generate("nonogram", 2, 9, seed=1, guessing=True)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"width": 2, "count": 1000}, fg.ImpossibleError, "at most 14"),
        ({"width": 1}, fg.ImpossibleError, "all blank or all filled"),
        ({"density": 0.001}, fg.ImpossibleError, "all blank"),
        ({"density": 1}, fg.ImpossibleError, "all filled"),
        ({"density": 50}, fg.InputError, "between 0 and 1"),
        ({"width": 1025}, fg.InputError, "past the limit of 1,024"),
        ({"height": 0}, fg.InputError, "at least 1"),
        ({"count": -1}, fg.InputError, "at least 0"),
        ({"seed": -1}, fg.InputError, "at least 0"),
        ({"style": "cubist"}, fg.InputError, "noise, blobs or pictures"),
        ({"colour": 3}, fg.InputError, "no option 'colour'"),
        ({"kind": "sudoku"}, fg.InputError, "the kind must be"),
    ],
)
def test_refusals_come_before_any_work(arguments, error, cause):
    with pytest.raises(error, match=cause):
        fg.generate_batches(**{"kind": "nonogram", "width": 10, **arguments})


@pytest.mark.parametrize("jobs", [1, 2])
def test_generation_can_be_stopped(jobs):
    with pytest.raises(fg.StoppedError, match="time ran out"):
        fg.generate("nonogram", 40, count=10**9, jobs=jobs, timeout=0.1)
    cancel = threading.Event()
    batches = fg.generate_batches("nonogram", 12, jobs=jobs, cancel=cancel)
    next(batches)
    cancel.set()
    with pytest.raises(fg.StoppedError, match="cancelled"):
        list(islice(batches, 100))


def test_a_batch_is_a_sequence_with_whole_arrays():
    batch = fg.generate("nonogram", 6, 4, count=10, seed=5, style="blobs")
    assert (len(batch), len(batch[2:7:2]), len(fg.generate("nonogram", 6, count=0))) == (10, 3, 0)
    assert batch[::-1][0] == batch[-1] == pickle.loads(pickle.dumps(batch))[9]
    assert dict(batch[0].meta) == {"id": "5-0", "seed": 5, "generator": "nonogram/1 style=blobs"}
    for key in ("rows", "columns"):
        assert tuple(tuple(clue[clue > 0]) for clue in batch.clues[key][3]) == getattr(batch[3], key)
    with pytest.raises(IndexError):
        batch[10]


@pytest.mark.parametrize(("width", "height", "count"), [(1, 2, 2), (15, 15, 3000), (9, 4, 50), (1024, 2, 3)])
def test_the_bulk_writer_agrees_with_the_plain_one(width, height, count):
    batch = fg.generate("nonogram", width, height, count=count, seed=2**64 - 1, start=2**62 - 10**4)
    fast, plain = io.StringIO(), io.StringIO()
    fg.write(batch, fast)
    fg.write(list(batch), plain)
    assert fast.getvalue().count("\n") == count
    assert fast.getvalue() == plain.getvalue()


@pytest.mark.parametrize("options", [{}, {"colours": 3}, {"difficulty": "medium"}, {"steps": True}])
def test_one_puzzle_is_the_first_of_its_stream(options):
    """At this size, some medium candidates fail."""
    for start in range(40):
        one = fg.generate("nonogram", 14, seed=1, start=start, **options)[0]
        first = fg.generate("nonogram", 14, count=2, seed=1, start=start, **options)[0]
        assert one.as_record() == first.as_record()
