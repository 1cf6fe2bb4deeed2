"""DIMACS: writing a puzzle's formula for SAT solvers, and reading the models that they print.

The first variables are the cells in row order, true for 1. Each further colour has as many again.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import formats_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing.format import CREDIT
from fastgrid.parsing.lines import Line

_LITERALS_A_PIECE = 1 << 18
_STATUS = r"(?m)^(?:s )?((?:UN)?SAT(?:ISFIABLE)?|(?<=s )UNKNOWN|INDET(?:ERMINATE)?)[ \r]*+$"
# The competitions' lines open with `v`. MiniSat's one line stands bare, under `SAT`.
_VALUES = r"(?m)^(?:v|SAT\r?\n(?=-?1 -?2 |-?1 0\s*+\Z))((?:[ \t]*+-?[0-9]{1,10}+(?![0-9]))++)[ \r]*+$"


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        variables, literals, meaning = formats_of(puzzle.kind).to_cnf(puzzle)
        ends = np.flatnonzero(literals == 0) + 1
        if credit := " ".join(str(puzzle.meta.get("credit") or "").split()):
            yield f"c {CREDIT}{credit}\n"
        yield (
            f"c {puzzle.kind} {puzzle.width}x{puzzle.height}: variable row * {puzzle.width} + column + 1"
            f" {meaning}, counting from 0\np cnf {variables} {len(ends)}\n"
        )
        for piece in np.split(literals, ends[_LITERALS_A_PIECE:-1:_LITERALS_A_PIECE]):
            yield "".join([f"{lit} " if lit else "0\n" for lit in piece.tolist()])


def excluding(formula: str, puzzle: Puzzle, grid: Grid) -> str:
    """Return a formula's text with one more clause, which rules out a solution."""
    has = np.concatenate([grid.ravel() == colour for colour in range(1, len(puzzle._chars))])
    clause = " ".join(str(-variable if true else variable) for variable, true in enumerate(has, 1))
    counted = re.sub(r"(?m)^(p cnf \d+ )(\d+)", lambda p: f"{p[1]}{int(p[2]) + 1}", formula, count=1)
    return f"{counted}{clause} 0\n"


def models_in(text: str) -> list[list[int]]:
    """Return the literals of each model in a SAT solver's output. Other text has none."""
    if "SAT" not in text and not (text.startswith(("v 1 ", "v -1 ")) and text.rstrip().endswith(" 0")):
        return []
    models: list[list[int]] = [[]]
    for literal in re.findall(r"-?[0-9]+", " ".join(re.findall(_VALUES, text))):
        if int(literal):
            models[-1].append(int(literal))
        else:
            models.append([])
    return list(filter(None, models))


def grid_of(model: list[int], puzzle: Puzzle) -> Grid:
    colours, area = len(puzzle._chars) - 1, puzzle.width * puzzle.height
    variables = np.arange(1, colours * area + 1)
    true, false = np.isin(variables, model), np.isin(-variables, model)
    if (unclear := variables[true == false]).size:
        raise InputError(f"the model does not give variable {unclear[0]} one value")
    planes = true.reshape(colours, *puzzle._shape)
    if planes.sum(axis=0).max() > 1:
        raise InputError("the model gives a cell two colours")
    grid: Grid = np.tensordot(np.arange(1, colours + 1), planes, 1).astype(np.int8)
    return grid


def without_comments(output: str) -> str:
    """Return a SAT solver's output without its `c` lines, and any other output as it is."""
    return re.sub(r"(?m)^c(?: .*)?$", "", output) if re.search(r"(?m)^s [A-Z]{7}", output) else output


def reports_in(lines: list[Line]) -> list[tuple[int, str | None]]:
    """Part the outputs of SAT solvers: each one's line, and its model, "" for none, or None if refuted."""
    starts = [at for at, (_, text) in enumerate(lines) if re.match(_STATUS, text)]
    reports: list[tuple[int, str | None]] = []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        text = "\n".join(text for _, text in lines[start:end])
        is_refuted = "UNSAT" in lines[start][1]
        reports.append((lines[start][0], None if is_refuted else text if "SAT" in lines[start][1] else ""))
    return reports
