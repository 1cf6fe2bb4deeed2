"""Slow, obvious Nurikabe, and random boards to try it on."""

import json
from functools import cache
from itertools import product

import numpy as np

from fastgrid.core.grids import as_grid
from fastgrid.nurikabe.model import Nurikabe


def records(path):
    every = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [record for record in every if record["kind"] == "nurikabe"]


def drawn(*rows):
    """Return the puzzle and the position drawn with digits, `x` for `?`, and `#`, `.` and `?` for cells."""
    clues = [[int(c) if c.isdigit() else -(c == "x") for c in row] for row in rows]
    state = ["".join(c if c in "#.?" else "." for c in row) for row in rows]
    return Nurikabe(clues), as_grid(state, "state")


def neighbours(cell):
    r, c = cell
    return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}


def regions(cells):
    left, found = set(cells), []
    while left:
        region = [min(left)]
        left.remove(region[0])
        for cell in region:
            region += sorted(left & neighbours(cell))
            left -= neighbours(cell)
        found.append(region)
    return found


def is_legal_sea(sea):
    pool = any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= sea for r, c in sea)
    return not pool and len(regions(sea)) <= 1


def is_solution(clues, grid):
    cells = set(np.ndindex(grid.shape))
    sea = {cell for cell in cells if grid[cell] == 1}
    if (grid < 0).any() or any(clues[cell] for cell in sea) or not is_legal_sea(sea):
        return False
    return all(
        [clues[cell] for cell in island if clues[cell]] in ([len(island)], [-1])
        for island in regions(cells - sea)
    )


@cache
def legal_shadings(height, width):
    """Return every grid whose sea is legal, with each cell's island: its index (or -1) and its size."""
    cells = list(product(range(height), range(width)))
    grids, labels, sizes = [], [], []
    for shading in product((0, 1), repeat=len(cells)):
        sea = {cell for cell, shaded in zip(cells, shading, strict=True) if shaded}
        if is_legal_sea(sea):
            label, size = np.full((height, width), -1), np.zeros((height, width), int)
            for index, island in enumerate(regions(set(cells) - sea)):
                for cell in island:
                    label[cell], size[cell] = index, len(island)
            grids.append(np.array(shading, np.int8).reshape(height, width))
            labels.append(label)
            sizes.append(size)
    return np.array(grids), np.array(labels), np.array(sizes)


def brute_force(puzzle):
    """Return every solution of a tiny puzzle, by trying every shading."""
    grids, labels, sizes = legal_shadings(puzzle.height, puzzle.width)
    numbered = puzzle.clues != 0
    numbers = puzzle.clues[numbered]
    fits = labels.max(axis=(1, 2)) + 1 == len(numbers)
    fits &= (np.sort(labels[:, numbered]) == np.arange(len(numbers))).all(axis=1)
    fits &= ((sizes[:, numbered] == numbers) | (numbers == -1)).all(axis=1)
    return agreeing(grids[fits], puzzle.givens)


def place_islands(puzzle):
    """Return every solution of a small puzzle without `?`, by trying every shape of every island."""
    cells = set(np.ndindex(puzzle.clues.shape))
    homes = sorted(cell for cell in cells if puzzle.clues[cell])
    choices = []
    for home in homes:
        allowed = cells.difference(*({other} | neighbours(other) for other in homes if other != home))
        shapes = {frozenset([home])} if home in allowed else set()
        for _ in range(puzzle.clues[home] - 1):
            shapes = {s | {near} for s in shapes for cell in s for near in neighbours(cell) & allowed - s}
        choices.append([(shape, shape.union(*map(neighbours, shape))) for shape in shapes])
    lands = [frozenset()]
    for shapes in choices:
        lands = [land | shape for land in lands for shape, halo in shapes if land.isdisjoint(halo)]
    grids = [
        [[(r, c) not in land for c in range(puzzle.width)] for r in range(puzzle.height)]
        for land in lands
        if is_legal_sea(cells - land)
    ]
    return agreeing(np.array(grids, np.int8).reshape(-1, puzzle.height, puzzle.width), puzzle.givens)


def agreeing(grids, state):
    return grids if state is None else grids[((state < 0) | (grids == state)).all(axis=(1, 2))]


def random_solution(rng, height, width, land_share=0.45):
    """Return a grid with a legal sea, grown from one cell."""
    cells = set(product(range(height), range(width)))
    sea = {(int(rng.integers(height)), int(rng.integers(width)))}
    edge = sorted(neighbours(min(sea)) & cells)
    while edge and len(sea) < (1 - land_share) * len(cells):
        r, c = cell = edge.pop(rng.integers(len(edge)))
        squares = ({(r + i, c), (r, c + j), (r + i, c + j)} for i in (-1, 1) for j in (-1, 1))
        if cell not in sea and not any(square <= sea for square in squares):
            sea.add(cell)
            edge += sorted(neighbours(cell) & cells - sea)
    return np.array([[(r, c) in sea for c in range(width)] for r in range(height)], np.int8)


def random_puzzle(rng, height, width, *, unknown=0.15, spoil=0.3, land_share=None):
    """Return a puzzle made from a random solution: often ambiguous, and sometimes spoilt."""
    grid = random_solution(rng, height, width, land_share or rng.uniform(0.2, 0.8))
    clues = np.zeros((height, width), int)
    for island in regions(cell for cell in np.ndindex(grid.shape) if not grid[cell]):
        clues[island[rng.integers(len(island))]] = -1 if rng.random() < unknown else len(island)
    if rng.random() < spoil:
        clues[rng.integers(height), rng.integers(width)] = rng.integers(5)
    return Nurikabe(clues, solution=grid)


def random_position(rng, grid, share, mistakes=0):
    state = np.where(rng.random(grid.shape) < share, grid, -1).astype(np.int8)
    for _ in range(mistakes):
        state[rng.integers(grid.shape[0]), rng.integers(grid.shape[1])] = rng.integers(2)
    return state


TINY_SHAPES = [(1, 1), (1, 2), (1, 7), (9, 1), (2, 2), (2, 6), (7, 2), (3, 3), (3, 5), (4, 3), (4, 4)]
