from itertools import islice, product
from math import comb

import numpy as np
import pytest
from nonogram import oracle

import fastgrid as fg
from fastgrid import lines

EDGES = [29, 30, 31, 32, 33, 61, 62, 63, 64, 65, 66, 126, 127, 128, 129, 191, 192, 193, 300, 1023, 1024]


def listed(cells):
    return None if cells is None else cells.tolist()


def assert_batches_agree(cases, exact, overlaps):
    clues, known = zip(*cases, strict=True)
    for many, expected in ((lines.solve_many, exact), (lines.overlap_many, overlaps)):
        cells, fits = many(clues, np.array(known))
        assert fits.tolist() == [line is not None for line in expected]
        assert cells.tolist() == [line or list(given) for line, given in zip(expected, known, strict=True)]


@pytest.mark.parametrize("size", range(1, 7))
def test_every_short_line_agrees_with_enumeration(size):
    clues = {oracle.runs(line) for line in product((0, 1), repeat=size + 1)}
    cases, exact, overlaps = list(product(sorted(clues), product((-1, 0, 1), repeat=size))), [], []
    for clue, known in cases:
        ways = oracle.placements(clue, known)
        exact.append(oracle.agreement(ways))
        overlaps.append(np.maximum(oracle.overlap(ways[0], ways[-1]), known).tolist() if ways else None)
        assert listed(lines.solve(clue, known)) == exact[-1], (clue, known)
        assert listed(lines.overlap(clue, known)) == overlaps[-1], (clue, known)
        if size < 6:
            assert [tuple(line) for line in lines.placements(clue, known)] == ways, (clue, known)
            assert lines.count(clue, known) == len(ways), (clue, known)
            assert oracle.long_line(clue, known) == ((exact[-1], overlaps[-1], len(ways)) if ways else None)
    assert_batches_agree(cases, exact, overlaps)


@pytest.mark.parametrize("size", EDGES)
def test_lines_at_the_edges_of_words_agree_with_a_table(size):
    random = np.random.default_rng(size)
    cases, exact, overlaps = [], [], []
    for _ in range(60 if size < 200 else 10):
        flips = random.random(size) < random.choice([0.5, 0.2, 0.05, 3 / size])
        line = (np.cumsum(flips) + random.integers(2)) % 2
        known = np.where(random.random(size) < random.choice([0, 0.05, 0.3, 0.9]), line, -1)
        if random.random() < 0.3:
            known[random.integers(size)] = random.integers(2)
        clue, known = oracle.runs(line), known.tolist()
        expected = oracle.long_line(clue, known) or (None, None, 0)
        found = listed(lines.solve(clue, known)), listed(lines.overlap(clue, known)), lines.count(clue, known)
        assert found == expected, (clue, known)
        assert tuple(lines.runs(line)) == clue
        cases.append((clue, known))
        exact.append(expected[0])
        overlaps.append(expected[1])
    assert_batches_agree(cases, exact, overlaps)


@pytest.mark.parametrize("size", EDGES)
def test_full_empty_and_overlong_lines(size):
    unknown = [-1] * size
    assert lines.solve([size], unknown).tolist() == [1] * size
    assert lines.solve([], unknown).tolist() == lines.solve([0], unknown).tolist() == [0] * size
    assert lines.solve([size - 1], unknown).tolist() == [-1, *[1] * (size - 2), -1]
    assert lines.solve([size + 1], unknown) is None
    assert lines.runs([1] * size) == [size]
    assert lines.solve_many([[size], [size + 1], [1] * size], [unknown] * 3)[1].tolist() == [
        True,
        False,
        False,
    ]


def test_an_eight_in_ten_cells_fixes_six():
    assert lines.overlap([8], "?" * 10).tolist() == [-1, -1, 1, 1, 1, 1, 1, 1, -1, -1]


def test_solve_sees_what_overlap_misses():
    assert lines.overlap([1, 1], "??#??").tolist() == [-1, -1, 1, -1, -1]
    assert lines.solve([1, 1], "??#??").tolist() == [-1, 0, 1, 0, -1]


def test_placements_are_lazy_and_counts_have_no_bound():
    assert lines.count([1] * 12, [-1] * 50) == comb(39, 12)
    assert lines.count([1] * 300, [-1] * 1000) == comb(701, 300)
    first, second = islice(lines.placements([1] * 300, [-1] * 1000), 2)
    assert (np.flatnonzero(first)[-1], np.flatnonzero(second)[-1]) == (598, 599)


def test_a_callers_array_is_never_changed():
    known = np.full((2, 4), -1, np.int8)
    assert lines.solve([4], known[0]).all()
    assert lines.solve_many(np.array([[4, 0], [1, 2]]), known)[0].tolist() == [[1, 1, 1, 1], [1, 0, 1, 1]]
    assert (known == -1).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lines.solve([-1], "???"), "at least 0"),
        (lambda: lines.solve([1.5], "???"), "whole number"),
        (lambda: lines.solve([1, 0], "???"), "0 beside"),
        (lambda: lines.solve([1], [2, 0]), "holds 2"),
        (lambda: lines.solve([1], np.array([0, -2], np.int8)), "holds -2"),
        (lambda: lines.solve([1], []), "at least 1"),
        (lambda: lines.solve([1], [-1] * 1025), "past the limit"),
        (lambda: lines.solve([1], [[-1]]), "one dimension"),
        (lambda: lines.runs("#?"), "undecided"),
        (lambda: lines.placements("x", "??"), "list of numbers"),
        (lambda: lines.solve_many([[1]], ["??", "??"]), "1 clues for 2 lines"),
        (lambda: lines.solve_many(np.array([[0, 1]]), ["??"]), "pad clues at their ends"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(fg.InputError, match=cause):
        call()
