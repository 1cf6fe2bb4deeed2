"""Finding a solution by reinforced belief propagation (Braunstein and Zecchina, 2006).

Each line weighs all its placements by what the crossing lines believe, and tells them the odds
that it gives each cell: see `marginal_kernels.py`. Meanwhile each cell leans ever harder towards its own
belief, until the grid freezes into a picture. This proves nothing: the picture counts only if it meets
the clues.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.core.arrays import aligned_zeros
from fastgrid.core.grids import Grid
from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.random_kernels import open_stream, random_below
from fastgrid.native.spans import Span, span
from fastgrid.native.vectors import FLOATS, as_floats, clamp, floats
from fastgrid.native.word_kernels import Word, signed
from fastgrid.nonogram.clue_kernels import clue_of, colours_of, meets_clues, place_line, read_line
from fastgrid.nonogram.hard.marginal_kernels import (
    Lines,
    at_place,
    groups_of,
    lattice_vectors,
    lines_in,
    load_line,
    narrow_band,
    weigh,
)
from fastgrid.nonogram.line.scalar_kernels import PLANES, scratch_words, solve_long
from fastgrid.nonogram.model import Nonogram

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
    """One puzzle's messages. `picture` has each cell's likeliest value, and `sureness` its lead in bits."""

    def __init__(self, puzzle: Nonogram, known: Grid) -> None:
        self._clues, self.known = puzzle._packed, known
        self._state = aligned_zeros(_state_words(self._clues), np.uint64)
        self.picture = np.zeros(puzzle._shape, np.int8)
        self.sureness = np.zeros(puzzle._shape, np.float32)
        self.nodes: int = _prepare(self._clues, known.reshape(-1), self._state)
        """The work of one step: the states weighed, times the colours."""

    def anneal(self, seed: int, step: int, stop: int, freezing: Freezing) -> tuple[int, int]:
        """Run from `step` to `stop`, or until the picture is SOLVED or FROZEN. Step 0 starts afresh.

        Return the next step, and one of those two or MOVING.
        """
        arrays = np.array(freezing, np.float32), self._state, self.sureness.ravel(), self.picture.ravel()
        outcome: tuple[int, int] = _anneal(self._clues, self.known.reshape(-1), seed, step, stop, *arrays)
        return outcome


class _State(NamedTuple):
    rows: Lines
    columns: Lines
    lean: Span
    belief: Span
    """These two are laid out as the rows' odds are."""
    noises: Span
    lattice: Span
    """The scratch of `weigh`."""
    stream: Span
    planes: Span
    solved: Span
    scratch: Span
    """These three are the line solver's."""


@inline
def _beliefs_in(room: Arena, clues: Span) -> _State:
    height, width, colours = signed(clues[0]), signed(clues[1]), colours_of(clues)
    side, rows = max(height, width), lines_in(room, height, width, colours)
    return _State(
        rows=rows,
        columns=lines_in(room, width, height, colours),
        lean=take(room, np.float32, colours * rows.table * FLOATS),
        belief=take(room, np.float32, colours * rows.table * FLOATS),
        noises=take(room, np.float32, _NOISES + (width + 2) * FLOATS),
        lattice=as_floats(take(room, np.float32, lattice_vectors(side, colours) * FLOATS)),
        stream=take(room, np.uint64, 1),
        planes=take(room, np.uint64, PLANES),
        solved=take(room, np.uint64, PLANES),
        scratch=take(room, np.uint64, scratch_words(side, colours)),
    )


@kernel("const clue[]")
def _state_words(clues: Span) -> int:
    room = measuring()
    _beliefs_in(room, span(clues))
    return words_taken(room)


@kernel("const clue[]", "const int8[]", "uint64[]")
def _prepare(packed: Span, known: Span, words: Span) -> int:
    """Load the clues and the known cells into a state that is 0. Return the work of a step."""
    clues, nodes = span(packed), 0
    height, width, colours = signed(clues[0]), signed(clues[1]), colours_of(clues)
    state = _beliefs_in(arena(span(words)), clues)
    for index in range(height + width):
        lines, line = (state.rows, index) if index < height else (state.columns, index - height)
        (runs, count), (origin, step, size) = clue_of(clues, index), place_line(height, width, index)
        load_line(lines, line, runs, count, colours, span(known) + origin, step)
        read_line(span(known) + origin, step, size, colours, state.planes)
        used = (size + 63) >> 6
        fits = solve_long(runs, count, size, colours, state.planes, used, state.solved, state.scratch)
        nodes += narrow_band(lines, line, runs, count, fits, state.scratch)
    return nodes * colours


@inner
def _tell(lines: Lines, odds: Span, crossing: Lines, colours: int) -> None:
    """Give the crossing lines a table of odds for each colour, turned their way round."""
    for colour in range(colours):
        said, heard = odds + colour * lines.table * FLOATS, crossing.heard + colour * crossing.table * FLOATS
        for group in range(groups_of(crossing)):
            for line in range(lines.number):
                source = said + at_place(lines, line, FLOATS * group)
                target = heard + at_place(crossing, FLOATS * group, line)
                if FLOATS * (group + 1) <= lines.size:  # a constant count is unrolled
                    for lane in range(FLOATS):
                        target[lane] = source[FLOATS * lane]
                else:
                    for lane in range(lines.size % FLOATS):
                        target[lane] = source[FLOATS * lane]


@inline
def _noises(state: _State) -> Span:
    return as_floats(state.noises + random_below(state.stream, _NOISES))


@inline
def _start_afresh(state: _State, colours: int, seed: Word) -> None:
    rows, columns = state.rows, state.columns
    open_stream(state.stream, seed, 0)
    for at in range(_NOISES + (rows.size + 2) * FLOATS):
        state.noises[at] = random_below(state.stream, 1024) / 1024 - 0.5
    for at in range(colours * rows.table):
        as_floats(rows.heard)[at] = as_floats(state.lean)[at] = _noises(state)[0] * _FIRST_NOISE
        as_floats(rows.said)[at] = floats(0.0)
    for at in range(colours * columns.table):
        as_floats(columns.said)[at] = floats(0.0)


@inline
def _write_picture(clues: Span, state: _State, known: Span, sureness: Span, picture: Span) -> bool:
    """Give each cell its likeliest value. Return whether any changed."""
    rows, moved = state.rows, 0
    for row in range(rows.number):
        beliefs = state.belief + at_place(rows, row, 0)
        for column in range(rows.size):
            cell, odds = row * rows.size + column, beliefs[FLOATS * column]
            value, best, lead = signed(odds > 0), max(odds, np.float32(0)), abs(odds)
            for colour in range(1, colours_of(clues)):
                odds = beliefs[FLOATS * (colour * rows.table + column)]
                value = colour + 1 if odds > best else value
                best, lead = max(best, odds), max(odds - best, min(lead, best - odds))
            value = signed(known[cell]) if known[cell] >= 0 else value
            moved |= value ^ picture[cell]
            picture[cell], sureness[cell] = value, lead
    return moved != 0


@kernel(
    "const clue[]",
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
    sureness: Span,
    picture: Span,
) -> tuple[int, int]:
    clues = span(packed)
    state, colours = _beliefs_in(arena(span(words)), clues), colours_of(clues)
    rows, columns = state.rows, state.columns
    steps, memory, damping, noise = freezing[0], freezing[1], freezing[2], freezing[3]
    lean, belief = as_floats(state.lean), as_floats(state.belief)
    heard, said = as_floats(rows.heard), as_floats(rows.said)
    if start == 0:
        _start_afresh(state, colours, seed)
    for step in range(start, stop):
        weigh(clues, rows, state.lattice, damping)
        for at in range(colours * rows.table):
            belief[at] = said[at] + lean[at]
        _tell(rows, state.belief, columns, colours)
        weigh(clues, columns, state.lattice, damping)
        _tell(columns, columns.said, rows, colours)
        pull = (1.0 - memory) * step / steps
        for group in range(colours * groups_of(rows)):
            noises, origin = _noises(state), group * (rows.size + 2)
            for at in range(origin, origin + rows.size):
                belief[at] += heard[at]
                lean[at] = clamp(
                    lean[at] * memory + belief[at] * pull + noises[at - origin] * noise, _MOST_LEAN
                )
                heard[at] += lean[at]
        if step % LOOK_EVERY == LOOK_EVERY - 1:
            moved = _write_picture(clues, state, span(known), span(sureness), span(picture))
            if meets_clues(span(picture), clues):
                return step + 1, SOLVED
            if not moved and 3 * step > steps:
                return step + 1, FROZEN
    return stop, MOVING
