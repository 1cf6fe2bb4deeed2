"""The search of one puzzle, as `searching.pxd` runs it."""

from fastgrid.native.arenas import arena
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, as_words, span
from fastgrid.nonogram.solve.board_kernels import FAILED_LINE, LINE_SOLVES, WORK, board_in, write_cells
from fastgrid.nonogram.solve.search_kernels import (
    EXHAUSTED,
    GUESSES,
    LAST_SOLUTION,
    PROBES,
    PROVED,
    UNFINISHED,
    begin,
    search,
    search_words,
)


@kernel("const clue[]")
def state_words(clues: Span) -> int:
    return search_words(span(clues))


@kernel("int64[]", "const clue[]", "boolean", "const int8[]", "int64", "boolean", "int8[]")
def advance(
    state: Span, clues: Span, fresh: bool, givens: Span, work: int, may_probe: bool, out: Span
) -> tuple[int, ...]:
    """Do about `work` more, from the start if `fresh`. Return the `News` of `searching.pxd`."""
    words, counters = as_words(span(state)), span(state)
    if fresh:
        begin(words, span(clues), span(givens), len(givens) > 0)
    news = search(words, span(clues), counters[WORK] + work, may_probe, span(out))
    return (
        counters[WORK],
        UNFINISHED < news < EXHAUSTED,
        news >= LAST_SOLUTION,
        counters[PROVED],
        counters[FAILED_LINE],
        counters[LINE_SOLVES],
        counters[PROBES],
        counters[GUESSES],
    )


@kernel("int64[]", "const clue[]", "int8[]")
def write_proved(state: Span, clues: Span, out: Span) -> None:
    write_cells(board_in(arena(span(state)), span(clues)), span(state)[PROVED], span(out))
