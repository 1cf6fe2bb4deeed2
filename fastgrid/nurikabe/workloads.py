"""Seeded Nurikabe: the families of `fastgrid instances`, and what `fastgrid bench` times."""

import numpy as np
from numpy.random import RandomState

from fastgrid.core.declaring import Flag, Option
from fastgrid.core.engine import Workload
from fastgrid.core.families import Family
from fastgrid.core.puzzle import Puzzle
from fastgrid.engine import calls
from fastgrid.nurikabe.model import Nurikabe, check_size

_SEA, _OUTSIDE = -1, -2
_CELLS_AN_ISLAND = 11
_GIVING_BACK = 0.3


def _giants(random: RandomState, width: int, height: int, tight: bool) -> Puzzle:
    check_size(width, height)
    most = max(1, min(width - 1, height - 1, width * height // _CELLS_AN_ISLAND))
    islands = min(int(random.choice((2, 3, 4, 6, 9))), most)
    if tight:
        return _tight(random, width, height, islands)
    while True:
        owners = _grown(random, width, height, islands, int(random.choice((0, 10, 100))))
        clues, sea = np.zeros((height, width), int), (owners == _SEA).view(np.int8)
        for island in range(islands):
            cells = np.flatnonzero(owners == island)
            clues.flat[random.choice(cells)] = len(cells)
        if calls.check(puzzle := Nurikabe(clues, solution=sea), sea, None).solved:
            return puzzle


def _homes(random: RandomState, width: int, height: int, islands: int) -> list[tuple[int, int]]:
    """Return cells of one colour of the chessboard, so that none is beside another."""
    cells = [(row, column) for row in range(height) for column in range(row % 2, width, 2)]
    return [cells[at] for at in random.permutation(len(cells))[:islands]]


def _tight(random: RandomState, width: int, height: int, islands: int) -> Puzzle:
    """Numbers that leave little more sea than could part their islands."""
    side, homes = (width * height) ** 0.5, _homes(random, width, height, islands)
    sea = side * (islands - 1) ** 0.6 * random.uniform(1, 2)
    if islands == 2 and min(width, height) > 3 and random.random() < 0.5:
        # Numbers that meet at a corner: the sea must go right round one of them.
        row, column = random.randint(1, height - 2), random.randint(1, width - 2)
        homes, sea = [(row, column), (row + 1, column + 1)], side * random.uniform(2, 3)
    clues, shares = np.zeros((height, width), int), random.uniform(1, 3, islands)
    for home, share in zip(homes, shares / shares.sum(), strict=True):
        clues[home] = max(1, round((width * height - sea) * share))
    return Nurikabe(clues)


def _grown(random: RandomState, width: int, height: int, islands: int, shaking: int) -> np.ndarray:
    """Return each cell's island, or _SEA. The sea may be illegal.

    Islands take all the cells that they can. In each round of shaking they also give a few back, which
    straightens the sea between them.
    """
    stride = width + 2
    ring = -stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1
    owners = np.pad(np.full((height, width), _SEA), 1, constant_values=_OUTSIDE).ravel().tolist()
    for island, (row, column) in enumerate(_homes(random, width, height, islands)):
        owners[(row + 1) * stride + column + 1] = island
    free, changed = [cell for cell, owner in enumerate(owners) if owner == _SEA], True
    while changed or shaking > 0:
        changed, shaking, grid = False, shaking - 1, np.array(owners)
        sea = grid == _SEA
        coast = np.any([np.roll(sea, step) != sea for step in ring[::2]], axis=0)
        cells = random.permutation(np.compress(coast[free], free)).astype(int)
        for cell, chance in zip(cells.tolist(), random.random(len(cells)).tolist(), strict=True):
            if owners[cell] != _SEA and (shaking < 0 or chance > _GIVING_BACK):
                continue
            around = [owners[cell + step] for step in ring]
            near = set(around[::2]) - {_SEA, _OUTSIDE}
            if len(near) != 1 or _pieces([owner == _SEA for owner in around]) != 1:
                continue
            if owners[cell] == _SEA:
                owners[cell], changed = near.pop(), True
            elif _pieces([owner >= 0 for owner in around]) == 1:
                owners[cell], changed = _SEA, True
    return np.array(owners).reshape(-1, stride)[1:-1, 1:-1]


def _pieces(ring: list[bool]) -> int:
    """Count the stretches of a cell's ring that touch it. With just one, it can leave and split nothing."""
    return sum(ring[at] and not (ring[at - 1] and ring[at - 2]) for at in (0, 2, 4, 6))


GIANTS = Family(
    "giants",
    "a Nurikabe with up to nine giant islands, and little sea",
    _giants,
    (Option("tight", Flag(), "tight", "For giants: draw only numbers, so some have no solution.", False),),
)
FAMILIES = (GIANTS,)

TRIVIAL = Nurikabe([[1, 0], [0, 0]])
PORTFOLIO = "fastgrid.nurikabe.solve.portfolio"

SOLVING = {
    "generated": Workload(2, lambda generate, seed: list(generate(15, count=500, seed=seed, style="packed")))
}

GENERATING = {side: 10_000 // side**2 for side in (10, 20, 40)}
"""How many puzzles to make of each side."""
