"""Boards of one size solved side by side, against each solved alone."""

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.engine import blank_block
from fastgrid.nonogram.solve.blocks import solve_packed
from fastgrid.nonogram.solve.lane_kernels import settle_in_lanes

SHAPES = [(1, 1), (1, 30), (30, 1), (5, 5), (8, 8), (7, 10), (15, 15), (17, 9), (30, 30), (31, 4)]


def pictures(count, shape):
    random = np.random.default_rng(shape)
    return (random.random((count, *shape)) < random.uniform(0.55, 1, (count, 1, 1))).astype(np.int8)


def described(result):
    known = None if result.known is None else result.known.tobytes()
    solutions = [grid.tobytes() for grid in result.solutions]
    return result.status, solutions, result.complete, known, result.reason, result.stats


@pytest.mark.parametrize("shape", SHAPES)
def test_results_do_not_depend_on_the_company(shape):
    stack = pictures(330, shape)
    puzzles = [fg.Nonogram.from_grid(picture) for picture in stack]
    alone = [described(fg.solve(puzzle)) for puzzle in puzzles]
    assert list(map(described, fg.solve_many(stack))) == alone
    assert list(map(described, fg.solve_many(puzzles))) == alone


@pytest.mark.parametrize("limit", [1, 2, None])
def test_spoilt_clues_givens_and_other_sizes_among_the_lanes(limit):
    random, puzzles = np.random.default_rng(1), []
    for shape, count in (((6, 7), 300), ((7, 6), 60), ((3, 3), 5), ((40, 2), 50), ((6, 7), 70)):
        for picture in pictures(count, shape):
            puzzle = fg.Nonogram.from_grid(picture)
            rows, givens, fault = list(puzzle.rows), None, random.integers(12)
            if fault == 0:
                rows[0], rows[-1] = rows[-1], rows[0]
            elif fault < 5:
                rows[random.integers(len(rows))] = [[], [1_000_000], [1] * 5000, [shape[1], 1]][fault - 1]
            elif fault == 5:
                givens = np.where(random.random(shape) < 0.05, 1, -1)
            puzzles.append(fg.Nonogram(rows, puzzle.columns, givens=givens))
    results = fg.solve_many(puzzles, limit)
    assert list(map(described, results)) == [described(fg.solve(puzzle, limit)) for puzzle in puzzles]
    assert 50 < (results.statuses == "none").sum() < 300


@pytest.mark.parametrize("packed", [False, True])
def test_the_lanes_finish_nearly_all_that_line_logic_can(packed):
    batch = fg.generate("nonogram", 15, 12, count=512, seed=1, jobs=1)
    shapes, clues = np.tile((12, 15), (512, 1)), np.concatenate([puzzle._packed for puzzle in batch])
    block = blank_block(shapes, batch.solutions.flatten() * (not packed), 3)
    settle_in_lanes(block, clues if packed else clues[:0])
    assert block.complete.sum() >= 508
    assert (block.cells.reshape(512, 12, 15) == batch.solutions)[block.complete].all()
    assert (solve_packed(clues, shapes, 2).cells == batch.solutions.ravel()).all()
    assert len(solve_packed(clues[:0], shapes[:0], 2).found) == 0
