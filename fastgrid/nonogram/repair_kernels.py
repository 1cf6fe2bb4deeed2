"""How far reasoning gets on a picture, and how much further a change would take it."""

from fastgrid.bits.jit import inline, inner, kernel
from fastgrid.bits.spans import Span, span
from fastgrid.bits.words import bit, signed
from fastgrid.nonogram.board import (
    CONFLICT,
    TRAIL,
    WORK,
    Board,
    assign,
    assign_cells,
    board_in,
    board_words,
    clear,
    literal,
    place_of,
    propagate,
    undo,
    write_cells,
)
from fastgrid.nonogram.packed import pack_clues

_NO_LIMIT = 1 << 62


@kernel("int64", "int64")
def state_words(height: int, width: int) -> int:
    return board_words(height, width)


@inline
def _is_open(board: Board, row: int, column: int) -> int:
    if not (0 <= row < board.height and 0 <= column < board.width):
        return 0
    line = board.lines + 2 * board.words * row
    return bit(line, column) & bit(line + board.words, column)


@inner
def _ask_what_if(board: Board, picture: Span, harmless: Span, work_limit: int) -> None:
    """Decide each cell on the rim of the undecided region whose wrong value leads line logic to a conflict.

    A wrong value that a fruitless what-if implied is fruitless too, until something is decided: `harmless`
    holds the size of the trail when that was seen.
    """
    cells, counters = board.height * board.width, board.counters
    for cell in range(cells):
        harmless[cell] = -1
    cell = quiet = 0
    while quiet < cells and counters[TRAIL] < cells and counters[WORK] < work_limit:
        cell, quiet, size = (cell + 1) % cells, quiet + 1, counters[TRAIL]
        row, column = cell // board.width, cell % board.width
        if harmless[cell] == size or not _is_open(board, row, column):
            continue
        inside = _is_open(board, row - 1, column) + _is_open(board, row + 1, column)
        if inside + _is_open(board, row, column - 1) + _is_open(board, row, column + 1) == 4:
            continue
        assign(board, literal(row, column, 1 - picture[cell]))
        failed = propagate(board, _NO_LIMIT) == CONFLICT
        for at in range(size, size if failed else counters[TRAIL]):
            down, across = place_of(board.trail[at])
            if picture[down * board.width + across] != board.trail[at] & 1:
                harmless[down * board.width + across] = size
        undo(board, size)
        if failed:
            assign(board, literal(row, column, picture[cell]))
            propagate(board, _NO_LIMIT)
            quiet = 0


@kernel("int64", "int64", "int8[]", "int8[]", "int32[]", "uint64[]", "int8[]", "int32[]", "int64")
def settle(
    height: int,
    width: int,
    picture: Span,
    givens: Span,
    clues: Span,
    state: Span,
    known: Span,
    scratch: Span,
    what_if_work: int,
) -> tuple[int, int]:
    """Solve a picture's clues with no guess, into `known`. Return the undecided cells and the work done."""
    pack_clues(span(picture), height, width, span(clues))
    board = board_in(span(state), span(clues))
    clear(board)
    assign_cells(board, span(givens))
    propagate(board, _NO_LIMIT)
    _ask_what_if(board, span(picture), span(scratch), board.counters[WORK] + what_if_work)
    write_cells(board, board.counters[TRAIL], span(known))
    return height * width - board.counters[TRAIL], board.counters[WORK] + height * width


@inner
def _rewrite_clue(picture: Span, clues: Span, line: int) -> None:
    """Bring one line of a packed puzzle up to date with the picture, moving the later ones to suit."""
    height, width = signed(clues[0]), signed(clues[1])
    origin, step, length = (line * width, 1, width) if line < height else (line - height, width, height)
    count = before = 0
    for i in range(length):
        filled = signed(picture[origin + i * step])
        count += filled & ~before
        before = filled
    at, end, last = signed(clues[line + 2]), signed(clues[line + 3]), signed(clues[height + width + 2])
    shift = at + count - end
    if shift:
        for moved in range(last - end):
            source = last - 1 - moved if shift > 0 else end + moved
            clues[source + shift] = clues[source]
        for later in range(line + 3, height + width + 3):
            clues[later] += shift
    run = 0
    for i in range(length + 1):
        if i < length and picture[origin + i * step]:
            run += 1
        elif run:
            clues[at] = run
            at, run = at + 1, 0


@inner
def _flip(picture: Span, clues: Span, row: int, column: int) -> None:
    picture[row * clues[1] + column] ^= 1
    _rewrite_clue(picture, clues, row)
    _rewrite_clue(picture, clues, clues[0] + column)


@kernel("int8[]", "int32[]", "uint64[]", "const int64[]", "boolean", "int64[]")
def foresee(picture: Span, clues: Span, state: Span, moves: Span, flipping: bool, gains: Span) -> int:
    """Count the cells that each move would decide on a settled board. Return the work done.

    A move flips an undecided cell, or else only reveals it. The count is by line logic. For a flip it is
    hopeful: it takes the new cell as known, and keeps what the old clues proved.
    """
    board = board_in(span(state), span(clues))
    size, work = board.counters[TRAIL], board.counters[WORK]
    for index in range(len(gains)):
        cell = span(moves)[index]
        row, column = cell // board.width, cell % board.width
        if flipping:
            _flip(span(picture), span(clues), row, column)
        assign(board, literal(row, column, span(picture)[cell]))
        propagate(board, _NO_LIMIT)
        span(gains)[index] = board.counters[TRAIL] - size
        undo(board, size)
        if flipping:
            _flip(span(picture), span(clues), row, column)
    return board.counters[WORK] - work + len(gains) * (board.height + board.width)
