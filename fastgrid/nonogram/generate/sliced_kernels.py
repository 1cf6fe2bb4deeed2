"""Generation with one candidate in each SIMD lane.

All lanes are swept together. Between sweeps, a lane that is solved hands in its picture and draws
the next candidate, and a lane that is stuck repairs its picture; both start again from nothing, so
that a finished picture has been solved from its final clues alone.
"""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.arrays import aligned_zeros
from fastgrid.core.deadline import Deadline
from fastgrid.native.jit import inner, kernel
from fastgrid.native.random_kernels import open_stream
from fastgrid.native.spans import Span, as_int64, as_words, span
from fastgrid.native.transpose_kernels import lane_slot, transpose
from fastgrid.native.vectors import LANES, PLANE_WORDS, as_planes, plane
from fastgrid.native.word_kernels import ZERO, Word, lowest_bit
from fastgrid.nonogram.generate.grid_kernels import Recipe, as_recipe, draw, field_size, repair
from fastgrid.nonogram.line.sliced_kernels import last_states, lattice_planes, pattern_of, solve_sliced

_NODES_A_CALL = 10_000_000  # some 15 ms
_NEXT, _BUSY, _READY, _OPEN, _RESTART, _LANE_INDEX = 0, 4, 8, 12, 16, 20  # words of `status`
_LANE_ATTEMPTS, _LANE_STREAM = _LANE_INDEX + LANES, _LANE_INDEX + 2 * LANES


def candidates(
    options: tuple[int, ...],
    seed: int,
    start: int,
    pictures: NDArray[np.uint64],
    made: NDArray[np.bool_],
    deadline: Deadline,
) -> None:
    """Fill each row of `pictures` with a candidate, and say in `made` whether it succeeded."""
    recipe = Recipe(*options)
    height, width, words = recipe.height, recipe.width, pictures.shape[1]
    side = max(height, width)
    planes = (64 * words, 64 * words, 128 * words, (height + width) * (side + 2), lattice_planes(side))
    scratch = [aligned_zeros(count * PLANE_WORDS, np.uint64) for count in planes]
    status = np.zeros(_LANE_STREAM + LANES + 2 * words + 2 * (height + width), np.uint64)
    field = np.empty(field_size(recipe), np.int32)
    rounds = 1 + _NODES_A_CALL // (height * width * (height + width + 8) * 2)
    numbers, flat = np.array(recipe, np.int64), pictures.reshape(-1)
    while not _advance(numbers, seed, start, rounds, flat, made.view(np.uint8), status, field, *scratch):
        deadline.insist()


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


@kernel(
    "const int64[]",
    "uint64",
    "int64",
    "int64",
    "uint64[]",
    "uint8[]",
    "uint64[]",
    "int32[]",
    *["uint64[]"] * 5,
)
def _advance(
    numbers: Span,
    seed: Word,
    start: int,
    rounds: int,
    pictures: Span,
    made: Span,
    status_array: Span,
    field_array: Span,
    by_lane_array: Span,
    spare_array: Span,
    cell_array: Span,
    pattern_array: Span,
    lattice_array: Span,
) -> bool:
    """Work for some rounds, and return whether every candidate is finished. All scratch starts as 0."""
    recipe, status, field = as_recipe(span(numbers)), span(status_array), span(field_array)
    height, width = recipe.height, recipe.width
    size = height * width
    words = (size + 63) >> 6
    counters, masks = as_int64(status), as_planes(status)
    picture = status + (_LANE_STREAM + LANES)
    undecided, bounds = picture + words, as_int64(picture + 2 * words)
    by_lane, spare, cells = span(by_lane_array), as_planes(span(spare_array)), as_planes(span(cell_array))
    patterns, lattice = as_planes(span(pattern_array)), as_planes(span(lattice_array))
    column_patterns, column_bounds = patterns + height * (width + 2), bounds + 2 * height

    for _ in range(rounds):
        # Serve the lanes that did not change in the last half sweep.
        still_open = plane(0)
        for cell in range(size):
            spare[cell] = cells[2 * cell] & cells[2 * cell + 1]
            still_open |= spare[cell]
        for cell in range(size, 64 * words):
            spare[cell] = plane(0)
        masks[_OPEN // PLANE_WORDS] = still_open
        masks[_READY // PLANE_WORDS] = ~(masks[_READY // PLANE_WORDS] & still_open)
        for w in range(words):
            transpose(spare + 64 * w, spare + 64 * w)
        busy = ZERO
        for group in range(PLANE_WORDS):
            ready = status[_READY + group]
            while ready != ZERO:
                lane, mask = 64 * group + lowest_bit(ready), ready & (ZERO - ready)
                ready ^= mask
                slot, stream = lane_slot(lane), status + (_LANE_STREAM + lane)
                if status[_BUSY + group] & mask:
                    counters[_LANE_ATTEMPTS + lane] += 1
                    index, solved = counters[_LANE_INDEX + lane], (status[_OPEN + group] & mask) == ZERO
                    if solved or counters[_LANE_ATTEMPTS + lane] == recipe.attempts:
                        for w in range(words):
                            span(pictures)[index * words + w] = by_lane[w * LANES + slot]
                        span(made)[index] = solved
                        status[_BUSY + group] ^= mask
                    else:
                        for w in range(words):
                            picture[w] = by_lane[w * LANES + slot]
                            undecided[w] = as_words(spare)[w * LANES + slot]
                        repair(recipe, stream, picture, undecided, field)
                if not status[_BUSY + group] & mask:
                    if counters[_NEXT] == len(made):
                        continue
                    counters[_LANE_INDEX + lane], counters[_LANE_ATTEMPTS + lane] = counters[_NEXT], 0
                    open_stream(stream, seed, start + counters[_NEXT])
                    counters[_NEXT] += 1
                    status[_BUSY + group] |= mask
                    draw(recipe, stream, picture, field)
                for w in range(words):
                    by_lane[w * LANES + slot] = picture[w]
            busy |= status[_BUSY + group]
        if busy == ZERO:
            return True

        restart = masks[_READY // PLANE_WORDS]
        for cell in range(2 * size):
            cells[cell] |= restart
        for w in range(words):
            transpose(as_planes(by_lane) + 64 * w, spare + 64 * w)
        _read_clues(height, width, spare, width, 1, patterns, bounds)
        _read_clues(width, height, spare, 1, width, column_patterns, column_bounds)
        changed = masks + _READY // PLANE_WORDS
        for _ in range(2 + (height + width) // 40):
            _sweep(height, width, patterns, bounds, cells, 2 * width, 2, lattice, changed)
            _sweep(width, height, column_patterns, column_bounds, cells, 2, 2 * width, lattice, changed)
    return False
