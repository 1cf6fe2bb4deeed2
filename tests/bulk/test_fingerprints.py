from itertools import product

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.bulk.fingerprints import fingerprints
from fastgrid.bulk.generate._seen import Seen

KINDS = [{"kind": "nonogram"}, {"kind": "nonogram", "colours": 3}, {"kind": "nurikabe"}]


def turns(grid):
    return [np.rot90(side, turn) for side in (np.asarray(grid), np.asarray(grid).T) for turn in range(4)]


def copies(puzzle):
    if puzzle.kind == "nurikabe":
        return frozenset(map(fg.Nurikabe, turns(puzzle.clues)))
    return frozenset(fg.Nonogram.from_grid(grid, palette=puzzle.palette) for grid in turns(puzzle.solution))


@pytest.mark.parametrize(
    ("make", "values", "shape"),
    [
        (fg.Nonogram.from_grid, (0, 1), (3, 3)),
        (fg.Nonogram.from_grid, (0, 1, 2), (2, 3)),
        (fg.Nurikabe, (0, 2, -1), (3, 2)),
    ],
)
def test_puzzles_share_a_fingerprint_just_when_they_are_copies(make, values, shape):
    puzzles = [make(np.reshape(cells, shape)) for cells in product(values, repeat=shape[0] * shape[1])]
    pairs = {(copies(puzzle), fg.fingerprint(copy)) for puzzle in puzzles for copy in copies(puzzle)}
    assert len(pairs) == len({group for group, _ in pairs}) == len({mark for _, mark in pairs})


def test_givens_count_and_turn_with_the_puzzle():
    picture, givens = np.array([[1, 0, 0], [0, 1, 0]]), np.array([[1, -1, -1], [-1, -1, -1]])

    def mark(picture, givens):
        return fg.fingerprint(fg.Nonogram.from_grid(picture)._replace(givens=givens))

    assert len(set(map(mark, turns(picture), turns(givens)))) == 1
    assert len({mark(picture, givens), mark(picture, givens[::-1, ::-1]), mark(picture, None)}) == 3


@pytest.mark.parametrize("options", KINDS)
def test_a_batch_gives_the_same_fingerprints(options):
    batch = fg.generate(width=9, height=6, count=50, seed=1, **options)
    assert [f"{key:016x}" for key in np.concatenate(list(fingerprints(batch)))] == list(
        map(fg.fingerprint, batch)
    )


@pytest.mark.parametrize("options", KINDS)
def test_copies_and_excluded_puzzles_are_left_out(options):
    options = options | {"width": 3 if options["kind"] == "nonogram" else 5, "seed": 1}
    stream = fg.generate(count=200, **options)
    firsts = list({copies(puzzle): puzzle for puzzle in stream[::-1]}.values())
    firsts = [puzzle for puzzle in stream if any(puzzle.id == first.id for first in firsts)]
    assert len(firsts) < len(stream)
    assert list(fg.generate(count=len(firsts), no_copies=True, **options)) == firsts
    banned = frozenset().union(*map(copies, stream[:20]))
    rest = [puzzle for puzzle in stream if puzzle not in banned]
    assert list(fg.generate(count=len(rest), exclude=stream[:20], **options)) == rest


def test_excluding_a_long_run_of_the_same_seed_goes_on_past_it():
    first = fg.generate("nurikabe", 8, count=3000, seed=1, style="packed")
    assert fg.generate("nurikabe", 8, seed=1, style="packed", exclude=first).indices[0] > first.indices[-1]


def test_the_set_of_keys_as_it_grows():
    random, seen, plain = np.random.default_rng(1), Seen(), set()
    pool = random.integers(0, 2**64, 100_000, np.uint64)
    for _ in range(4):
        keys, absent, new = random.choice(pool, 50_000), np.ones(50_000, np.uint8), np.ones(50_000, np.uint8)
        seen.drop_seen(keys, absent)
        seen.keep_new(keys, new)
        assert absent.tolist() == [key not in plain for key in keys.tolist()]
        assert new.tolist() == [key not in plain and not plain.add(key) for key in keys.tolist()]
    assert seen.count == len(plain)
