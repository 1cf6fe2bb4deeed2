"""Each technique of the tutor, alone, against every solution of small positions."""

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.nurikabe._engine import TECHNIQUES, deductions

from ..oracle import agreeing, brute_force, drawn, place_islands, random_position, random_puzzle


@pytest.fixture(scope="module")
def positions():
    """Positions, each with every solution that is left. Some have none."""
    random, found = np.random.default_rng(13), []
    for i in range(700):
        if i % 10:
            puzzle = random_puzzle(random, *[(2, 6), (3, 4), (3, 5), (4, 3)][i % 4], spoil=0.1)
            solutions = brute_force(puzzle)
        else:
            puzzle = random_puzzle(random, 5, 5, unknown=0, spoil=0, land_share=0.4)
            solutions = place_islands(puzzle)
        for share in 0, 0.15, 0.3, 0.45, 0.6, 0.75:
            state = random_position(random, puzzle.solution, share, random.random() < 0.2)
            state[puzzle.clues != 0] = 0
            found.append((puzzle, state, agreeing(solutions, state).reshape(-1, state.size)))
    return found


@pytest.mark.parametrize("name", TECHNIQUES)
def test_a_technique_is_sound(positions, name):
    used = 0
    for puzzle, state, solutions in positions:
        found = deductions(puzzle._numbers, puzzle._shape, state, TECHNIQUES.index(name))
        assert found is not None or len(solutions) == 0, (puzzle.clues, state)
        for cell, value in found or ():
            assert state.flat[cell] == -1 and (solutions[:, cell] == value).all(), (puzzle.clues, state, cell)
        used += bool(found and len(solutions))
    assert used >= 20


EXAMPLES = [
    ("only_island_in_reach", ["3?.", "???"], [(0, 1, 0)]),
    ("only_island_for_a_square", ["3???", "????"], [(0, 1, 0)]),
    ("every_shape_covers", ["4???", "?#??"], [(0, 1, 0), (0, 2, 0)]),
    ("every_shape_touches", ["2?#", "??3", "#??"], [(1, 1, 1)]),
    ("leave_the_sea_joined", ["??#", ".3#", "###"], [(0, 0, 0), (0, 1, 1)]),
]


@pytest.mark.parametrize(("name", "rows", "expected"), EXAMPLES)
def test_a_technique_finds_its_example(name, rows, expected):
    puzzle, state = drawn(*rows)
    found = deductions(puzzle._numbers, puzzle._shape, state, TECHNIQUES.index(name))
    assert sorted((*divmod(cell, puzzle.width), value) for cell, value in found) == expected


def test_levels_agree_with_published_ratings(shared):
    rated = [p for p in fg.read(shared / "puzzles/nurikabe-janko.jsonl") if "janko_level" in p.meta]

    def share_with_what_ifs(low, high):
        chosen = (p for p in rated if low <= p.meta["janko_level"] <= high)
        return np.mean([fg.grade(p, timeout=0.2).level in ("hard", "expert") for p in chosen])

    assert share_with_what_ifs(0, 2) <= 0.25 and share_with_what_ifs(6, 9) >= 0.8
