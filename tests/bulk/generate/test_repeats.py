"""When a run of the generator gives up, and when it is stopped."""

from itertools import repeat
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.bulk import batch
from fastgrid.bulk.generate.repeats import Outcomes, RepeatFilter

GENERATOR = SimpleNamespace(width=5, height=5, kind="nurikabe", most_puzzles=1e9, chunk=1, options={})


def filtered(made, keys, size):
    repeats, kept = RepeatFilter(GENERATOR, None, 0, None), []
    try:
        for at in range(0, len(made), size):
            for some in repeats.keep(Outcomes(made[at : at + size], keys[at : at + size], None)):
                kept += some.tolist()
    except fg.ImpossibleError as error:
        return kept, str(error)
    return kept, None


@pytest.mark.parametrize("size", [1, 7, 10_000])
def test_only_a_run_with_no_success_is_impossible(size):
    made, keys = np.zeros(5000, np.bool_), np.arange(1, 5001, dtype=np.uint64)
    made[[32, 4999]] = True
    kept, why = filtered(made, keys, size)
    assert not kept and "32 tries in a row failed" in why
    made[31] = True
    assert filtered(made, keys, size) == ([31, 32, 4999], None)


@pytest.mark.parametrize("size", [1, 7, 10_000])
def test_repeats_are_counted_among_the_successes(size):
    made, keys = np.arange(6000) % 2 == 0, np.ones(6000, np.uint64)
    keys[2000], keys[5000] = 2, 3
    kept, why = filtered(made, keys, size)
    assert kept == [0, 2000] and "only 2 distinct" in why


def test_steps_are_made_within_the_deadline(monkeypatch):
    options = {"count": 3, "seed": 1, "steps": True}
    lazy, timed = fg.generate("nurikabe", 6, **options), fg.generate("nurikabe", 6, timeout=60, **options)
    assert [p.meta for p in timed[1:]] == [p.meta for p in lazy[1:]]
    stop, last = Event(), []

    def explain(puzzle, **options):
        stop.set()
        steps = fg.explain(puzzle, **options)
        last.append(steps[-1].technique)
        return steps

    monkeypatch.setattr(batch, "explain", explain)
    with pytest.raises(fg.StoppedError):
        fg.generate("nurikabe", 6, cancel=stop, **options)
    assert last == ["stopped"]


def test_exclusions_are_read_within_the_deadline():
    with pytest.raises(fg.StoppedError):
        fg.generate("nonogram", 5, exclude=repeat(fg.Nonogram.from_grid(["#."])), timeout=0.05)
