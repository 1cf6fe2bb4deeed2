"""Finding a solution by reinforced belief propagation (Braunstein and Zecchina, 2006).

Each line weighs all its placements by what the crossing lines believe, and tells them the odds
that it gives each cell. Meanwhile each cell leans ever harder towards its own belief, until the
grid freezes into a picture. This proves nothing: the picture counts only if it meets the clues.

FLOATS lines are weighed at once, on the chain of states of `line/sliced_kernels.py`. Odds are kept as
base-2 logarithms. An array of cells is held twice, each way round, so that the cells at one place
in neighbouring lines are side by side.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.core.arrays import aligned_zeros
from fastgrid.core.grids import Grid
from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.random_kernels import open_stream, random_below
from fastgrid.native.spans import Span, span
from fastgrid.native.vectors import FLOATS, Floats, as_floats, clamp, floats, rough_exp2, rough_log2
from fastgrid.native.word_kernels import Word, signed
from fastgrid.nonogram.clue_kernels import clue_of, meets_clues
from fastgrid.nonogram.model import Nonogram

_SUREST = 17.0
_SUM, _FLOOR = 2.0**40, 2.0**-55  # each row of weights is scaled to about _SUM, and none may underflow
_LOOK_EVERY = 3

# A cell's lean is a moving average of its belief, times a pull that grows from 0 as the grid freezes.
_MEMORY, _LAST_PULL, _FIRST_NOISE, _NOISE = 0.9, 1.2, 2.0, 0.3


class Beliefs:
    """One puzzle's messages. `odds` is what is believed of each cell, and `picture` its likelier value."""

    def __init__(self, puzzle: Nonogram, known: Grid) -> None:
        self._clues, self._known = puzzle._packed, known.reshape(-1)
        self._state = aligned_zeros(_state_words(*puzzle._shape), np.uint64)
        self.picture = np.zeros(puzzle._shape, np.int8)
        self.odds = np.zeros(puzzle._shape, np.float32)

    def anneal(self, seed: int, step: int, stop: int, steps: int) -> int:
        """Run from `step` to `stop` of a freezing that takes `steps`. Step 0 starts afresh.

        Return the step after which the picture met the clues, or -1.
        """
        arrays = self._state, self.odds.reshape(-1), self.picture.reshape(-1)
        return _anneal(self._clues, self._known, seed, step, stop, steps, *arrays)


class _Lines(NamedTuple):
    """The rows or the columns. Each table has `size + 2` vectors for each group of FLOATS lines."""

    number: int
    size: int
    bands: Span
    """For each group, the least and the greatest last filled state."""
    filled: Span
    gap: Span
    """1 where a state of the chain is of this sort."""
    can_fill: Span
    can_blank: Span
    heard: Span
    """The odds that these lines are given."""
    said: Span
    """The odds that they give back."""
    lean: Span


@inline
def _lines_in(room: Arena, number: int, size: int) -> _Lines:
    groups = (number + FLOATS - 1) // FLOATS
    table = groups * (size + 2) * FLOATS
    return _Lines(
        number=number,
        size=size,
        bands=take(room, np.int64, 4 * groups),  # twice its need, to keep the tables aligned
        filled=take(room, np.float32, table),
        gap=take(room, np.float32, table),
        can_fill=take(room, np.float32, table),
        can_blank=take(room, np.float32, table),
        heard=take(room, np.float32, table),
        said=take(room, np.float32, table),
        lean=take(room, np.float32, table),
    )


@inline
def _beliefs_in(room: Arena, height: int, width: int) -> tuple[_Lines, _Lines, Span, Span]:
    """The rows, the columns, the lattice of `_weigh` and a random stream."""
    side = max(height, width)
    rows, columns = _lines_in(room, height, width), _lines_in(room, width, height)
    lattice = as_floats(take(room, np.float32, (side + 4) * (side + 2) * FLOATS))
    return rows, columns, lattice, take(room, np.uint64, 1)


@kernel("int64", "int64")
def _state_words(height: int, width: int) -> int:
    room = measuring()
    _beliefs_in(room, height, width)
    return words_taken(room)


@inline
def _at(lines: _Lines, line: int, i: int) -> int:
    return ((line >> 3) * (lines.size + 2) + i) * FLOATS + (line & 7)


@inner
def _prepare(lines: _Lines, clues: Span, first_line: int, known: Span, gap: int, step: int) -> None:
    for line in range(lines.number):
        runs, count = clue_of(clues, first_line + line)
        state = 0
        lines.gap[_at(lines, line, 0)] = 1
        for j in range(count):
            for _ in range(runs[j]):
                state += 1
                lines.filled[_at(lines, line, state)] = 1
            state += 1
            lines.gap[_at(lines, line, state)] = 1
        band, last = lines.bands + 2 * (line >> 3), max(state - 1, 0)
        band[0], band[1] = (min(band[0], last), max(band[1], last)) if line & 7 else (last, last)
        for i in range(lines.size):
            at, cell = _at(lines, line, i), known[line * gap + i * step]
            lines.can_fill[at], lines.can_blank[at] = cell != 0, cell != 1
            lines.heard[at] = lines.said[at] = lines.lean[at] = 0


@inline
def _weights(lines: _Lines, at: int, total: Floats) -> tuple[Floats, Floats]:
    """Return the weights of a cell's two values, scaled for a row whose sum was `total`."""
    odds = rough_exp2(clamp(as_floats(lines.heard)[at], _SUREST))
    fill, blank = odds * as_floats(lines.can_fill)[at], as_floats(lines.can_blank)[at]
    scale = floats(_SUM) / (total * (fill + blank + 2.0**-20))
    return fill * scale, blank * scale


@inner
def _weigh(lines: _Lines, lattice: Span) -> None:
    size, nothing = lines.size, floats(0.0)
    for group in range((lines.number + FLOATS - 1) // FLOATS):
        origin, slack, top = group * (size + 2), size - lines.bands[2 * group], lines.bands[2 * group + 1] + 1
        filled, gap = as_floats(lines.filled) + origin, as_floats(lines.gap) + origin
        # `edge` is the weight of all ways to each state, and later from it. The lattice keeps the
        # former for each cell, without the cell's own weight.
        edge, row = lattice + 1, lattice + (size + 4)
        for q in range(-1, size + 3):
            edge[q] = nothing
        edge[0] = total = floats(_SUM)
        for i in range(size):
            fill, blank = _weights(lines, origin + i, total)
            low, high = max(0, i + 1 - slack), min(i + 1, top)
            behind, total = edge[low - 1], floats(1.0)
            for q in range(low, high + 1):
                here = edge[q]
                row[q - low] = ways = behind + here * gap[q] + _FLOOR
                edge[q] = ways = ways * (fill * filled[q] + blank * gap[q])
                total += ways
                behind = here
            row += high + 1 - low

        later = nothing  # 1 in the lanes with a filled state after q
        edge[top + 1] = nothing
        for q in range(top, -1, -1):
            edge[q] = (floats(1.0) - later) * _SUM
            later = clamp(later + filled[q], 1.0)
        total, low = floats(_SUM), 0
        for i in range(size - 1, -1, -1):
            fill, blank = _weights(lines, origin + i, total)
            low, high = max(0, i + 1 - slack), min(i + 1, top)
            row += low - high - 1
            as_fill = as_blank = floats(_FLOOR)
            ahead, total = nothing, floats(1.0)
            for q in range(high, low - 1, -1):
                ways = edge[q] + _FLOOR
                if_filled, if_gap = ways * filled[q], ways * gap[q]
                as_fill += if_filled * row[q - low]
                as_blank += if_gap * row[q - low]
                stay = if_gap * blank
                edge[q] = ways = ahead + stay
                ahead = stay + if_filled * fill
                total += ways
            edge[low - 1] = ahead
            total += ahead
            as_floats(lines.said)[origin + i] = clamp(rough_log2(as_fill) - rough_log2(as_blank), _SUREST)


@kernel("const int32[]", "const int8[]", "uint64", *["int64"] * 3, "uint64[]", "float32[]", "int8[]")
def _anneal(
    packed: Span,
    known_array: Span,
    seed: Word,
    start: int,
    stop: int,
    steps: int,
    state: Span,
    odds: Span,
    picture_array: Span,
) -> int:
    clues, known, picture = span(packed), span(known_array), span(picture_array)
    height, width = signed(clues[0]), signed(clues[1])
    rows, columns, lattice, stream = _beliefs_in(arena(span(state)), height, width)
    if start == 0:
        open_stream(stream, seed, 0)
        _prepare(rows, clues, 0, known, width, 1)
        _prepare(columns, clues, height, known, 1, width)
        for row in range(height):
            for column in range(width):
                at = _at(rows, row, column)
                rows.heard[at] = rows.lean[at] = (random_below(stream, 1024) / 1024 - 0.5) * _FIRST_NOISE
    for step in range(start, stop):
        _weigh(rows, lattice)
        for row in range(height):
            for column in range(width):
                at = _at(rows, row, column)
                columns.heard[_at(columns, column, row)] = rows.said[at] + rows.lean[at]
        _weigh(columns, lattice)
        pull = np.float32((1 - _MEMORY) * _LAST_PULL * step / steps)
        keep, noise = np.float32(_MEMORY), np.float32(_NOISE / 1024)
        for row in range(height):
            for column in range(width):
                at, across = _at(rows, row, column), _at(columns, column, row)
                belief = columns.heard[across] + columns.said[across]
                rows.lean[at] = (
                    keep * rows.lean[at]
                    + pull * belief
                    + noise * np.float32(random_below(stream, 1024) - 512)
                )
                rows.heard[at] = columns.said[across] + rows.lean[at]
                cell, span(odds)[row * width + column] = known[row * width + column], belief
                picture[row * width + column] = cell if cell >= 0 else belief > 0
        if step % _LOOK_EVERY == _LOOK_EVERY - 1 and meets_clues(picture, clues):
            return step + 1
    return -1
