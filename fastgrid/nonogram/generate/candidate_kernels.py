"""A picture that is being steered, in any number of colours, and the changes that are made to it."""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import Arena, take
from fastgrid.native.kernels import inline, inner
from fastgrid.native.random_kernels import random_below
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import ZERO, bit
from fastgrid.nonogram.generate.colour_kernels import draw_tint, paint
from fastgrid.nonogram.generate.grid_kernels import Recipe, draw, field_size, fill_some


class Candidate(NamedTuple):
    stream: Span
    picture: Span
    """A bit for each filled cell, and a word more."""
    doubtful: Span
    """Likewise, the cells among which a change is to be made."""
    tint: Span
    """In colour, what each cell is if it is filled."""
    cells: Span
    field: Span


@inline
def words_of(recipe: Recipe) -> int:
    return (recipe.height * recipe.width + 63) >> 6


@inline
def candidate_in(room: Arena, recipe: Recipe) -> Candidate:
    return Candidate(
        stream=take(room, np.uint64, 1),
        picture=take(room, np.uint64, words_of(recipe) + 1),
        doubtful=take(room, np.uint64, words_of(recipe) + 1),
        tint=take(room, np.int8, recipe.height * recipe.width * (recipe.colours > 1)),
        cells=take(room, np.int8, recipe.height * recipe.width),
        field=take(room, np.int32, field_size(recipe)),
    )


@inner
def draw_afresh(recipe: Recipe, candidate: Candidate, cohesion: int) -> None:
    """In colour noise, `cohesion` percent of the cells take the tint of the one above or to the left."""
    stream, tint, width = candidate.stream, candidate.tint, recipe.width
    draw(recipe, stream, candidate.picture, candidate.field)
    if recipe.colours == 1:
        return
    draw_tint(recipe, stream, tint, candidate.field)
    for row in range(0 if recipe.blur else recipe.height):
        for column in range(width):
            cell, chance = row * width + column, random_below(stream, 200)
            if chance < 2 * cohesion and (row if chance & 1 else column):
                tint[cell] = tint[cell - (width if chance & 1 else 1)]


@inner
def make_easier(recipe: Recipe, candidate: Candidate, one_in: int) -> None:
    """Fill some of the doubtful cells that are blank."""
    stream, blanks = candidate.stream, ZERO
    for w in range(words_of(recipe)):
        blanks |= candidate.doubtful[w] & ~candidate.picture[w]
    if blanks != ZERO:
        fill_some(recipe, stream, candidate.picture, candidate.doubtful, candidate.field, one_in)
        return
    # Techniques short of line logic can leave only colours in doubt, so change one.
    cell = random_below(stream, recipe.height * recipe.width)
    while not bit(candidate.doubtful, cell):
        cell = (cell + 1) % (recipe.height * recipe.width)
    candidate.tint[cell] = 1 + random_below(stream, recipe.colours)


@inner
def write_cells(recipe: Recipe, candidate: Candidate) -> bool:
    """Write the value of each cell. Return whether no colour has much more than its share of those filled."""
    area, counts = recipe.height * recipe.width, candidate.field
    if recipe.colours == 1:
        for cell in range(area):
            candidate.cells[cell] = bit(candidate.picture, cell)
        return True
    paint(recipe, candidate.stream, candidate.picture, candidate.tint, candidate.cells, counts)
    filled, most = area - counts[0], 0
    for colour in range(1, recipe.colours + 1):
        most = max(most, counts[colour])
    return bool(most <= 1 + filled // recipe.colours + filled // 8)
