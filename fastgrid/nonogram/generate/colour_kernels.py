"""The colours of a random picture.

A colour picture is a black-and-white one laid over a tint, which has a colour for every cell. So it
is drawn and repaired in the same way.
"""

from fastgrid.native.kernels import inner
from fastgrid.native.random_kernels import random_below
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import bit, flip
from fastgrid.nonogram.generate.grid_kernels import Recipe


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
