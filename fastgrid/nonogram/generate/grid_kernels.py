"""Random pictures, and the repair that makes them solvable by line logic.

A picture is a bit string of its cells in row order. Everything is decided with integers from the
candidate's own stream, and line logic has only one fixpoint, so a candidate does not depend on
how, or beside which others, it was solved.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.kernels import inline, inner
from fastgrid.native.random_kernels import random_below, random_word
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import ONE, ZERO, below, bit, flip, lowest_bit, popcount, signed

CANDIDATES = "uint64[]", "const int64[]", "clue[]", "uint64", "int64", "uint8[]", "boolean[]"
"""The arguments of a kernel that makes candidates: zeroed memory, a Recipe's numbers, a `clue_room`, the
seed, the first candidate's index, a zeroed row for each, and whether each was made. It does a slice of the
work, and returns how much that was and whether all are done."""


class Recipe(NamedTuple):
    """`recipes.pxd` works it out."""

    height: int
    width: int
    filled: int
    """The number of filled cells to start with: on average, or exactly if `exact`."""
    exact: int
    blur: int
    """The side of the box that smooths noise into blobs, or 0 for noise."""
    attempts: int
    """How many times a candidate is solved before it is given up."""
    colours: int


@inline
def field_size(recipe: Recipe) -> int:
    """The int32 scratch that `draw` and `repair` need."""
    return (recipe.height + 2 * recipe.blur + 1) * (recipe.width + 2 * recipe.blur + 1) + 32


@inline
def as_recipe(numbers: Span) -> Recipe:
    return Recipe(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5], numbers[6])


@inner
def draw(recipe: Recipe, stream: Span, picture: Span, field: Span) -> None:
    """Draw a picture that is neither all blank nor all filled."""
    cells = recipe.height * recipe.width
    words = (cells + 63) >> 6
    if recipe.blur:
        _draw_blobs(recipe, stream, picture, field)
        return
    share = min(max((256 * recipe.filled + (cells >> 1)) // cells, 1), 255)
    filled = 0
    while filled == 0 or filled == cells:
        filled = 0
        for w in range(words):
            bits = ZERO
            for digit in range(lowest_bit(share), 8):  # each binary digit halves the odds, up or down
                bits = bits | random_word(stream) if (share >> digit) & 1 else bits & random_word(stream)
            picture[w] = bits & below(cells - 64 * w)
            filled += popcount(picture[w])
    while recipe.exact and filled != recipe.filled:
        cell = random_below(stream, cells)
        if bit(picture, cell) == (filled > recipe.filled):
            flip(picture, cell)
            filled += 1 if filled < recipe.filled else -1


@inner
def _draw_blobs(recipe: Recipe, stream: Span, picture: Span, field: Span) -> None:
    """Blur noise twice each way, then fill the highest cells."""
    height, width, blur = recipe.height, recipe.width, recipe.blur
    cells, stride = height * width, width + 2 * blur
    size = (height + 2 * blur) * stride
    bits = ZERO
    for at in range(size):
        bits = bits >> 4 if at & 15 else random_word(stream)
        field[at] = signed(bits) & 15
    for step in (1, 1, stride, stride):
        size -= (blur - 1) * step
        have = 1
        while have < blur:  # box sums by doubling: the side is a power of two
            ahead = field + have * step
            for at in range(size + (blur - 2 * have) * step):
                field[at] += ahead[at]
            have *= 2
    for row in range(height):
        for column in range(width):
            field[row * width + column] = field[row * stride + column]
    filled = recipe.filled
    low, high, above = 0, 15 * blur**4, 0  # the least level with at most `filled` cells above it
    while low < high:
        level, count = (low + high) >> 1, 0
        for cell in range(cells):
            count += field[cell] > level
        if count <= filled:
            high, above = level, count
        else:
            low = level + 1
    ties = filled - above
    for w in range((cells + 63) >> 6):
        picture[w] = ZERO
    for cell in range(cells):
        tie = (field[cell] == high) & (ties > 0)
        ties -= tie
        picture[cell >> 6] |= np.uint64(tie | (field[cell] > high)) << (cell & 63)


@inline
def _neighbours(recipe: Recipe, picture: Span, cell: int) -> int:
    """How many of the four cells beside this one are filled."""
    width = recipe.width
    column = signed(np.uint32(cell) % np.uint32(width))
    count = bit(picture, cell - 1) if column > 0 else 0
    count += bit(picture, cell + 1) if column + 1 < width else 0
    count += bit(picture, cell - width) if cell >= width else 0
    return count + (bit(picture, cell + width) if cell + width < recipe.height * width else 0)


@inner
def _flip_some(
    recipe: Recipe, stream: Span, picture: Span, pool: Span, size: int, count: int, tries: int
) -> None:
    """Flip `count` cells of the pool, each the most unlike its neighbours of `tries` random ones."""
    for _ in range(count):
        best = best_score = -1
        for _ in range(tries):
            at = random_below(stream, size)
            around = _neighbours(recipe, picture, pool[at])
            score = 4 - around if bit(picture, pool[at]) else around
            if score > best_score:
                best, best_score = at, score
        flip(picture, pool[best])
        size -= 1
        pool[best] = pool[size]


@inline
def _list_cells(picture: Span, undecided: Span, words: int, filled: bool, pool: Span) -> int:
    size = 0
    for w in range(words):
        bits = undecided[w] & (picture[w] if filled else ~picture[w])
        while bits != ZERO:
            pool[size] = 64 * w + lowest_bit(bits)
            size += 1
            bits &= bits - ONE
    return size


@inline
def fill_some(recipe: Recipe, stream: Span, picture: Span, undecided: Span, field: Span, one_in: int) -> None:
    """Fill one in so many of the undecided blank cells, and one more. If the amount is fixed, blank as many.

    Some undecided cells must be blank, and some filled.
    """
    words = (recipe.height * recipe.width + 63) >> 6
    blanks = _list_cells(picture, undecided, words, False, field)
    if recipe.exact:
        inked = _list_cells(picture, undecided, words, True, field + blanks)
        count = 1 + min(blanks, inked) // (one_in * 3 // 4)
        # The sparser the filled, the more tries it takes to find a cell beside some.
        _flip_some(recipe, stream, picture, field, blanks, count, 2 + min(6 * blanks // inked, 100))
        _flip_some(recipe, stream, picture, field + blanks, inked, count, 8)
    else:
        _flip_some(recipe, stream, picture, field, blanks, 1 + blanks // one_in, 4 if recipe.blur else 2)


@inner
def repair(recipe: Recipe, stream: Span, picture: Span, undecided: Span, field: Span) -> None:
    """Add filled cells where line logic is stuck.

    An unfinished line has a second placement, with as many filled cells. That cannot fill the same ones,
    even in colour, as the clue then fixes their colours. So undecided cells include filled and blank ones.
    """
    fill_some(recipe, stream, picture, undecided, field, 8)


@inner
def redraw_patch(recipe: Recipe, stream: Span, picture: Span, spare: Span, field: Span, side: int) -> None:
    """Draw a random square of the picture afresh. `spare` has room for another picture."""
    height, width = min(recipe.height, side), min(recipe.width, side)
    top = random_below(stream, recipe.height - height + 1)
    corner = top * recipe.width + random_below(stream, recipe.width - width + 1)
    draw(recipe, stream, spare, field)
    for row in range(height):
        for cell in range(corner + row * recipe.width, corner + row * recipe.width + width):
            picture[cell >> 6] ^= np.uint64(bit(picture, cell) ^ bit(spare, cell)) << (cell & 63)
    excess = -recipe.filled
    for w in range((recipe.height * recipe.width + 63) >> 6):
        excess += popcount(picture[w])
    while recipe.exact and excess:  # the patch was changed by that much, so it has the cells to undo it
        cell = corner + random_below(stream, height) * recipe.width + random_below(stream, width)
        if bit(picture, cell) == (excess > 0):
            flip(picture, cell)
            excess += -1 if excess > 0 else 1
