import re
import threading

import numpy as np
import pytest

from fastgrid.core.deadline import CANCELLED, TIMED_OUT, Deadline
from fastgrid.engine import calls
from fastgrid.nurikabe import engine
from fastgrid.nurikabe._engine import Solver
from fastgrid.nurikabe.model import Nurikabe

from .. import oracle


def solve(puzzle, limit=2, deadline=None):
    return calls.solve(puzzle, limit, deadline or Deadline(), 1)


def search_alone(puzzle, probing=False):
    """Return every solution with no shortcut and, unless asked, no probing: the search has more to do."""
    solver = Solver(puzzle._numbers, puzzle._shape)
    if puzzle.givens is not None:
        solver.give(puzzle.givens)
    return solver.solve(None, Deadline(), probing=probing)[0]


def as_list(grids):
    return sorted(grid.tobytes() for grid in grids)


def assert_finds(puzzle, expected):
    case = puzzle._arguments()
    everything, two, one = solve(puzzle, None), solve(puzzle, 2), solve(puzzle, 1)
    assert as_list(everything.solutions) == as_list(search_alone(puzzle)) == as_list(expected), case
    assert everything.complete and as_list(search_alone(puzzle, True)) == as_list(expected), case
    assert everything.status == two.status == ("none", "unique", "multiple")[min(len(expected), 2)], case
    assert one.status == ("solved" if len(expected) else "none"), case
    for result in (everything, two, one) if len(expected) else ():
        assert ((result.known < 0) | (result.known == expected)).all(), case
        assert not result.complete or len(result.solutions) == len(expected), case
    return everything.status


@pytest.mark.parametrize("shape", oracle.TINY_SHAPES)
def test_tiny_boards_agree_with_brute_force(shape):
    rng, statuses = np.random.default_rng(shape), set()
    for trial in range(400):
        puzzle = oracle.random_puzzle(rng, *shape)
        if trial % 3 == 0:
            puzzle = puzzle._replace(givens=oracle.random_position(rng, puzzle.solution, 0.15, trial % 2))
        statuses.add(assert_finds(puzzle, oracle.brute_force(puzzle)))
    assert statuses >= ({"none", "unique", "multiple"} if max(shape) > 2 else {"none", "unique"})


@pytest.mark.parametrize("shape", [(5, 5), (4, 7), (6, 6), (10, 3)])
def test_small_boards_agree_with_placing_every_shape(shape):
    rng, tried = np.random.default_rng(shape), 0
    while tried < 150:
        puzzle = oracle.random_puzzle(rng, *shape, unknown=0, land_share=0.4)
        if puzzle.clues.max() <= 7:
            assert_finds(puzzle, oracle.place_islands(puzzle))
            tried += 1


@pytest.mark.parametrize("shape", [(8, 8), (9, 12), (3, 62), (3, 63), (3, 64), (3, 127), (70, 3)])
def test_a_planted_solution_is_found_and_every_orientation_agrees(shape):
    rng = np.random.default_rng(shape)
    for _ in range(25):
        puzzle = oracle.random_puzzle(rng, *shape, unknown=0.03, spoil=0, land_share=0.3)
        givens = oracle.random_position(rng, puzzle.solution, 0.25)
        result = solve(puzzle._replace(givens=givens), 300)
        turned = solve(Nurikabe(np.rot90(puzzle.clues), givens=np.rot90(givens)), 300)
        assert len(set(as_list(result.solutions))) == len(result.solutions) == len(turned.solutions) > 0
        assert all(oracle.is_solution(puzzle.clues, grid) for grid in result.solutions[:3])
        assert not result.complete or puzzle.solution.tobytes() in as_list(result.solutions)


@pytest.mark.parametrize("shape", [(6, 6), (5, 8)])
def test_a_few_large_islands_have_the_same_solutions_in_every_orientation(shape):
    """Here distances and counts prune most, and each orientation meets other conflicts."""
    rng = np.random.default_rng(shape)
    for _ in range(25):
        puzzle = oracle.random_puzzle(rng, *shape, unknown=0, spoil=0, land_share=rng.uniform(0.55, 0.7))
        found = as_list(search_alone(puzzle))
        assert puzzle.solution.tobytes() in found
        assert as_list(grid.T for grid in search_alone(Nurikabe(puzzle.clues.T))) == found, puzzle.clues


def test_a_long_enumeration_loses_nothing():
    """Enough solutions that the search restarts and drops learnt clauses on the way."""
    clues = np.zeros((7, 7), int)
    clues[1, 1], clues[4, 4], clues[0, 6] = 14, 15, 5
    result, turned = solve(Nurikabe(clues), None), solve(Nurikabe(np.rot90(clues)), None)
    assert result.stats["conflicts"] > 2000
    assert as_list(np.rot90(grid) for grid in result.solutions) == as_list(turned.solutions)
    assert len(set(as_list(result.solutions))) == len(result.solutions)


def test_the_quick_pass_agrees_with_solve():
    rng = np.random.default_rng(1)
    puzzles = [oracle.random_puzzle(rng, *rng.integers(1, 8, 2)) for _ in range(400)]
    puzzles[::4] = [p._replace(givens=oracle.random_position(rng, p.solution, 0.4)) for p in puzzles[::4]]
    givens = [np.full(p._shape, -1, np.int8) if p.givens is None else p.givens for p in puzzles]
    shapes = np.array([grid.shape for grid in givens])
    block = engine.solve_packed(engine.pack(puzzles), shapes, 2, np.concatenate(givens, axis=None))
    grids = np.split(block.cells, np.cumsum(block.shapes.prod(axis=1))[:-1])
    assert 50 < block.found.sum() < 350
    for puzzle, unique, grid, work in zip(puzzles, block.found, grids, block.work.tolist(), strict=True):
        result = solve(puzzle)
        assert unique == (result.status == "unique" and result.stats["method"] != "search")
        if unique:
            assert (grid == result.solutions[0].ravel()).all()
            assert [engine.METHODS[work[0]], *work[1:]] == list(result.stats.values())
    assert len(engine.solve_packed(np.empty(0, np.int32), np.empty((0, 2), np.int64), 2).found) == 0


@pytest.mark.parametrize(
    ("clues", "givens", "reason"),
    [
        ([[1, 2, 0], [0, 0, 0]], None, "the numbers at row 1, column 1 and row 1, column 2 are side by side"),
        ([[0, -1], [0, 1]], None, "the numbers at row 1, column 2 and row 2, column 2 are side by side"),
        ([[9, 0], [0, 0]], None, "the 9 at row 1, column 1 does not fit in a board of 4 cells"),
        ([[2**31 - 1, 0, 2**31 - 1]], None, "the 2147483647 at row 1, column 1 does not fit"),
        ([[3, 0], [0, 3]], None, "the numbers total 6, but the board has only 4 cells"),
        ([[0, 1, 0]], None, "the sea would be split at row 1, column "),
        ([[0, 0], [0, 0]], None, "the sea would have a pool at row "),
        ([[2, 0, 0]], ["#??"], "with the givens, the number at row 1, column 1 is shaded"),
    ],
)
def test_none_comes_with_a_reason(clues, givens, reason):
    result = solve(Nurikabe(clues, givens=givens))
    assert (result.status, result.known) == ("none", None)
    assert result.reason.startswith(reason) and result.fault.message == result.reason
    places = re.findall(r"row (\d+), column (\d+)", result.reason)
    named = [[int(row) - 1, int(column) - 1] for row, column in places]
    assert list(map(list, result.fault.cells)) == (named or np.argwhere(clues).tolist())


def test_the_largest_board_and_a_number_in_the_tens_of_thousands():
    clues = np.zeros((256, 256), int)
    clues[100, 7] = 256 * 256
    result = solve(Nurikabe(clues))
    assert result.status == "unique"
    assert not result.solutions[0].any()


def hard_puzzle(side, step, number):
    clues = np.zeros((side, side), int)
    clues[1::step, 1::step] = number
    return Nurikabe(clues)


class Clock:
    """Moves on by one each time it is read."""

    now = 0

    def __call__(self):
        self.now += 1
        return self.now


@pytest.mark.parametrize("puzzle", [hard_puzzle(14, 6, 13), hard_puzzle(256, 8, 40), hard_puzzle(256, 4, -1)])
@pytest.mark.parametrize("polls", [1, 20])
def test_a_timeout_is_kept(puzzle, polls):
    clock = Clock()
    result = solve(puzzle, None, Deadline(polls, clock=clock))
    assert (result.reason, result.complete, clock.now) == (TIMED_OUT, False, polls + 1)
    assert result.stats["work"] < polls * 2_000_000
    assert (result.known[puzzle.clues != 0] == 0).all()


def test_cancel_and_interrupt_stop_the_work():
    cancel = threading.Event()
    cancel.set()
    assert solve(hard_puzzle(64, 8, 40), None, Deadline(cancel=cancel)).reason == CANCELLED

    class Interrupt:
        def is_set(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(hard_puzzle(64, 8, 40), None, Deadline(cancel=Interrupt()))


def test_corner_cases(shared):
    for record in oracle.records(shared / "puzzles/corner-cases.jsonl"):
        assert solve(Nurikabe(record["clues"])).status == record["status"], record["id"]


def test_published_puzzles(shared):
    for record in oracle.records(shared / "puzzles/nurikabe-janko.jsonl"):
        puzzle = Nurikabe(record["clues"], solution=record["solution"])
        result = solve(puzzle, deadline=Deadline(1000, clock=Clock()))
        assert result.status == "unique", record["id"]
        assert len(oracle.agreeing(puzzle.solution[None], result.known)) == 1, record["id"]
