"""Micro-benchmarks, for comparing two versions: `pytest bench --benchmark-autosave --benchmark-compare`."""

import pytest

import fastgrid as fg
from bench.lines import WIDTHS, workload


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("method", ["overlap", "solve"])
def test_one_line(benchmark, method, width):
    clues, known = workload(width, 1)
    clue = clues[0][clues[0] > 0].tolist()
    expected = getattr(fg.lines, f"{method}_many")(clues[:1], known[:1])[0][0]
    getattr(fg.lines, method)(clue, known[0])
    assert (benchmark(getattr(fg.lines, method), clue, known[0]) == expected).all()


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("method", ["overlap_many", "solve_many"])
def test_batch(benchmark, method, width):
    clues, known = workload(width, 1)
    getattr(fg.lines, method)(clues[:1], known[:1])
    benchmark.extra_info["lines"] = len(known)
    assert benchmark(getattr(fg.lines, method), clues, known)[1].all()
