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
from fastgrid.native.spans import Span, as_int8, as_words, span
from fastgrid.native.transpose_kernels import lane_slot, transpose
from fastgrid.native.vectors import LANES, PLANE_WORDS, Plane, as_planes, plane, take_planes
from fastgrid.native.word_kernels import ZERO, Word, lowest_bit, signed
from fastgrid.nonogram.clue_kernels import coloured, colours_of, place_line
from fastgrid.nonogram.generate.colour_kernels import draw_tint, paint, split_colours
from fastgrid.nonogram.generate.grid_kernels import CANDIDATES, Recipe, as_recipe, draw, field_size, repair
from fastgrid.nonogram.line.sliced_colour_kernels import (
    colour_lattice_planes,
    colour_pattern_of,
    colour_pattern_planes,
    solve_sliced_colours,
)
from fastgrid.nonogram.line.sliced_kernels import last_states, lattice_planes, pattern_of, solve_sliced

_NODES_A_CALL = 10_000_000  # of the line solver's lattices: some 15 ms
_NODES_A_STEP = 8  # of work


class _Lanes(NamedTuple):
    """The generator's state, which starts as 0. The planes come first, to be aligned."""

    by_lane: Span
    """Every lane's picture, as a bit string for each colour: word w is at `w * LANES + lane_slot(lane)`."""
    spare: Span
    """A plane for each cell and colour, for transposing."""
    cells: Span
    """For each cell, the lanes in which it can have each colour, and then in which it can be blank."""
    patterns: Span
    """The clues of the rows and then the columns, as the sliced line solvers take them."""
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
    tints: Span
    tinted: Span
    """In colour, each lane's tint: a byte for each cell, and as `split_colours` writes it."""
    is_seeded: Span
    """How many candidates have been given a lane."""
    picture: Span
    undecided: Span
    """These two are bit strings, for the lane that is being served."""
    bounds: Span
    """For each line, the least and the greatest of the lanes' last states."""
    field: Span


@inline
def _lanes_in(room: Arena, recipe: Recipe) -> _Lanes:
    lines, side = recipe.height + recipe.width, max(recipe.height, recipe.width)
    area, colours = recipe.height * recipe.width, recipe.colours
    words, pattern, lattice, tints = (area + 63) >> 6, side + 2, lattice_planes(side), 0
    if colours > 1:
        pattern, lattice, tints = colour_pattern_planes(side, colours), colour_lattice_planes(side), words
    return _Lanes(
        by_lane=take(room, np.uint64, colours * words * LANES),
        spare=take_planes(room, colours * 64 * words),
        cells=take_planes(room, (colours + 1) * 64 * words),
        patterns=take_planes(room, lines * pattern),
        lattice=take_planes(room, lattice),
        busy=take(room, np.uint64, PLANE_WORDS),
        ready=take(room, np.uint64, PLANE_WORDS),
        unsolved=take(room, np.uint64, PLANE_WORDS),
        indices=take(room, np.int64, LANES),
        attempts=take(room, np.int64, LANES),
        streams=take(room, np.uint64, LANES),
        tints=take(room, np.int8, LANES * 64 * tints),
        tinted=take(room, np.uint64, LANES * colours * tints),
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


@inline
def _pattern_planes(clues: Span, size: int) -> int:
    return colour_pattern_planes(size, colours_of(clues)) if coloured(clues) else size + 2


@inner
def _sweep(
    clues: Span, side: int, patterns: Span, bounds: Span, cells: Span, lattice: Span, out: Span
) -> None:
    """Solve the rows, which are side 0, or the columns. Write the lanes that changed."""
    height, width, colours, changed = signed(clues[0]), signed(clues[1]), colours_of(clues), plane(0)
    for line in range(side * height, height + side * width):
        origin, step, size = place_line(height, width, line)
        least, most = bounds[2 * line], bounds[2 * line + 1]
        pattern = patterns + line * _pattern_planes(clues, max(height, width))
        own, step = cells + origin * (colours + 1), step * (colours + 1)
        if coloured(clues):
            changed |= solve_sliced_colours(pattern, least, most, size, colours, own, step, lattice)
        else:
            changed |= solve_sliced(pattern, least, most, size, own, step, lattice, False)
    out[0] = changed


@inner
def _read_clues(clues: Span, pictures: Span, apart: int, patterns: Span, bounds: Span) -> None:
    """`pictures` has a plane for each cell, and in colour as many more, so far apart, for each other."""
    height, width = signed(clues[0]), signed(clues[1])
    for line in range(height + width):
        origin, step, size = place_line(height, width, line)
        cells, pattern = pictures + origin, patterns + line * _pattern_planes(clues, max(height, width))
        if coloured(clues):
            least, most = colour_pattern_of(cells, step, apart, size, colours_of(clues), pattern)
        else:
            pattern_of(cells, step, size, pattern)
            least, most = last_states(pattern, size)
        bounds[2 * line], bounds[2 * line + 1] = least, most


@inline
def _find_undecided(lanes: _Lanes, size: int, colours: int) -> Plane:
    """Write each lane's undecided cells into `spare`, laid out as `by_lane`. Return the lanes with any."""
    words, unsolved = (size + 63) >> 6, plane(0)
    for cell in range(size):
        once = twice = plane(0)
        for value in range(colours + 1):
            can = lanes.cells[cell * (colours + 1) + value]
            once, twice = once | can, twice | (once & can)
        lanes.spare[cell] = twice
        unsolved |= twice
    for cell in range(size, 64 * words):
        lanes.spare[cell] = plane(0)
    for w in range(words):
        transpose(lanes.spare + 64 * w, lanes.spare + 64 * w)
    return unsolved


@inline
def _load_colours(recipe: Recipe, lanes: _Lanes, lane: int, cells: Span) -> None:
    """Lay `picture` over a lane's tint. Only if that lacks a colour is it painted, into `cells`."""
    words, colour = (recipe.height * recipe.width + 63) >> 6, 0
    tint, tinted = lanes.tints + lane * 64 * words, lanes.tinted + lane * recipe.colours * words
    while colour < recipe.colours:
        shown = ZERO
        for w in range(words):
            bits = lanes.picture[w] & tinted[colour * words + w]
            lanes.by_lane[(colour * words + w) * LANES + lane_slot(lane)], shown = bits, shown | bits
        colour += 1
        if shown == ZERO:
            paint(recipe, lanes.streams + lane, lanes.picture, tint, cells, lanes.field)
            split_colours(tint, words, recipe.colours, tinted)
            colour = 0


@kernel(*CANDIDATES)
def make(
    state: Span, numbers: Span, packed: Span, seed: Word, start: int, rows: Span, made: Span
) -> tuple[int, bool]:
    recipe, clues = as_recipe(span(numbers)), span(packed)
    lanes, colours = _lanes_in(arena(span(state)), recipe), colours_of(clues)
    height, width, size = recipe.height, recipe.width, recipe.height * recipe.width
    words, changed = (size + 63) >> 6, as_planes(lanes.ready)
    by_lane, spare, picture, field = lanes.by_lane, lanes.spare, lanes.picture, lanes.field
    nodes, row_size = 2 * size * (height + width + 8) * colours, len(rows) // len(made)

    for done in range(0, _NODES_A_CALL, nodes):
        # Serve the lanes that did not change in the last half sweep.
        as_planes(lanes.unsolved)[0] = unsolved = _find_undecided(lanes, size, colours)
        changed[0], busy = ~(changed[0] & unsolved), ZERO
        for group in range(PLANE_WORDS):
            ready = lanes.ready[group]
            while ready != ZERO:
                lane, mask = 64 * group + lowest_bit(ready), ready & (ZERO - ready)
                ready ^= mask
                slot, stream, tint = lane_slot(lane), lanes.streams + lane, lanes.tints + lane * 64 * words
                if lanes.busy[group] & mask:
                    lanes.attempts[lane] += 1
                    index, solved = lanes.indices[lane], (lanes.unsolved[group] & mask) == ZERO
                    for w in range(words):
                        picture[w] = ZERO
                        for colour in range(colours):
                            picture[w] |= by_lane[(colour * words + w) * LANES + slot]
                    if solved or lanes.attempts[lane] == recipe.attempts:
                        row = span(rows) + index * row_size
                        if coloured(clues):
                            paint(recipe, stream, picture, tint, as_int8(row), field)
                        for w in range(0 if coloured(clues) else words):
                            as_words(row)[w] = picture[w]
                        span(made)[index] = solved
                        lanes.busy[group] ^= mask
                    else:
                        for w in range(words):
                            lanes.undecided[w] = as_words(spare)[w * LANES + slot]
                        repair(recipe, stream, picture, lanes.undecided, field)
                if not lanes.busy[group] & mask:
                    if lanes.is_seeded[0] == len(made):
                        continue
                    lanes.indices[lane], lanes.attempts[lane] = lanes.is_seeded[0], 0
                    open_stream(stream, seed, start + lanes.is_seeded[0])
                    lanes.is_seeded[0] += 1
                    lanes.busy[group] |= mask
                    draw(recipe, stream, picture, field)
                    if coloured(clues):
                        draw_tint(recipe, stream, tint, field)
                        split_colours(tint, words, colours, lanes.tinted + lane * colours * words)
                if coloured(clues):
                    _load_colours(recipe, lanes, lane, as_int8(span(rows) + lanes.indices[lane] * row_size))
                else:
                    for w in range(words):
                        by_lane[w * LANES + slot] = picture[w]
            busy |= lanes.busy[group]
        if busy == ZERO:
            return done // _NODES_A_STEP, True

        restart = changed[0]
        for cell in range((colours + 1) * size):
            lanes.cells[cell] |= restart
        for w in range(colours * words):
            transpose(as_planes(by_lane) + 64 * w, spare + 64 * w)
        _read_clues(clues, spare, 64 * words, lanes.patterns, lanes.bounds)
        for turn in range(2 * (2 + (height + width) // 40)):
            _sweep(clues, turn & 1, lanes.patterns, lanes.bounds, lanes.cells, lanes.lattice, changed)
    return _NODES_A_CALL // _NODES_A_STEP, False
