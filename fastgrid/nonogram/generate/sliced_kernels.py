"""Generation with one candidate in each SIMD lane.

All lanes are swept together. Between sweeps, a lane that is solved hands in its picture and draws
the next candidate, and a lane that is stuck repairs its picture; both start again from nothing, so
that a finished picture has been solved from its final clues alone.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.random_kernels import open_stream
from fastgrid.native.spans import Span, as_words, span
from fastgrid.native.transpose_kernels import lane_slot, transpose
from fastgrid.native.vectors import LANES, PLANE_WORDS, as_planes, plane, take_planes
from fastgrid.native.word_kernels import ZERO, Word, lowest_bit
from fastgrid.nonogram.generate.grid_kernels import CANDIDATES, Recipe, as_recipe, draw, field_size, repair
from fastgrid.nonogram.line.sliced_kernels import last_states, lattice_planes, pattern_of, solve_sliced

_NODES_A_CALL = 10_000_000  # of the line solver's lattices: some 15 ms
_NODES_A_STEP = 8  # of work


class _Lanes(NamedTuple):
    """The generator's state, which starts as 0. The planes come first, to be aligned."""

    by_lane: Span
    """Every lane's picture: its word w is at `w * LANES + lane_slot(lane)`."""
    spare: Span
    """A plane for each cell, for transposing."""
    cells: Span
    """Two planes for each cell: the lanes in which it can be filled, and can be blank."""
    patterns: Span
    """The clues of the rows and then the columns, as `pattern_of` writes them."""
    lattice: Span
    busy: Span
    """One plane, as words: the lanes that hold a candidate."""
    ready: Span
    """The lanes that the last half sweep changed, and then those that are to be served."""
    unsolved: Span
    indices: Span
    attempts: Span
    streams: Span
    """These three are for each lane's candidate."""
    is_seeded: Span
    """How many candidates have been given a lane."""
    picture: Span
    undecided: Span
    """These two are bit strings, for the lane that is being served."""
    bounds: Span
    """For each line, what `last_states` returned."""
    field: Span


@inline
def _lanes_in(room: Arena, recipe: Recipe) -> _Lanes:
    lines, side = recipe.height + recipe.width, max(recipe.height, recipe.width)
    words = (recipe.height * recipe.width + 63) >> 6
    return _Lanes(
        by_lane=take(room, np.uint64, words * LANES),
        spare=take_planes(room, 64 * words),
        cells=take_planes(room, 128 * words),
        patterns=take_planes(room, lines * (side + 2)),
        lattice=take_planes(room, lattice_planes(side)),
        busy=take(room, np.uint64, PLANE_WORDS),
        ready=take(room, np.uint64, PLANE_WORDS),
        unsolved=take(room, np.uint64, PLANE_WORDS),
        indices=take(room, np.int64, LANES),
        attempts=take(room, np.int64, LANES),
        streams=take(room, np.uint64, LANES),
        is_seeded=take(room, np.int64, 1),
        picture=take(room, np.uint64, words),
        undecided=take(room, np.uint64, words),
        bounds=take(room, np.int64, 2 * lines),
        field=take(room, np.int32, field_size(recipe)),
    )


@kernel("const int64[]")
def state_words(numbers: Span) -> int:
    room = measuring()
    _lanes_in(room, as_recipe(span(numbers)))
    return words_taken(room)


@inner
def _sweep(
    count: int,
    size: int,
    patterns: Span,
    bounds: Span,
    cells: Span,
    gap: int,
    step: int,
    lattice: Span,
    out: Span,
) -> None:
    changed = plane(0)
    for line in range(count):
        least, most = bounds[2 * line], bounds[2 * line + 1]
        pattern = patterns + line * (size + 2)
        changed |= solve_sliced(pattern, least, most, size, cells + line * gap, step, lattice, False)
    out[0] = changed


@inner
def _read_clues(
    count: int, size: int, picture: Span, gap: int, step: int, patterns: Span, bounds: Span
) -> None:
    for line in range(count):
        pattern = patterns + line * (size + 2)
        pattern_of(picture + line * gap, step, size, pattern)
        bounds[2 * line], bounds[2 * line + 1] = last_states(pattern, size)


@kernel(*[argument.replace("clue", "int32") for argument in CANDIDATES])
def make(
    state: Span, numbers: Span, _: Span, seed: Word, start: int, rows: Span, made: Span
) -> tuple[int, bool]:
    recipe = as_recipe(span(numbers))
    lanes = _lanes_in(arena(span(state)), recipe)
    height, width = recipe.height, recipe.width
    size = height * width
    words = (size + 63) >> 6
    by_lane, spare, cells, patterns, lattice = (
        lanes.by_lane,
        lanes.spare,
        lanes.cells,
        lanes.patterns,
        lanes.lattice,
    )
    picture, undecided, bounds, field = lanes.picture, lanes.undecided, lanes.bounds, lanes.field
    changed = as_planes(lanes.ready)
    column_patterns, column_bounds = patterns + height * (width + 2), bounds + 2 * height

    nodes, row_size = 2 * size * (height + width + 8), len(rows) // len(made)

    for done in range(0, _NODES_A_CALL, nodes):
        # Serve the lanes that did not change in the last half sweep.
        still_open = plane(0)
        for cell in range(size):
            spare[cell] = cells[2 * cell] & cells[2 * cell + 1]
            still_open |= spare[cell]
        for cell in range(size, 64 * words):
            spare[cell] = plane(0)
        as_planes(lanes.unsolved)[0] = still_open
        changed[0] = ~(changed[0] & still_open)
        for w in range(words):
            transpose(spare + 64 * w, spare + 64 * w)
        busy = ZERO
        for group in range(PLANE_WORDS):
            ready = lanes.ready[group]
            while ready != ZERO:
                lane, mask = 64 * group + lowest_bit(ready), ready & (ZERO - ready)
                ready ^= mask
                slot, stream = lane_slot(lane), lanes.streams + lane
                if lanes.busy[group] & mask:
                    lanes.attempts[lane] += 1
                    index, solved = lanes.indices[lane], (lanes.unsolved[group] & mask) == ZERO
                    if solved or lanes.attempts[lane] == recipe.attempts:
                        for w in range(words):
                            as_words(span(rows) + index * row_size)[w] = by_lane[w * LANES + slot]
                        span(made)[index] = solved
                        lanes.busy[group] ^= mask
                    else:
                        for w in range(words):
                            picture[w] = by_lane[w * LANES + slot]
                            undecided[w] = as_words(spare)[w * LANES + slot]
                        repair(recipe, stream, picture, undecided, field)
                if not lanes.busy[group] & mask:
                    if lanes.is_seeded[0] == len(made):
                        continue
                    lanes.indices[lane], lanes.attempts[lane] = lanes.is_seeded[0], 0
                    open_stream(stream, seed, start + lanes.is_seeded[0])
                    lanes.is_seeded[0] += 1
                    lanes.busy[group] |= mask
                    draw(recipe, stream, picture, field)
                for w in range(words):
                    by_lane[w * LANES + slot] = picture[w]
            busy |= lanes.busy[group]
        if busy == ZERO:
            return done // _NODES_A_STEP, True

        restart = changed[0]
        for cell in range(2 * size):
            cells[cell] |= restart
        for w in range(words):
            transpose(as_planes(by_lane) + 64 * w, spare + 64 * w)
        _read_clues(height, width, spare, width, 1, patterns, bounds)
        _read_clues(width, height, spare, 1, width, column_patterns, column_bounds)
        for _turn in range(2 + (height + width) // 40):
            _sweep(height, width, patterns, bounds, cells, 2 * width, 2, lattice, changed)
            _sweep(width, height, column_patterns, column_bounds, cells, 2, 2 * width, lattice, changed)
    return _NODES_A_CALL // _NODES_A_STEP, False
