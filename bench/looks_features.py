"""What the classifiers see of a Nurikabe: two sets of features, with none in common."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import ndimage
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import pdist, squareform


def layout_features(clues: Any, solution: Any) -> dict[str, float]:
    """The generator was fitted to none of these."""
    sea = solution == 1
    return dict((*_lines(sea), *_sea(sea), *_islands(clues, ~sea), *_numbers(clues)))


def census_features(clues: Any, solution: Any) -> dict[str, float]:
    """Plain counts of sizes and neighbours, like those that the generator weighs."""
    values, marks, land = clues[clues > 0], clues > 0, solution == 0
    found = dict(_summary("islands' sizes", values))
    found |= {"land": land.mean(), "numbers": marks.mean(), "values": len(set(values))}
    found |= {f"{size}s": (values.clip(max=8) == size).mean() for size in range(1, 9)}
    cross = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    for name, grid in (("land", land), ("sea", ~land)):
        sides = ndimage.convolve(grid.astype(int), cross, mode="constant")
        found |= {f"{name} with {k} sides alike": (sides[grid] == k).mean() for k in range(1, 5)}
        found[f"{name} beside a number"] = sides[marks].mean()
    corners = ndimage.convolve(marks.astype(int), [[1, 0, 1], [0, 0, 0], [1, 0, 1]], mode="constant")
    found["numbers that meet at a corner"] = corners[marks].mean()
    found["squares of land"] = (land[1:, 1:] & land[1:, :-1] & land[:-1, 1:] & land[:-1, :-1]).mean()
    for name, grid in (("land", land), ("numbers", marks)):
        found[f"{name} on the edge"] = 1 - grid[1:-1, 1:-1].sum() / grid.sum()
    boxes = np.array([land[box].shape for box in ndimage.find_objects(ndimage.label(land)[0])])
    found["bars"] = ((boxes.min(1) == 1) & (boxes.max(1) > 2)).mean()
    return found | dict(_summary("an island's length", boxes.max(1)))


def _summary(name: str, values: Any) -> Iterator[tuple[str, float]]:
    values = np.asarray(values if len(values) else [0], float)
    yield from ((f"{name}, mean", values.mean()), (f"{name}, spread", values.std()))
    yield f"{name}, most", values.max()


def _runs(grid: Any) -> Any:
    edges = np.flatnonzero(np.diff(np.pad(grid, ((0, 0), (1, 1))).ravel()))
    return edges[1::2] - edges[::2]


def _lines(sea: Any) -> Iterator[tuple[str, float]]:
    for name, grid in (("sea", sea), ("land", ~sea)):
        runs = np.concatenate([_runs(grid), _runs(grid.T)])
        yield from _summary(f"runs of {name}", runs)
        yield f"{name} in runs of 5 or more", runs[runs >= 5].sum() / runs.sum()
    yield from _summary("sea in a line", np.concatenate([sea.mean(0), sea.mean(1)]))
    for shift in (3, 4):
        alike = sorted((grid[shift:] == grid[:-shift]).mean() for grid in (sea, sea.T))
        yield from zip((f"alike {shift} apart, less", f"alike {shift} apart, more"), alike, strict=True)
    yield "alike after a half turn", (sea == sea[::-1, ::-1]).mean()
    yield "alike in a mirror", max((sea == sea[::-1]).mean(), (sea == sea[:, ::-1]).mean())
    squares = np.lib.stride_tricks.sliding_window_view(sea, (4, 4)).reshape(-1, 16)
    yield "different 4×4 squares", len(set(squares @ (1 << np.arange(16)))) / len(squares)
    yield from _summary("sea in a 4×4 square", squares.sum(1))


def _sea(sea: Any) -> Iterator[tuple[str, float]]:
    joined = squareform(pdist(np.argwhere(sea), "cityblock")) == 1
    paths = shortest_path(joined, unweighted=True)
    yield from _summary("paths through the sea", paths.ravel())
    yield "loops of sea", joined.sum() / 2 - len(joined) + 1
    ends, forks = joined.sum(1) == 1, joined.sum(1) > 2
    yield from _summary("blind alleys", paths[ends][:, forks].min(1) if forks.any() else [])


def _islands(clues: Any, land: Any) -> Iterator[tuple[str, float]]:
    labels, _ = ndimage.label(land)
    shapes, off_centre, thinness = [], [], []
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        shape = labels[box] == label
        turns = [np.rot90(side, k) for side in (shape, shape.T) for k in range(4)]
        shapes.append(min((each.shape, each.tobytes()) for each in turns))
        if len(cells := np.argwhere(shape)) > 2:
            number = np.argwhere(shape & (clues[box] > 0))[0]
            off_centre.append(np.hypot(*(number - cells.mean(0))) / np.sqrt(len(cells)))
            thinness.append(cells.var(0).sum() / len(cells))
    yield "different shapes", len(set(shapes)) / len(shapes)
    yield from _summary("a number's distance from its island's centre", off_centre)
    yield from _summary("an island's moment of inertia", thinness)
    chains, count = ndimage.label(land, np.ones((3, 3)))
    yield "chains of islands", count
    yield from _summary("cells in a chain", np.bincount(chains.ravel())[1:])


def _numbers(clues: Any) -> Iterator[tuple[str, float]]:
    places, values, marks = np.argwhere(clues), clues[clues > 0], clues > 0
    distances = squareform(pdist(places)) + np.diag(np.full(len(places), float(clues.size)))
    yield from _summary("distance to the nearest number", distances.min(1))
    yield from _summary("difference from the nearest number", abs(values - values[distances.argmin(1)]))
    yield from _summary("a cell's distance from a number", ndimage.distance_transform_edt(~marks).ravel())
    yield from _summary("numbers in a line", np.concatenate([marks.sum(0), marks.sum(1)]))
    offsets = (places + 0.5) / clues.shape - 0.5
    yield "numbers off centre", np.hypot(*offsets.mean(0))
    yield from _summary("a number's distance from the centre", np.hypot(*offsets.T))
    shares = np.bincount(values)[np.bincount(values) > 0] / len(values)
    yield "entropy of the values", -(shares * np.log(shares)).sum()
    yield "spread of the values", values.std() / values.mean()
