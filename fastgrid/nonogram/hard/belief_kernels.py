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
from fastgrid.nonogram.clue_kernels import clue_of, meets_clues, place_line, read_line
from fastgrid.nonogram.line.scalar_kernels import PLANES, offset_range, scratch_words, slack_of, solve_long
from fastgrid.nonogram.model import Nonogram

_SUREST = 17.0
_SUM, _FLOOR = 2.0**40, 2.0**-55  # each row of weights is scaled to about _SUM, and none may underflow
LOOK_EVERY = 3
"""The steps from one writing of the picture to the next."""

_FIRST_NOISE, _MOST_LEAN = 2.0, 64.0
_NOISES = 1024  # random numbers, drawn once for each freeze and read from a random place

SOLVED, FROZEN, MOVING = range(3)


class Freezing(NamedTuple):
    """A cell's lean is a moving average of its belief, times a pull that grows from 0 at each step."""

    steps: float
    """How many it takes the pull to reach 1."""
    memory: float
    """The share of its lean that a cell keeps at each step."""
    damping: float
    """The share of its last odds that a line repeats. It calms boards whose beliefs swing to and fro."""
    noise: float


class Beliefs:
    """One puzzle's messages. `odds` is what is believed of each cell, and `picture` its likelier value."""

    def __init__(self, puzzle: Nonogram, known: Grid) -> None:
        self._clues, self.known = puzzle._packed, known
        self._state = aligned_zeros(_state_words(*puzzle._shape), np.uint64)
        self.picture = np.zeros(puzzle._shape, np.int8)
        self.odds = np.zeros(puzzle._shape, np.float32)
        self.nodes: int = _prepare(self._clues, known.reshape(-1), self._state)
        """The work of one step, in states of a chain weighed."""

    def anneal(self, seed: int, step: int, stop: int, freezing: Freezing) -> tuple[int, int]:
        """Run from `step` to `stop`, or until the picture is SOLVED or FROZEN. Step 0 starts afresh.

        Return the next step, and one of those two or MOVING.
        """
        arrays = np.array(freezing, np.float32), self._state, self.odds.reshape(-1), self.picture.reshape(-1)
        outcome: tuple[int, int] = _anneal(self._clues, self.known.reshape(-1), seed, step, stop, *arrays)
        return outcome


class _Lines(NamedTuple):
    """The rows or the columns. Each table has `size + 2` vectors for each group of FLOATS lines."""

    number: int
    size: int
    bands: Span
    """For each group and place, the least and the greatest state that any of its lines can be in."""
    filled: Span
    gap: Span
    """1 where a state of the chain is of this sort."""
    can_fill: Span
    can_blank: Span
    heard: Span
    """The odds that these lines are given."""
    said: Span
    """The odds that they give back."""


class _State(NamedTuple):
    rows: _Lines
    columns: _Lines
    lean: Span
    belief: Span
    """These two are laid out as the rows' tables are."""
    noises: Span
    lattice: Span
    """The scratch of `_weigh`."""
    stream: Span
    planes: Span
    solved: Span
    scratch: Span
    """These three are the line solver's."""


@inline
def _lines_in(room: Arena, number: int, size: int) -> _Lines:
    groups = (number + FLOATS - 1) // FLOATS
    table = groups * (size + 2) * FLOATS
    return _Lines(
        number=number,
        size=size,
        bands=take(room, np.int32, 8 * ((groups * size + 3) // 4)),  # rounded, to keep the tables aligned
        filled=take(room, np.float32, table),
        gap=take(room, np.float32, table),
        can_fill=take(room, np.float32, table),
        can_blank=take(room, np.float32, table),
        heard=take(room, np.float32, table),
        said=take(room, np.float32, table),
    )


@inline
def _beliefs_in(room: Arena, height: int, width: int) -> _State:
    side, table = max(height, width), (height + FLOATS - 1) // FLOATS * (width + 2) * FLOATS
    return _State(
        rows=_lines_in(room, height, width),
        columns=_lines_in(room, width, height),
        lean=take(room, np.float32, table),
        belief=take(room, np.float32, table),
        noises=take(room, np.float32, _NOISES + (width + 2) * FLOATS),
        lattice=as_floats(take(room, np.float32, (side + 4) * (side + 2) * FLOATS)),
        stream=take(room, np.uint64, 1),
        planes=take(room, np.uint64, PLANES),
        solved=take(room, np.uint64, PLANES),
        scratch=take(room, np.uint64, scratch_words(side, 1)),
    )


@kernel("int64", "int64")
def _state_words(height: int, width: int) -> int:
    room = measuring()
    _beliefs_in(room, height, width)
    return words_taken(room)


@inline
def _at(lines: _Lines, line: int, i: int) -> int:
    return ((line >> 3) * (lines.size + 2) + i) * FLOATS + (line & 7)


@kernel("const int32[]", "const int8[]", "uint64[]")
def _prepare(packed: Span, known: Span, words: Span) -> int:
    """Fill in the chains, the known cells and the bands of a state that is 0. Return the bands' area."""
    clues, nodes = span(packed), 0
    height, width = signed(clues[0]), signed(clues[1])
    state = _beliefs_in(arena(span(words)), height, width)
    for index in range(height + width):
        lines, line = (state.rows, index) if index < height else (state.columns, index - height)
        (runs, count), (origin, step, size) = clue_of(clues, index), place_line(height, width, index)
        q, cells, bands = 0, span(known) + origin, lines.bands + 2 * size * (line >> 3)
        lines.gap[_at(lines, line, 0)] = 1
        for j in range(count):
            for _ in range(runs[j]):
                q += 1
                lines.filled[_at(lines, line, q)] = 1
            q += 1
            lines.gap[_at(lines, line, q)] = 1
        for i in range(size):
            at = _at(lines, line, i)
            lines.can_fill[at], lines.can_blank[at] = cells[i * step] != 0, cells[i * step] != 1

        # The rightmost placement is in the least state at every place, and the leftmost in the greatest.
        read_line(cells, step, size, 1, state.planes)
        slack = slack_of(runs, count, size)
        fits = solve_long(runs, count, size, 1, state.planes, (size + 63) >> 6, state.solved, state.scratch)
        for end in range(2):
            q = i = 0
            for j in range(count + 1):
                least, most = offset_range(state.scratch, slack, j) if fits and j < count else (0, slack)
                start, length = (q + (least if end else most), signed(runs[j])) if j < count else (size, 0)
                while i < start + length:
                    now, old = q + max(i + 1 - start, 0), signed(bands[2 * i + end])
                    bands[2 * i + end] = now if line & 7 == 0 else max(old, now) if end else min(old, now)
                    i += 1
                q += length + 1
        for i in range(size if line & 7 == 7 or line == lines.number - 1 else 0):
            nodes += bands[2 * i + 1] - bands[2 * i] + 1
    return nodes


@inline
def _weights(lines: _Lines, at: int, total: Floats) -> tuple[Floats, Floats]:
    """Return the weights of a cell's two values, scaled for a row whose sum was `total`."""
    odds = rough_exp2(clamp(as_floats(lines.heard)[at], _SUREST))
    fill, blank = odds * as_floats(lines.can_fill)[at], as_floats(lines.can_blank)[at]
    scale = floats(_SUM) / (total * (fill + blank + 2.0**-20))
    return fill * scale, blank * scale


@inner
def _weigh(lines: _Lines, lattice: Span, damping: float) -> None:
    size, nothing = lines.size, floats(0.0)
    for group in range((lines.number + FLOATS - 1) // FLOATS):
        origin, bands = group * (size + 2), lines.bands + 2 * size * group
        filled, gap = as_floats(lines.filled) + origin, as_floats(lines.gap) + origin
        # `edge` is the weight of all ways to each state, and later from it. The lattice keeps the
        # former for each cell, without the cell's own weight.
        edge, row = lattice + 1, lattice + (size + 4)
        for q in range(-1, size + 3):
            edge[q] = nothing
        edge[0] = total = floats(_SUM)
        for i in range(size):
            fill, blank = _weights(lines, origin + i, total)
            low, high = signed(bands[2 * i]), signed(bands[2 * i + 1])
            behind, total, edge[low - 1] = edge[low - 1], floats(1.0), nothing
            for q in range(low, high + 1):
                here = edge[q]
                row[q - low] = ways = behind + here * gap[q] + _FLOOR
                edge[q] = ways = ways * (fill * filled[q] + blank * gap[q])
                total += ways
                behind = here
            row += high + 1 - low

        later = nothing  # 1 in the lanes with a filled state after q
        for q in range(size + 1, -1, -1):
            edge[q] = (floats(1.0) - later) * _SUM
            later = clamp(later + filled[q], 1.0)
        total, low = floats(_SUM), 0
        for i in range(size - 1, -1, -1):
            fill, blank = _weights(lines, origin + i, total)
            low, high = signed(bands[2 * i]), signed(bands[2 * i + 1])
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
            odds = clamp(rough_log2(as_fill) - rough_log2(as_blank), _SUREST)
            as_floats(lines.said)[origin + i] = odds + (as_floats(lines.said)[origin + i] - odds) * damping


@inner
def _tell(lines: _Lines, odds: Span, crossing: _Lines) -> None:
    """Give the crossing lines a table of odds, turned their way round."""
    for group in range((crossing.number + FLOATS - 1) // FLOATS):
        for line in range(lines.number):
            source, target = (
                odds + _at(lines, line, FLOATS * group),
                crossing.heard + _at(crossing, 8 * group, line),
            )
            if FLOATS * (group + 1) <= lines.size:  # a constant count is unrolled
                for lane in range(FLOATS):
                    target[lane] = source[FLOATS * lane]
            else:
                for lane in range(lines.size & 7):
                    target[lane] = source[FLOATS * lane]


@kernel(
    "const int32[]",
    "const int8[]",
    "uint64",
    "int64",
    "int64",
    "const float32[]",
    "uint64[]",
    "float32[]",
    "int8[]",
)
def _anneal(
    packed: Span,
    known: Span,
    seed: Word,
    start: int,
    stop: int,
    freezing: Span,
    words: Span,
    odds: Span,
    picture: Span,
) -> tuple[int, int]:
    clues = span(packed)
    height, width = signed(clues[0]), signed(clues[1])
    state = _beliefs_in(arena(span(words)), height, width)
    rows, columns, groups = state.rows, state.columns, (height + FLOATS - 1) // FLOATS
    steps, memory, damping, noise = freezing[0], freezing[1], freezing[2], freezing[3]
    lean, belief = as_floats(state.lean), as_floats(state.belief)
    heard, said = as_floats(rows.heard), as_floats(rows.said)
    if start == 0:
        open_stream(state.stream, seed, 0)
        for at in range(_NOISES + (width + 2) * FLOATS):
            state.noises[at] = random_below(state.stream, 1024) / 1024 - 0.5
        for at in range(groups * (width + 2)):
            heard[at] = lean[at] = (
                as_floats(state.noises + random_below(state.stream, _NOISES))[0] * _FIRST_NOISE
            )
            said[at] = floats(0.0)
        for at in range((width + FLOATS - 1) // FLOATS * (height + 2)):
            as_floats(columns.said)[at] = floats(0.0)
    for step in range(start, stop):
        _weigh(rows, state.lattice, damping)
        for at in range(groups * (width + 2)):
            belief[at] = said[at] + lean[at]
        _tell(rows, state.belief, columns)
        _weigh(columns, state.lattice, damping)
        _tell(columns, columns.said, rows)
        pull = (1.0 - memory) * step / steps
        for group in range(groups):
            noises, origin = (
                as_floats(state.noises + random_below(state.stream, _NOISES)),
                group * (width + 2),
            )
            for at in range(origin, origin + width):
                belief[at] += heard[at]
                lean[at] = clamp(
                    lean[at] * memory + belief[at] * pull + noises[at - origin] * noise, _MOST_LEAN
                )
                heard[at] += lean[at]
        if step % LOOK_EVERY == LOOK_EVERY - 1:
            moved = 0
            for row in range(height):
                beliefs = state.belief + _at(rows, row, 0)
                for at in range(row * width, (row + 1) * width):
                    span(odds)[at] = beliefs[FLOATS * (at - row * width)]
            for at in range(height * width):
                cell = signed(span(known)[at]) if span(known)[at] >= 0 else signed(span(odds)[at] > 0)
                moved |= cell ^ span(picture)[at]
                span(picture)[at] = cell
            if meets_clues(span(picture), clues):
                return step + 1, SOLVED
            if not moved and 3 * step > steps:
                return step + 1, FROZEN
    return stop, MOVING
