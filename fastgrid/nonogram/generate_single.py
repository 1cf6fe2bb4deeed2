"""Generation of large boards, one at a time. It makes the same candidates as `generate_sliced`."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.bits.jit import kernel
from fastgrid.bits.random import open_stream
from fastgrid.bits.spans import Span, span
from fastgrid.bits.words import Word, bit
from fastgrid.core.watch import Watch
from fastgrid.nonogram.packed import most_packed_size, pack_clues
from fastgrid.nonogram.pictures import Recipe, as_recipe, draw, field_size, repair
from fastgrid.nonogram.search_kernels import Search


def candidates(
    options: tuple[int, ...],
    seed: int,
    start: int,
    pictures: NDArray[np.uint64],
    made: NDArray[np.bool_],
    watch: Watch,
) -> None:
    """Fill each row of `pictures` with a candidate, and say in `made` whether it succeeded."""
    recipe = Recipe(*options)
    shape, numbers = (recipe.height, recipe.width), np.array(recipe, np.int64)
    stream, undecided = np.zeros(1, np.uint64), np.zeros(pictures.shape[1], np.uint64)
    field, clues = np.empty(field_size(recipe), np.int32), np.empty(most_packed_size(*shape), np.int32)
    cells = np.empty(recipe.height * recipe.width, np.int8)
    for index, picture in enumerate(pictures):
        for attempt in range(recipe.attempts):
            watch.insist()
            _redraw(
                numbers, seed, start + index, attempt == 0, stream, picture, undecided, field, cells, clues
            )
            search = Search(clues, shape, None)
            known = search.solve_lines(watch.insist)
            if search.found:
                made[index] = True
                break
            bits = np.packbits(known == -1, axis=None, bitorder="little")
            undecided.view(np.uint8)[: len(bits)] = bits


@kernel("const int64[]", "uint64", "int64", "boolean", *["uint64[]"] * 3, "int32[]", "int8[]", "int32[]")
def _redraw(
    numbers: Span,
    seed: Word,
    index: int,
    fresh: bool,
    stream: Span,
    picture: Span,
    undecided: Span,
    field: Span,
    cells: Span,
    clues: Span,
) -> None:
    """Draw a fresh picture or repair the last, and write its clues."""
    recipe = as_recipe(span(numbers))
    if fresh:
        open_stream(span(stream), seed, index)
        draw(recipe, span(stream), span(picture), span(field))
    else:
        repair(recipe, span(stream), span(picture), span(undecided), span(field))
    for cell in range(len(cells)):
        span(cells)[cell] = bit(span(picture), cell)
    pack_clues(span(cells), recipe.height, recipe.width, span(clues))
