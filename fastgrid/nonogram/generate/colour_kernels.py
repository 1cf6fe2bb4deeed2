"""The colours of a random picture.

A colour picture is a black-and-white one laid over a tint, which has a colour for every cell. So it
is drawn and repaired in the same way.
"""

import numpy as np

from fastgrid.native.kernels import inner
from fastgrid.native.random_kernels import random_below
from fastgrid.native.spans import Span, as_words
from fastgrid.native.word_kernels import ZERO, bit, flip
from fastgrid.nonogram.generate.grid_kernels import Recipe

_ONES, _TOPS = np.uint64(0x0101010101010101), np.uint64(0x8080808080808080)  # a bit of each byte
_GATHER = np.uint64(0x0002040810204081)  # moves the top bit of each byte into the top byte


@inner
def draw_tint(recipe: Recipe, stream: Span, tint: Span, field: Span) -> None:
    """Noise, or for blobs the colour of the nearest of some scattered seeds."""
    height, width = recipe.height, recipe.width
    if not recipe.blur:
        for cell in range(height * width):
            tint[cell] = 1 + random_below(stream, recipe.colours)
        return
    for cell in range(height * width):
        field[cell] = 1 << 30
    for seed in range(2 * recipe.colours + 2):
        down, across = random_below(stream, height), random_below(stream, width)
        for row in range(height):
            nearest, colours = field + row * width, tint + row * width
            for column in range(width):
                distance = (row - down) ** 2 + (column - across) ** 2
                colours[column] = 1 + seed % recipe.colours if distance < nearest[column] else colours[column]
                nearest[column] = min(nearest[column], distance)


@inner
def paint(recipe: Recipe, stream: Span, picture: Span, tint: Span, cells: Span, counts: Span) -> None:
    """Write the cells of a tinted picture, changing a few if that is needed to show every colour.

    `counts` is scratch, with room for each value.
    """
    area = recipe.height * recipe.width
    for value in range(recipe.colours + 1):
        counts[value] = 0
    for cell in range(area):
        cells[cell] = tint[cell] * bit(picture, cell)
        counts[cells[cell]] += 1
    for colour in range(1, recipe.colours + 1):
        while counts[colour] == 0:
            cell = random_below(stream, area)
            value = cells[cell]
            if counts[value] > 1 and (value or area - counts[0] < recipe.colours):
                if value == 0:
                    flip(picture, cell)
                cells[cell] = tint[cell] = colour
                counts[value], counts[colour] = counts[value] - 1, 1


@inner
def split_colours(tint: Span, words: int, colours: int, strings: Span) -> None:
    """Write a bit string for each colour in turn, of the cells that have it: 64 for each word."""
    for w in range(words):
        for colour in range(colours):
            bits, wanted = ZERO, np.uint64(colour + 1) * _ONES
            for at in range(8):
                same = (_TOPS - (as_words(tint)[8 * w + at] ^ wanted)) & _TOPS
                bits |= (same * _GATHER >> 56) << (8 * at)
            strings[colour * words + w] = bits
