"""How far reasoning gets on a picture, and how much further a change would take it."""

from fastgrid.native.arenas import arena
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import highest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import pack_clues, pack_line, place_line
from fastgrid.nonogram.solve.board_kernels import (
    CONFLICT,
    TRAIL,
    WORK,
    Board,
    assign,
    assign_cells,
    board_in,
    clear,
    is_full,
    literal,
    opposite,
    place_of,
    propagate,
    strike,
    undecided,
    undo,
    values_of,
    write_cells,
)

_NO_LIMIT = 1 << 62


@inline
def _is_open(board: Board, row: int, column: int) -> int:
    return signed(undecided(board, row, column >> 6) >> (column & 63)) & 1 if 0 <= column < board.width else 0


@inner
def _ask_what_if(board: Board, picture: Span, harmless: Span, work_limit: int) -> None:
    """On the rim of the undecided region, rule out each wrong value that leads line logic to a conflict.

    A wrong value that a fruitless what-if implied is fruitless too, until something is decided: `harmless`
    holds the size of the trail when that was seen.
    """
    cells, counters = board.height * board.width, board.counters
    for cell in range(cells):
        harmless[cell] = -1
    cell = quiet = 0
    while quiet < cells and not is_full(board) and counters[WORK] < work_limit:
        cell, quiet, size = (cell + 1) % cells, quiet + 1, counters[TRAIL]
        row, column = cell // board.width, cell % board.width
        if harmless[cell] == size or not _is_open(board, row, column):
            continue
        inside = _is_open(board, row - 1, column) + _is_open(board, row + 1, column)
        if inside + _is_open(board, row, column - 1) + _is_open(board, row, column + 1) == 4:
            continue
        wrong = literal(row, column, highest_bit(values_of(board, row, column) & ~(1 << picture[cell])))
        assign(board, wrong)
        failed = propagate(board, _NO_LIMIT) == CONFLICT
        for at in range(size, size if failed else counters[TRAIL]):
            down, across = place_of(board.trail[at])
            if board.trail[at] == opposite(
                board, literal(down, across, picture[down * board.width + across])
            ):
                harmless[down * board.width + across] = size
        undo(board, size)
        if failed:
            strike(board, opposite(board, wrong))
            propagate(board, _NO_LIMIT)
            quiet = 0


@kernel("int8[]", "int8[]", "clue[]", "uint64[]", "int8[]", "int32[]", "int64")
def settle(
    picture: Span,
    givens: Span,
    clues: Span,
    state: Span,
    known: Span,
    scratch: Span,
    what_if_work: int,
) -> tuple[int, int]:
    """Solve a picture's clues with no guess, into `known`. Return the undecided cells and the work done."""
    pack_clues(span(picture), span(clues))
    board = board_in(arena(span(state)), span(clues))
    clear(board)
    assign_cells(board, span(givens))
    propagate(board, _NO_LIMIT)
    _ask_what_if(board, span(picture), span(scratch), board.counters[WORK] + what_if_work)
    write_cells(board, board.counters[TRAIL], span(known))
    left = 0
    for row in range(board.height):
        for w in range(board.words):
            left += popcount(undecided(board, row, w))
    return left, board.counters[WORK] + len(picture)


@inner
def _rewrite_clue(picture: Span, clues: Span, line: int, runs: Span) -> None:
    """Bring one line of a packed puzzle up to date with the picture, moving the later ones to suit."""
    height, width = signed(clues[0]), signed(clues[1])
    origin, step, length = place_line(height, width, line)
    count = pack_line(picture + origin, step, length, runs)
    at, end, last = signed(clues[line + 2]), signed(clues[line + 3]), signed(clues[height + width + 2])
    shift = at + count - end
    if shift:
        for moved in range(last - end):
            source = last - 1 - moved if shift > 0 else end + moved
            clues[source + shift] = clues[source]
        for later in range(line + 3, height + width + 3):
            clues[later] += shift
    for j in range(count):
        clues[at + j] = runs[j]


@inner
def _flip(picture: Span, tint: Span, clues: Span, cell: int, runs: Span) -> None:
    picture[cell] ^= tint[cell]
    _rewrite_clue(picture, clues, cell // clues[1], runs)
    _rewrite_clue(picture, clues, clues[0] + cell % clues[1], runs)


@kernel("int8[]", "const int8[]", "clue[]", "uint64[]", "const int64[]", "boolean", "int64[]")
def foresee(
    picture: Span, tint: Span, clues: Span, state: Span, moves: Span, flipping: bool, gains: Span
) -> int:
    """Count the strikes that each move would make on a settled board. Return the work done.

    A move flips an undecided cell between blank and its tint, or else only reveals it. The count is by
    line logic. For a flip it is hopeful: it takes the new cell as known, and keeps what the old clues proved.
    """
    board = board_in(arena(span(state)), span(clues))
    size, work = board.counters[TRAIL], board.counters[WORK]
    runs = span(clues) + (len(clues) - max(board.height, board.width) - 1)  # no picture needs this end
    for index in range(len(gains)):
        cell = span(moves)[index]
        row, column = cell // board.width, cell % board.width
        if flipping:
            _flip(span(picture), span(tint), span(clues), cell, runs)
        value = span(picture)[cell]
        if (values_of(board, row, column) >> value) & 1:  # in colour, the old clues may have ruled it out
            assign(board, literal(row, column, value))
            propagate(board, _NO_LIMIT)
        span(gains)[index] = board.counters[TRAIL] - size
        undo(board, size)
        if flipping:
            _flip(span(picture), span(tint), span(clues), cell, runs)
    return board.counters[WORK] - work + len(gains) * (board.height + board.width)
