"""The families of `fastgrid instances`."""

import hashlib
import json

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.kinds import KINDS, families, start_up_of

FAMILIES = families()


def made(name, *size, count=6, seed=1, **options):
    return list(FAMILIES[name].instances(*size, count=count, seed=seed, **options))


@pytest.mark.parametrize(
    ("name", "digest"),
    [("random", "41298b32"), ("dominoes", "fdd55e53"), ("near-miss", "a56f445d"), ("giants", "1c316550")],
)
def test_an_instance_depends_on_its_seed_and_index(name, digest):
    puzzles = made(name, 15, 13, count=4)
    assert len({*puzzles, *made(name, 15, 13, count=2, seed=2)}) == 6
    assert made(name, 15, 13, count=2, start=2) == puzzles[2:]
    assert {(puzzle.width, puzzle.height) for puzzle in puzzles} == {(15, 13)}
    records = json.dumps([puzzle.as_record() for puzzle in puzzles])
    assert hashlib.sha256(records.encode()).hexdigest()[:8] == digest, "a new stream needs a new version"


def test_random_has_its_ink_and_colours():
    for puzzle in made("random", 10, colours=3, ink=0.4):
        assert np.count_nonzero(puzzle.solution) == 40 and puzzle.solution.max() == 3
        assert fg.check(puzzle).solved and "status" not in puzzle.meta


@pytest.mark.parametrize("size", [(3,), (4,), (5,), (7,), (8,), (12,), (15,), (14, 9), (6, 17)])
def test_dominoes_are_unique(size):
    for puzzle in made("dominoes", *size):
        assert fg.solve(puzzle).status == puzzle.meta["status"] == "unique" and fg.check(puzzle).solved


@pytest.mark.parametrize("size", [(5,), (6,), (8,), (11,), (14,), (16, 7), (8, 13)])
def test_a_near_miss_has_no_solution_and_no_plain_fault(size):
    for puzzle in made("near-miss", *size):
        assert sum(map(sum, puzzle.rows)) == sum(map(sum, puzzle.columns))
        assert fg.propagate(puzzle) is not None and puzzle.solution is None
        assert fg.solve(puzzle).status == puzzle.meta["status"] == "none"


@pytest.mark.parametrize("size", [(1,), (2,), (1, 9), (3, 12), (10,), (20,)])
def test_giants_are_solvable_and_nearly_all_land(size):
    for puzzle in made("giants", *size):
        assert fg.check(puzzle).solved and "status" not in puzzle.meta
        assert np.count_nonzero(puzzle.clues) <= 9 and puzzle.clues.sum() >= puzzle.clues.size / 2
    assert all(puzzle.solution is None for puzzle in made("giants", *size, tight=True))


@pytest.mark.parametrize(
    ("name", "sizes", "counter"),
    [
        ("random", (10, 20, 30), "line_solves"),
        ("dominoes", (7, 11, 15), "line_solves"),
        ("near-miss", (7, 12, 18), "line_solves"),
        ("giants", (4, 6, 8), "work"),
    ],
)
def test_hardness_rises_with_the_size(name, sizes, counter):
    work = [np.median([fg.solve(p).stats[counter] for p in made(name, size, count=9)]) for size in sizes]
    assert work[0] < work[1] / 2 < work[2] / 4


@pytest.mark.parametrize("kind", KINDS)
def test_the_puzzle_for_start_up_is_unique(kind):
    assert fg.solve(start_up_of(kind)[0]).status == "unique"


def test_the_command(cli, tmp_path):
    assert (
        cli(
            "instances", "giants", "--size=6x5", "--count=3", "--seed=7", "--tight", "-o", "g.jsonl"
        ).returncode
        == 0
    )
    assert list(fg.read(tmp_path / "g.jsonl")) == made("giants", 6, 5, count=3, seed=7, tight=True)
    for words, message in (["maze"], "must be random,"), (["dominoes", "--ink=0"], "no option 'ink'"):
        done = cli("instances", *words)
        assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


@pytest.mark.parametrize(
    ("name", "size", "options"),
    [
        ("random", 0, {}),
        ("random", 5, {"ink": 2}),
        ("near-miss", 4, {}),
        ("giants", 257, {}),
        ("dominoes", 5, {"seed": -1}),
    ],
)
def test_a_bad_request_is_refused(name, size, options):
    with pytest.raises(fg.InputError):
        made(name, size, **options)
