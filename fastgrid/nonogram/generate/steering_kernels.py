"""Steering a picture to a level, in any number of colours.

Where the level's techniques get stuck, cells are filled. Where easier ones are enough, a patch is drawn
afresh. So a picture stays near the edge between the two, which is where the level lies. What-ifs cost
many times what line logic does, so a picture with a switch is changed there without them.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.random_kernels import open_stream
from fastgrid.native.spans import Span, as_int8, as_words, span
from fastgrid.native.transpose_kernels import transpose_square
from fastgrid.native.vectors import as_ints
from fastgrid.native.word_kernels import (
    ZERO,
    Word,
    below,
    deposit,
    flip,
    lowest_bit,
    popcount,
    signed,
    window,
)
from fastgrid.nonogram.clue_kernels import coloured, pack_clues
from fastgrid.nonogram.explain.grading_kernels import SLICE, advance, effort_of
from fastgrid.nonogram.explain.position_kernels import (
    HARDEST,
    QUEUED,
    TRAIL,
    WORK,
    Position,
    clear,
    count_undecided,
    is_small,
    open_cells,
    plane,
    planes_in,
    position_in,
    size_of,
)
from fastgrid.nonogram.explain.techniques import (
    ALL_PLACEMENTS,
    ELIMINATION,
    HARDEST_OF_LEVEL,
    SOLVED,
    UNFINISHED,
)
from fastgrid.nonogram.explain.wave_kernels import BY_OPTIONS, placements_wave
from fastgrid.nonogram.generate.candidate_kernels import (
    Candidate,
    candidate_in,
    draw_afresh,
    make_easier,
    words_of,
    write_cells,
)
from fastgrid.nonogram.generate.grid_kernels import CANDIDATES, Recipe, as_recipe, redraw_patch
from fastgrid.nonogram.generate.switch_kernels import SWITCH_WORDS, find_switches
from fastgrid.nonogram.line.simd_kernels import sweep, sweep_words

# How far the work has got.
(
    _INDEX,  # the candidate's number in the batch
    _ATTEMPT,
    _PHASE,
    _BALANCED,  # what `write_cells` said of the present picture
    _PROGRESS,
) = range(5)

# An attempt's phases. The cheap ones come first, so that few pictures are graded in full.
_FRESH, _LINES, _WHAT_IFS, _GRADING = range(4)

_SQUARE = 32  # the lines of a side that `transpose_square` takes


class Steering(NamedTuple):
    """`recipes.pxd` works it out. `python -m bench.steering` shows what each number costs and gains."""

    level: int
    is_seeded: int
    """Whether each row already holds a first picture, which line logic is likely to finish."""
    cohesion: int
    """As in `draw_afresh`. Where colours are mixed cell by cell, a picture is ambiguous sooner than hard."""
    one_in: int
    """Of the blank cells left undecided, one in so many is filled, and one more."""
    patch: int
    """The side of the square that is drawn afresh."""
    most_undecided: int
    """With more cells undecided than this, what-ifs are slow and seldom enough."""
    one_in_switches: int
    """As `one_in`, for the blank cells of switches, or 0 not to look for any."""
    grades_at_once: int
    """Whether a picture with no switch is graded at once, as it is likely to be of the level."""


@inline
def _as_steering(given: Span) -> Steering:
    return Steering(given[0], given[1], given[2], given[3], given[4], given[5], given[6], given[7])


@inline
def _sweep_words(recipe: Recipe) -> int:
    return sweep_words(max(recipe.height, recipe.width), recipe.colours) if recipe.colours > 1 else 0


@kernel("const int64[]", "const clue[]")
def steering_words(numbers: Span, clues: Span) -> int:
    """The words of zeros that `steer` needs as memory, given its recipe and the room for its clues."""
    room, recipe = measuring(), as_recipe(span(numbers))
    position_in(room, span(clues))
    candidate_in(room, recipe)
    words: int = words_taken(room) + _PROGRESS + _sweep_words(recipe) + SWITCH_WORDS + _SQUARE
    return words


@inner
def _load_picture(position: Position, candidate: Candidate) -> None:
    """Start on a picture's clues. Its own cells are known to be harmless to suppose."""
    cells, width = candidate.cells, position.width
    for row in range(position.height):
        for w in range(position.words):
            if coloured(position.clues):
                for value in range(planes_in(position)):
                    plane(position, position.answer, row, value)[w] = ZERO
            elif 64 * w < width:
                filled = window(candidate.picture, row * width + 64 * w)
                plane(position, position.answer, row, 0)[w] = ~filled & below(width - 64 * w)
                plane(position, position.answer, row, 1)[w] = filled & below(width - 64 * w)
        for column in range(width if coloured(position.clues) else 0):
            flip(plane(position, position.answer, row, cells[row * width + column]), column)
    pack_clues(cells, position.clues)
    clear(position)


@inline
def _load_small_picture(position: Position, candidate: Candidate, lines: Span) -> None:
    """As `_load_picture`, a line at a time, for a small board in black and white. It also fills `lines`."""
    height, width, clues = position.height, position.width, position.clues
    for row in range(height):
        filled = window(candidate.picture, row * width) & below(width)
        plane(position, position.answer, row, 0)[0] = filled ^ below(width)
        plane(position, position.answer, row, 1)[0] = lines[row] = filled
    transpose_square(as_ints(lines), as_ints(lines + _SQUARE))
    size = height + width + 3
    for line in range(height + width):
        cells, clues[line + 2] = signed(lines[line if line < height else line - height + _SQUARE]), size
        starts, ends = cells & ~(cells << 1), ~cells & (cells << 1)
        while starts:
            clues[size] = lowest_bit(ends) - lowest_bit(starts)
            starts, ends, size = starts & (starts - 1), ends & (ends - 1), size + 1
    clues[height + width + 2] = size
    clear(position)


@inline
def _invert(position: Position) -> None:
    """Turn the values that each cell has lost into those that it has, or back."""
    for line in range(position.height + position.width):
        for index in range(planes_in(position)):
            plane(position, position.struck, line, index)[0] ^= below(size_of(position, line))


@inner
def _begin_line_logic(recipe: Recipe, position: Position, scratch: Span) -> None:
    """Begin line logic on a blank grid, in the quickest way that `advance` does not have."""
    counters = position.counters
    if coloured(position.clues) and _sweep_words(recipe):
        _invert(position)
        counters[WORK] += sweep(position.clues, position.struck, scratch)
        _invert(position)
        for at in range(position.height * planes_in(position)):
            counters[TRAIL] += popcount(position.struck[at])
        for line in range(position.height + position.width):
            position.queued[line] = 0
        counters[QUEUED], counters[HARDEST] = 0, ALL_PLACEMENTS
    elif not is_small(position):  # once the rows are solved, waves take rows and columns in turn
        counters[QUEUED] = position.height
        placements_wave(position, BY_OPTIONS)
        for column in range(position.width):
            position.queue[column] = position.height + column
        counters[QUEUED] = position.width


@inner
def _change(
    recipe: Recipe, steering: Steering, position: Position, candidate: Candidate, solved: bool
) -> None:
    """Change a picture that was not of the level. No cell is doubtful yet."""
    if solved:
        redraw_patch(
            recipe, candidate.stream, candidate.picture, candidate.doubtful, candidate.field, steering.patch
        )
        return
    for row in range(recipe.height):
        for w in range((recipe.width + 63) >> 6):
            deposit(candidate.doubtful, row * recipe.width + 64 * w, open_cells(position, row, w))
    make_easier(recipe, candidate, steering.one_in)


@kernel(*CANDIDATES, "const int64[]", "int64[]")
def steer(
    memory: Span,
    recipe_numbers: Span,
    clues: Span,
    seed: Word,
    start: int,
    rows: Span,
    made: Span,
    steering_numbers: Span,
    totals: Span,
) -> tuple[int, bool]:
    """It also takes the numbers of a Steering, and writes each candidate's weighted total."""
    recipe, steering, room = (
        as_recipe(span(recipe_numbers)),
        _as_steering(span(steering_numbers)),
        arena(span(memory)),
    )
    position = position_in(room, span(clues))
    candidate, progress = candidate_in(room, recipe), take(room, np.int64, _PROGRESS)
    scratch, counters = take(room, np.uint64, _sweep_words(recipe)), position.counters
    switches, lines = take(room, np.int64, SWITCH_WORDS), take(room, np.int32, 2 * _SQUARE)
    small = not coloured(position.clues) and is_small(position)
    hardest, budget, area = HARDEST_OF_LEVEL[steering.level], SLICE, recipe.height * recipe.width
    while budget > 0 and progress[_INDEX] < len(made):
        index, phase = progress[_INDEX], progress[_PHASE]
        row = as_words(span(rows) + index * (len(rows) // len(made)))
        if phase == _FRESH:
            open_stream(candidate.stream, seed, start + index)
            for w in range(words_of(recipe) if steering.is_seeded else 0):
                candidate.picture[w] = row[w]
            if not steering.is_seeded:
                draw_afresh(recipe, candidate, steering.cohesion)
            progress[_ATTEMPT] = 0
        else:
            before, allowed = counters[WORK], ELIMINATION if phase == _LINES else hardest
            outcome = advance(position, allowed, phase == _GRADING, before + budget)
            budget -= counters[WORK] - before + 1
            if outcome == UNFINISHED:
                return SLICE, False
            for w in range(words_of(recipe)):
                candidate.doubtful[w] = ZERO
            switched = False
            if outcome != SOLVED:
                if allowed < hardest and count_undecided(position) <= steering.most_undecided:
                    if small and steering.one_in_switches:
                        switched = find_switches(position, lines, switches, candidate.doubtful)
                    if not switched:
                        if steering.grades_at_once:
                            clear(position)
                        progress[_PHASE] = _GRADING if steering.grades_at_once else _WHAT_IFS
                        continue
            elif steering.level == 0 or counters[HARDEST] > HARDEST_OF_LEVEL[steering.level - 1]:
                if phase != _GRADING:
                    clear(position)
                    progress[_PHASE] = _GRADING
                    continue
                made[index] = progress[_BALANCED] != 0
            progress[_ATTEMPT] += 1
            if made[index] or progress[_ATTEMPT] == recipe.attempts:
                totals[index] = effort_of(position, SOLVED)[3]
                source = candidate.cells if coloured(position.clues) else as_int8(candidate.picture)
                for k in range(area if coloured(position.clues) else (area + 7) >> 3):
                    as_int8(row)[k] = source[k]
                progress[_INDEX], progress[_PHASE] = index + 1, _FRESH
                continue
            if switched:
                make_easier(recipe, candidate, steering.one_in_switches)
            else:
                _change(recipe, steering, position, candidate, outcome == SOLVED)
        progress[_BALANCED] = small or write_cells(recipe, candidate) or hardest <= ELIMINATION
        while not progress[_BALANCED] and progress[_ATTEMPT] + 1 < recipe.attempts:
            draw_afresh(recipe, candidate, steering.cohesion)
            progress[_BALANCED] = write_cells(recipe, candidate)
            progress[_ATTEMPT] += 1
        if small:
            _load_small_picture(position, candidate, lines)
        else:
            _load_picture(position, candidate)
        budget -= area
        progress[_PHASE] = (
            _GRADING if steering.level == 0 or (steering.is_seeded and phase == _FRESH) else _LINES
        )
        if progress[_PHASE] == _LINES:
            _begin_line_logic(recipe, position, scratch)
    return SLICE - budget, progress[_INDEX] == len(made)
