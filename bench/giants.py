"""Seeded Nurikabe with a few giant islands and little sea."""

from collections.abc import Iterator
from random import Random

import numpy as np

import fastgrid as fg

Cell = tuple[int, int]


def grown(seed: int, count: int, side: int = 10) -> Iterator[fg.Nurikabe]:
    """Yield solvable boards of 2 to 9 islands. Most have many solutions."""
    random = Random(seed)
    for i in range(count):
        islands, shaking = (2, 3, 4, 6, 9)[i % 5], (0, 10, 100)[i % 3]
        while (owners := _owners(random, side, islands, shaking)) is None:
            pass
        clues = np.zeros((side, side), int)
        for island in range(islands):
            cells = sorted(cell for cell, owner in owners.items() if owner == island)
            clues[random.choice(cells)] = len(cells)
        yield fg.Nurikabe(clues)


def tight(seed: int, count: int, side: int = 10) -> Iterator[fg.Nurikabe]:
    """Yield boards with little more sea than could part their islands. Some have no solution."""
    random = Random(seed)
    for i in range(count):
        islands = (2, 2, 3, 4, 6, 9)[i % 6]
        land = round(side * side - side * (islands - 1) ** 0.6 * random.uniform(1.0, 2.0))
        homes = random.sample([(r, c) for r in range(side) for c in range(r % 2, side, 2)], islands)
        if i % 6 == 1:  # numbers that meet at a corner: the sea must go right round one of them
            row, column = random.randrange(1, side - 2), random.randrange(1, side - 2)
            homes, land = (
                [(row, column), (row + 1, column + 1)],
                side * side - random.randint(2 * side, 3 * side),
            )
        shares = [random.uniform(1, 3) for _ in homes]
        clues = np.zeros((side, side), int)
        for home, share in zip(homes, shares, strict=True):
            clues[home] = round(land * share / sum(shares))
        yield fg.Nurikabe(clues)


def _owners(random: Random, side: int, islands: int, shaking: int) -> dict[Cell, int] | None:
    """Return each cell's island, or -1 for sea; or None if the sea is illegal.

    Islands take all the cells that they can. In each round of shaking they first give a few back, which
    straightens the sea between them.
    """
    cells = [(row, column) for row in range(side) for column in range(side)]
    owners = dict.fromkeys(cells, -1)
    homes = random.sample(cells[::2], islands)
    owners |= {home: island for island, home in enumerate(homes)}
    if any(owners.get(near, -1) >= 0 for home in homes for near in _beside(home)):
        return None
    for turn in range(shaking + 2 * side):
        for cell in random.sample(cells, len(cells)):
            near = {owners.get(near, -1) for near in _beside(cell)} - {-1}
            if len(near) != 1 or cell in homes or not _is_simple(owners, cell):
                continue
            if owners[cell] < 0:
                owners[cell] = near.pop()
            elif turn < shaking and random.random() < 0.3:
                owners[cell] = -1
    clues = np.zeros((side, side), int)
    for island, home in enumerate(homes):
        clues[home] = sum(owner == island for owner in owners.values())
    grid = np.array([owners[cell] < 0 for cell in cells], np.int8).reshape(side, side)
    return owners if fg.check(fg.Nurikabe(clues), grid).solved else None


def _beside(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def _is_simple(owners: dict[Cell, int], cell: Cell) -> bool:
    """Whether the cell can change colour and leave the sea, and its island, in one piece."""
    row, column = cell
    ring = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
    around = [owners.get((row + down, column + across)) for down, across in ring]

    def pieces(inside: list[bool]) -> int:
        return sum(inside[k] and not (inside[k - 1] and inside[k - 2]) for k in (0, 2, 4, 6))

    sea, land = [owner == -1 for owner in around], [owner not in (None, -1) for owner in around]
    return pieces(sea) == 1 and (owners[cell] < 0 or pieces(land) == 1)
