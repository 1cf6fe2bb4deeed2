"""Steering a picture to a level, in any number of colours.

Where the level's techniques get stuck, cells are filled. Where easier ones are enough, a patch is drawn
afresh. So a picture stays near the edge between the two, which is where the level lies.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.core.tutor import SOLVED, UNFINISHED
from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.random_kernels import open_stream, random_below
from fastgrid.native.spans import Span, as_int8, span
from fastgrid.native.word_kernels import ZERO, Word, bit, deposit, flip
from fastgrid.nonogram.clue_kernels import coloured, pack_clues
from fastgrid.nonogram.explain.grading_kernels import SLICE, advance
from fastgrid.nonogram.explain.position_kernels import (
    HARDEST,
    QUEUED,
    READING,
    WORK,
    Position,
    clear,
    count_undecided,
    open_cells,
    plane,
    planes_in,
    position_in,
)
from fastgrid.nonogram.explain.techniques import (
    ALL_PLACEMENTS,
    ELIMINATION,
    HARDEST_OF_LEVEL,
    SHORT_WHAT_IF,
    WEIGHTS,
)
from fastgrid.nonogram.explain.wave_kernels import BY_OPTIONS, placements_wave
from fastgrid.nonogram.generate.colour_kernels import draw_tint, paint
from fastgrid.nonogram.generate.grid_kernels import Recipe, as_recipe, draw, redraw_patch, repair

_INDEX, _ATTEMPT, _PHASE, _PROGRESS = range(4)

# An attempt's phases. The cheap ones come first, so that few pictures are graded in full.
_FRESH, _LINES, _WHAT_IFS, _GRADING = range(4)

_MEDIUM, _EXPERT = 1, 3
_TALLIES = len(WEIGHTS)
_PATCH, _SMALL_PATCH, _LARGE_PATCH = 5, 3, 12
_SMALL_BOARD = 400
_MOST_SUPPOSED = 200  # with more cells undecided than this, what-ifs are slow and seldom enough
_MAIN_SHARE = 0, 0, 50, 85
"""For each level, the percentage of cells that are given one main colour. With colours evenly mixed, a
picture turns ambiguous before it turns hard."""


class Candidate(NamedTuple):
    """The picture that is being steered."""

    progress: Span
    """Its number in the batch, its attempts so far, and the phase of the present one."""
    stream: Span
    picture: Span
    """A bit for each filled cell."""
    spare: Span
    """Room for another picture, and a word more."""
    tint: Span
    """In colour, what each cell is if it is filled."""
    cells: Span


@inline
def _candidate_in(room: Arena, clues: Span) -> Candidate:
    area = np.int64(clues[0]) * clues[1]
    return Candidate(
        progress=take(room, np.int64, _PROGRESS),
        stream=take(room, np.uint64, 1),
        picture=take(room, np.uint64, (area + 63) >> 6),
        spare=take(room, np.uint64, ((area + 63) >> 6) + 1),
        tint=take(room, np.int8, area if coloured(clues) else 0),
        cells=take(room, np.int8, area),
    )


@kernel("const clue[]")
def steering_words(clues: Span) -> int:
    """The words of zeros that `steer` needs as memory, given the room for its clues."""
    room = measuring()
    position_in(room, span(clues))
    _candidate_in(room, span(clues))
    words: int = words_taken(room)
    return words


@inner
def _tint(recipe: Recipe, candidate: Candidate, field: Span, main_share: int) -> None:
    draw_tint(recipe, candidate.stream, candidate.tint, field)
    main = 1 + random_below(candidate.stream, recipe.colours)
    for cell in range(recipe.height * recipe.width):
        if random_below(candidate.stream, 100) < main_share:
            candidate.tint[cell] = main


@inner
def _make_easier(recipe: Recipe, position: Position, candidate: Candidate, field: Span) -> None:
    """Change the picture where the position is undecided."""
    area, undecided, blanks = recipe.height * recipe.width, candidate.spare, ZERO
    for w in range((area + 63) >> 6):
        undecided[w] = ZERO
    for row in range(recipe.height):
        for w in range((recipe.width + 63) >> 6):
            deposit(undecided, row * recipe.width + 64 * w, open_cells(position, row, w))
    for w in range((area + 63) >> 6):
        blanks |= undecided[w] & ~candidate.picture[w]
    if blanks != ZERO or not coloured(position.clues):
        repair(recipe, candidate.stream, candidate.picture, undecided, field)
        return
    cell = random_below(candidate.stream, area)  # only colours are in doubt, so change one
    while not bit(undecided, cell):
        cell = (cell + 1) % area
    candidate.tint[cell] = 1 + random_below(candidate.stream, recipe.colours)


@inner
def _set_out(recipe: Recipe, position: Position, candidate: Candidate, field: Span) -> None:
    """Start on a picture's clues. Its own cells are known to be harmless to suppose."""
    cells, width = candidate.cells, position.width
    if coloured(position.clues):
        paint(recipe, candidate.stream, candidate.picture, candidate.tint, cells, field)
    for w in range(planes_in(position) * position.words * position.height):
        position.answer[w] = ZERO
    for row in range(position.height):
        for column in range(width):
            cell = row * width + column
            value = np.int64(cells[cell]) if coloured(position.clues) else bit(candidate.picture, cell)
            cells[cell] = value
            flip(plane(position, position.answer, row, value), column)
    pack_clues(cells, position.clues)
    clear(position)


@inline
def _rows_first(position: Position) -> None:
    """Solve the rows of a blank grid. Waves then take rows and columns in turn, which halves their work."""
    position.counters[QUEUED] = position.height
    placements_wave(position, BY_OPTIONS)
    for column in range(position.width):
        position.queue[column] = position.height + column
    position.counters[QUEUED] = position.width


@inline
def _patch_side(recipe: Recipe, level: int, hardest_used: int) -> int:
    """How much to draw afresh of a picture that is too easy: least when it is only just so."""
    if level == _MEDIUM or recipe.blur or recipe.exact or recipe.height * recipe.width > _SMALL_BOARD:
        return _LARGE_PATCH
    return _SMALL_PATCH if hardest_used >= (SHORT_WHAT_IF if level == _EXPERT else ALL_PLACEMENTS) else _PATCH


@kernel(
    *("int64", "uint64", "int64", "int64[]"),
    *("uint64[]", "clue[]", "int32[]"),
    *("uint64[]", "boolean[]", "int64[]"),
)
def steer(
    level: int,
    seed: Word,
    start: int,
    numbers: Span,
    memory: Span,
    clues: Span,
    scratch: Span,
    pictures: Span,
    made: Span,
    tallies: Span,
) -> bool:
    """Do a slice of the work on the candidates from `start` on, and return whether all are done.

    `numbers` is the recipe. A candidate that succeeds is noted in `made`, and gets its row of `pictures`
    and of `tallies`. Everything that the next call needs is in `memory` and `clues`.
    """
    recipe, room, field = as_recipe(span(numbers)), arena(span(memory)), span(scratch)
    position = position_in(room, span(clues))
    candidate = _candidate_in(room, span(clues))
    counters, progress, stream = position.counters, candidate.progress, candidate.stream
    hardest, budget, area = HARDEST_OF_LEVEL[level], SLICE, recipe.height * recipe.width
    while budget > 0 and progress[_INDEX] < len(made):
        index, phase = progress[_INDEX], progress[_PHASE]
        if phase == _FRESH:
            open_stream(stream, seed, start + index)
            draw(recipe, stream, candidate.picture, field)
            if coloured(position.clues):
                _tint(recipe, candidate, field, _MAIN_SHARE[level])
            progress[_ATTEMPT] = 0
        else:
            before, allowed = counters[WORK], ELIMINATION if phase == _LINES else hardest
            outcome = advance(position, allowed, phase == _GRADING, before + budget)
            budget -= counters[WORK] - before + 1
            if outcome == UNFINISHED:
                return False
            if outcome != SOLVED:
                if allowed < hardest and count_undecided(position) <= _MOST_SUPPOSED:
                    progress[_PHASE] = _WHAT_IFS
                    continue
                _make_easier(recipe, position, candidate, field)
            elif level and counters[HARDEST] <= HARDEST_OF_LEVEL[level - 1]:
                side = _patch_side(recipe, level, counters[HARDEST])
                redraw_patch(recipe, stream, candidate.picture, candidate.spare, field, side)
            elif phase != _GRADING:
                clear(position)
                progress[_PHASE] = _GRADING
                continue
            else:
                made[index] = True
                for k in range(_TALLIES):
                    tallies[index * _TALLIES + k] = counters[READING + k]
                row = as_int8(span(pictures) + index * (len(pictures) // len(made)))
                source = candidate.cells if coloured(position.clues) else as_int8(candidate.picture)
                for k in range(area if coloured(position.clues) else (area + 7) >> 3):
                    row[k] = source[k]
            progress[_ATTEMPT] += 1
            if made[index] or progress[_ATTEMPT] == recipe.attempts:
                progress[_INDEX], progress[_PHASE] = index + 1, _FRESH
                continue
        _set_out(recipe, position, candidate, field)
        if level:
            _rows_first(position)
        budget -= area
        progress[_PHASE] = _LINES if level else _GRADING
    return bool(progress[_INDEX] == len(made))
