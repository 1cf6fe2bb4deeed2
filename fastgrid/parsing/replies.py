"""An answer's grid as a person, a model or another solver gives it.

Each answer has one reading, chosen without looking at whether it is right.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, is_text
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing import dimacs
from fastgrid.parsing.format import attempt
from fastgrid.parsing.text_grids import Cells, grids_in, labels_of
from fastgrid.parsing.unfolding import BREAK, plain_symbols

ANSWER_KEYS = ("answer", "state", "solution", "grid", "content")
"""Where an object holds its answer, in order of precedence. `content` is that of a chat message."""

_THINK = re.compile(r"<(/?)(?i:think(?:ing)?)>")
_ANSWER, _ANSWER_END = re.compile(r"<(?i:answer)>"), re.compile(r"</(?i:answer)>")
_MOST_NESTING = 8


def read_answer(puzzle: Puzzle, reply: Any) -> Grid:
    """Return the finished grid that a reply gives, or raise an InputError that says why it has none."""
    grid = read_position(puzzle, reply)
    if (undecided := grid.tobytes().count(0xFF)) > 0:
        raise InputError(f"the answer is unfinished: it leaves {undecided:,} of its cells undecided")
    return grid


def read_position(puzzle: Puzzle, reply: Any) -> Grid:
    """As `read_answer`, but cells may be undecided. A reply is text, a grid, or an object that holds one."""
    if not isinstance(reply, str):
        reply = _unwrapped(reply)
    if isinstance(reply, str):
        reply = _final_part(reply)
        if models := dimacs.models_in(reply):
            return dimacs.grid_of(models[-1], puzzle)
        for rows in grids_in(reply, puzzle):
            return _as_grid(rows, puzzle)
        raise InputError("the answer holds no grid")
    with suppress(InputError):
        grid = puzzle._grid(reply, "the answer")
        if grid.min() >= 0 or "?" not in labels_of(puzzle).values():
            return grid
    if is_text(reply):
        if len(reply) not in (1, puzzle.height):
            raise InputError(f"the answer has {len(reply)} rows, but the puzzle has {puzzle.height}")
        return read_position(puzzle, "\n".join(reply))
    rows = reply.tolist() if isinstance(reply, np.ndarray) else reply
    if not isinstance(rows, (list, tuple)) or not all(isinstance(r, (list, tuple, np.ndarray)) for r in rows):
        raise InputError("the answer is not a list of rows")
    listed = (np.atleast_1d(row).tolist() if isinstance(row, np.ndarray) else row for row in rows)
    return _as_grid([list(map(_spelled, row)) for row in listed], puzzle)


def read_output(puzzle: Puzzle, output: str) -> Iterator[Grid | InputError]:
    """Yield every grid that a solver prints, from the last, with an error in place of a malformed one."""
    if models := dimacs.models_in(output):
        yield from (attempt(dimacs.grid_of, model, puzzle) for model in reversed(models))
        return
    for rows in grids_in(dimacs.without_comments(output), puzzle, stacked=True):
        if puzzle.palette is None and all(set(row) == {"X"} for row in rows):  # programs cross out no cells
            rows = ["#" * len(row) for row in rows]
        yield attempt(_as_grid, rows, puzzle)


def answer_of(record: Mapping[str, Any]) -> Any:
    """Return what an object gives as its answer, or None. A null `answer` hides any stored solution."""
    if "answer" in record:
        return record["answer"]
    return next((record[key] for key in ANSWER_KEYS if record.get(key) is not None), None)


def is_tagged(text: str) -> bool:
    """Whether text has the tags of a model's reply."""
    return bool(_THINK.search(text) or _ANSWER.search(text))


def _unwrapped(reply: Any) -> Any:
    for _ in range(_MOST_NESTING):
        if isinstance(reply, np.ndarray) and reply.dtype.kind in "UO":
            reply = reply.tolist()
        elif isinstance(reply, Mapping):
            reply = answer_of(reply)
        elif isinstance(reply, list) and reply and isinstance(reply[-1], Mapping) and "role" in reply[-1]:
            reply = reply[-1]  # a chat
        else:
            break
    if reply is None:
        raise InputError("the answer holds no grid")
    return reply.decode(errors="replace") if isinstance(reply, bytes) else reply


def _final_part(reply: str) -> str:
    """Return a reply without its thinking, and of that only the last `<answer>` tag, if there is one."""
    if "<" not in reply:
        return reply
    first, *rest = _THINK.split(reply)
    kept, thinking = [first], False
    for closes, text in zip(rest[::2], rest[1::2], strict=True):
        if closes and not thinking:  # the thinking began in the prompt
            kept.clear()
        if closes:
            kept.append(text)
        thinking = not closes
    *before, last = _ANSWER.split(BREAK.join(kept))
    return _ANSWER_END.split(last, 1)[0] if before else last


def _spelled(cell: Any) -> str:
    if isinstance(cell, (bool, np.bool_)) or (isinstance(cell, float) and cell.is_integer()):
        cell = int(cell)
    if isinstance(cell, (str, np.integer)) or (isinstance(cell, int) and abs(cell) < 1 << 32):
        return "?" if cell in (-1, "-1") else plain_symbols(str(cell))
    raise InputError(f"a cell of the answer is a {type(cell).__name__}")


def _as_grid(rows: list[Cells], puzzle: Puzzle) -> Grid:
    """In a grid of only 0 and 1, a 1 is filled or sea. Otherwise clues may stand in their cells."""
    height, width = puzzle._shape
    if len(rows) != height:
        if len(rows) == 1 and len(rows[0]) > width:
            raise InputError(
                f"the answer is one row of {len(rows[0]):,} cells, but the puzzle is {width}x{height}"
            )
        raise InputError(f"the answer has {len(rows)} rows, but the puzzle has {height}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} of the answer has {len(row)} cells, not {width}")
    cells: Cells
    try:
        cells = "".join(rows)  # type: ignore[arg-type]
    except TypeError:  # some row is a list
        cells = [cell for row in rows for cell in row]
    used = set(cells)
    values = _values_of(used, puzzle)
    if ("?" in used or not used <= values.keys()) and (labels := labels_of(puzzle)):
        cells = _without_labels(cells, labels, "#" in used or "X" in used or "x" in used)
        used = set(cells)
        values = {"0": 0, "": 0} | _values_of(used - {"", "0"}, puzzle)
        values |= {"1": 1} if used <= {"", ".", "?", "0", "1"} else {}
    if stray := used - values.keys():
        raise InputError(f"the answer holds {min(stray)[:20]!r}, which is no cell")
    return np.frombuffer(bytearray(map(values.__getitem__, cells)), np.int8).reshape(height, width)


def _values_of(used: set[str], puzzle: Puzzle) -> dict[str, int]:
    """Return what each symbol stands for, as a byte, in the notation that a grid is in."""
    chars, marks = puzzle._chars, used - {"?"}
    values = {char: value for value, char in enumerate(chars)}
    if not marks <= values.keys():
        numbers = {str(value): value for value in range(len(chars))}
        blanks, crosses = marks & {".", "_", "-"}, marks & {"X", "x"}
        if marks <= numbers.keys():
            values = numbers
        elif puzzle.palette is None and len(blanks) < 2 and len(crosses) < 2:
            values |= dict.fromkeys(blanks, 0)
            # As in a typed picture, `X` is filled beside a mark for blank, and blank beside `#` alone.
            if bool(blanks) != ("#" in marks):
                values |= dict.fromkeys(crosses, 1 if blanks else 0)
    return values | {"?": 0xFF}


def _without_labels(cells: Cells, labels: Mapping[int, str], has_marks: bool) -> list[str]:
    """Return the cells with "" for each that shows its own label, such as an island's number."""
    shown = {at for at, label in labels.items() if cells[at] == label}
    if not has_marks and len(shown) < len(labels):  # 1 also means sea, so it is a label only if all are shown
        shown = {at for at in shown if labels[at] != "1"}
    return ["" if at in shown else cell for at, cell in enumerate(cells)]
