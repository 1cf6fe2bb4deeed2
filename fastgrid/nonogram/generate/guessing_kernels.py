"""The changes that `guessing.py` makes to a picture."""

from fastgrid.native.arenas import arena, measuring, words_taken
from fastgrid.native.kernels import kernel
from fastgrid.native.random_kernels import open_stream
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


@kernel("uint64", "int64", "const int64[]", "uint64[]", "int8[]", "int64", "const boolean[]")
def change(
    seed: Word, index: int, numbers: Span, memory: Span, cells: Span, amount: int, doubtful: Span
) -> None:
    """Fill one in `amount` of a candidate's doubtful cells that are blank, and write all its cells.

    If `doubtful` is empty, instead draw the candidate, with `amount` as its cling.
    """
    recipe = as_recipe(span(numbers))
    candidate = candidate_in(arena(span(memory)), recipe)
    if len(doubtful) == 0:
        open_stream(candidate.stream, seed, index)
        draw_afresh(recipe, candidate, amount)
    else:
        for w in range(words_of(recipe)):
            candidate.doubtful[w] = ZERO
        for cell in range(len(doubtful)):
            if doubtful[cell]:
                flip(candidate.doubtful, cell)
        make_easier(recipe, candidate, amount)
    write_cells(recipe, candidate)
    for cell in range(len(cells)):
        cells[cell] = candidate.cells[cell]
