"""The ways to lay a picture on a grid, at slightly different scales, offsets and thresholds, best first.

Cells are measured in integers, so every CPU ranks them alike.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.nonogram.picture.layers import Layers

_FULL = 64  # a cell's cover is how much of it a colour takes, from 0 to this
_FINE = 256  # the edges of cells are placed to this fraction of a pixel
_SCALES = (1.02, 1.0, 0.975, 0.95, 0.9)
_OFFSETS = (0.0, 0.5, -0.25, 0.25)  # in cells
_MOST_DISTORTION = 0.051  # between the scales across and down
# To reach both edges, a picture juts past each by so many cells. A thin tip needs more than a flat side.
_OVERHANGS = (
    *((0, 0), (0.3, 0.3), (0, 0.5), (0.5, 0), (-0.3, -0.3), (0.7, 0.7)),
    *((-0.35, 0.2), (0.2, -0.35), (0, 1), (1, 0)),
)
_THRESHOLDS = (32, 39, 25)  # the cover that fills a cell
_MOST_CELLS = 1_000_000  # summed over placements and colours, so a large grid tries fewer placements
# What a flaw costs, in wrong cells for each hundred of the picture:
_LOST_PART, _LOPSIDED_CELL, _LOST_SCALE = 0.35, 0.25, 12.0
_EMPTY_EDGE = 8.0

# A rendition shows nothing if it fills less of the grid, or gets more cells wrong for each that it fills,
# or if one colour fills more of its convex hull:
_LEAST_INK, _MOST_BLUR, _MOST_CONVEX = 0.1, 0.42, 0.95


class Rendition(NamedTuple):
    cells: Grid
    tint: Grid
    """The colour that each cell would have if it were filled."""
    flaws: float
    """About how many cells in a hundred are wrong."""


class Renditions:
    def __init__(
        self, covers: NDArray[np.int16], scales: NDArray[np.float64], layers: Layers, to_edges: bool
    ) -> None:
        """`covers` is (colours, placements, height, width). `scales` are areas, with 1 for full size."""
        self._ink, self._most = covers.sum(0, np.int16), covers.max(0)
        self.colours = len(covers)
        several = self.colours > 1
        self._tints = (1 + covers.argmax(0)).astype(np.int8) if several else np.ones_like(covers[0], np.int8)
        self._filled = self._ink >= np.array(_THRESHOLDS, np.int16)[:, None, None, None]
        right = np.where(self._filled, self._most, _FULL - self._ink)
        area = right[0, 0].size
        self._wrong = area - right.sum((2, 3), np.int64) / _FULL
        shape = np.asarray(layers.any(0))
        flaws = 100 * self._wrong / (area * scales) + _LOST_SCALE * abs(1 - np.sqrt(scales))
        flaws += _LOST_PART * np.minimum(abs(_parts(self._filled) - _parts(shape)), 8)
        for axis in (-1, -2):
            if 25 * np.count_nonzero(shape != np.flip(shape, axis)) < np.count_nonzero(shape):
                flaws += _LOPSIDED_CELL * 100 / area * _lopsided(self._filled, axis)
        if to_edges:
            kept = self._ink.sum((1, 2), np.int64) / (_FULL * area * scales)
            cut_off = np.count_nonzero(shape) / shape.size - kept
            flaws += 100 * cut_off + _EMPTY_EDGE * has_empty_edge(self._filled)
        self._flaws = flaws
        self._order = np.argsort(flaws, axis=None, kind="stable")

    def __iter__(self) -> Iterator[Rendition]:
        """Yield those that differ and are not blank, the most faithful first."""
        seen = set()
        for number in self._order.tolist():
            threshold, placement = divmod(number, len(self._ink))
            cells = self._tints[placement] * self._filled[threshold, placement]
            if (key := cells.tobytes()) not in seen and cells.any():
                seen.add(key)
                yield Rendition(cells, self._tints[placement], self._flaws[threshold, placement])

    def certainty(self) -> NDArray[np.float64]:
        """How far each cell of the best is from its threshold, from 0 to 1."""
        threshold, placement = divmod(self._order[0], len(self._ink))
        return np.minimum(abs(self._ink[placement] - _THRESHOLDS[threshold]) / (_FULL / 2), 1)

    def blur(self) -> float:
        """The area that the best rendition gets wrong, in cells, for each cell that it fills."""
        best = np.unravel_index(self._order[0], self._flaws.shape)
        return float(self._wrong[best] / max(np.count_nonzero(self._filled[best]), 1))


def renditions(layers: Layers, width: int, height: int, *, to_edges: bool = False) -> Renditions:
    """Stretch the picture over the grid. With `to_edges` it has no margins, and should leave none."""
    colours, down, across = layers.shape
    most = max(int((_MOST_CELLS / (colours * width * height)) ** 0.5), 2)
    if (down, across) == (height, width):  # pixel art
        most = 1
    row_scales, row_edges = _placements(down, height, most, to_edges)
    column_scales, column_edges = _placements(across, width, most, to_edges)
    rows, columns = np.nonzero((abs(row_scales[:, None] - column_scales) < _MOST_DISTORTION) | to_edges)
    areas = np.diff(row_edges)[rows, :, None] * np.diff(column_edges)[columns, None, :]
    covers = np.empty((colours, len(rows), height, width), np.int16)
    for layer, cover in zip(layers, covers, strict=True):
        strips = _sums_between(layer, row_edges)  # (row placements, height, pixels across)
        sums = _sums_between(strips.transpose(2, 0, 1), column_edges)
        cover[:] = sums.transpose(2, 0, 3, 1)[rows, columns] * _FULL // areas
    return Renditions(covers, row_scales[rows] * column_scales[columns], layers, to_edges)


def has_empty_edge(cells: NDArray[Any]) -> Any:
    """For each grid, whether its first or last row or column is blank."""
    return ~(cells[..., [0, -1], :].any(-1).all(-1) & cells[..., [0, -1]].any(-2).all(-1))


def shows_something(fitting: Renditions) -> bool:
    """Whether the best rendition is neither a few specks, nor too fine for the grid, nor a convex blob."""
    best = next(iter(fitting), None)
    if best is None or np.count_nonzero(best.cells) < _LEAST_INK * best.cells.size:
        return False
    commonest = np.bincount(best.cells.ravel())[1:].max()
    return fitting.blur() <= _MOST_BLUR and bool(commonest < _MOST_CONVEX * _hull(best.cells > 0))


def _placements(pixels: int, cells: int, most: int, to_edges: bool) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """Along one side, return each placement's scale, and where in the picture the edges of its cells fall."""
    if to_edges:
        ways = [(1 + (before + after) / cells, (after - before) / 2) for before, after in _OVERHANGS]
    else:
        ways = [
            (scale, offset)
            for scale in _SCALES
            for offset in _OFFSETS
            if scale * cells / 2 + abs(offset) <= cells / 2 + 0.3  # no more than a sliver is cut off
        ]
        ways.sort(key=lambda way: abs(way[0] - 1) + abs(way[1]) / 10)
    scales, offsets = np.array(ways[:most]).T
    from_centre = np.arange(cells + 1) - cells / 2 - offsets[:, None]
    edges = np.rint(from_centre * (_FINE * pixels / (scales * cells))[:, None]) + _FINE * pixels // 2
    return scales, edges.astype(np.int64)


def _sums_between(values: NDArray[Any], edges: NDArray[np.int64]) -> NDArray[np.int64]:
    """Sum along the first axis from each edge to the next. That axis gives way to the two of `edges`."""
    totals = np.zeros((len(values) + 2, *values.shape[1:]), np.int64)
    np.cumsum(values, 0, out=totals[1:-1])
    whole, part = np.divmod(edges.clip(0, _FINE * len(values)), _FINE)
    part = part.reshape(*edges.shape, *[1] * (values.ndim - 1))
    return np.diff(totals[whole] * (_FINE - part) + totals[whole + 1] * part, axis=1)


def _parts(filled: NDArray[np.bool_]) -> Any:
    """Euler's number of each grid: its separate parts, less its holes. It changes when a detail is lost."""
    beside, below = filled[..., 1:] & filled[..., :-1], filled[..., 1:, :] & filled[..., :-1, :]
    blocks = beside[..., 1:, :] & beside[..., :-1, :]
    cells, across, down, squares = (a.sum((-2, -1), np.int32) for a in (filled, beside, below, blocks))
    return cells - across - down + squares


def _lopsided(filled: NDArray[np.bool_], axis: int) -> Any:
    """How many cells of each grid differ from their mirror images, about the middle or half a cell off it."""
    mirrored = np.flip(filled, axis)
    return np.minimum(
        *((filled != np.roll(mirrored, shift, axis)).sum((-2, -1), np.int32) for shift in (0, 1))
    )


def _hull(filled: NDArray[np.bool_]) -> int:
    """How many cells lie within a polygon of 16 sides that is drawn tight around the filled ones."""
    down, across = np.ogrid[: len(filled), : filled.shape[1]]
    inside = np.ones_like(filled)
    for a, b in ((1, 0), (0, 1), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)):
        reach = a * down + b * across
        inside &= (reach[filled].min() <= reach) & (reach <= reach[filled].max())
    return int(inside.sum())
