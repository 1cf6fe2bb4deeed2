"""The changes that `guessing.pxd` makes to a picture."""

from fastgrid.native.arenas import arena, measuring, words_taken
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ZERO, Word, flip
from fastgrid.nonogram.generate.candidate_kernels import (
    candidate_in,
    draw_afresh,
    make_easier,
    words_of,
    write_cells,
)
from fastgrid.nonogram.generate.grid_kernels import as_recipe


@kernel("const int64[]")
def candidate_words(numbers: Span) -> int:
    room = measuring()
    candidate_in(room, as_recipe(span(numbers)))
    words: int = words_taken(room)
    return words


@kernel("uint64[]", "const int64[]", "uint64", "int8[]", "int64", "const int8[]")
def change(memory: Span, numbers: Span, stream: Word, cells: Span, amount: int, other: Span) -> None:
    """Fill one in `amount` of the blank cells in which a candidate differs from another grid, and write it.

    If `other` is empty, instead draw the candidate, with `amount` as its cohesion.
    """
    recipe = as_recipe(span(numbers))
    candidate = candidate_in(arena(span(memory)), recipe)
    candidate.stream[0] = stream
    if len(other) == 0:
        draw_afresh(recipe, candidate, amount)
    else:
        for w in range(words_of(recipe)):
            candidate.doubtful[w] = ZERO
        for cell in range(len(other)):
            if other[cell] != cells[cell]:
                flip(candidate.doubtful, cell)
        make_easier(recipe, candidate, amount)
    write_cells(recipe, candidate)
    for cell in range(len(cells)):
        cells[cell] = candidate.cells[cell]
