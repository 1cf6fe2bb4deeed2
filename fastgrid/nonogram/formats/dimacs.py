"""DIMACS CNF, for SAT solvers. It is only written."""

from collections.abc import Iterable, Iterator

import numpy as np

from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import only_nonogram
from fastgrid.parsing.format import CREDIT

_LITERALS_A_PIECE = 1 << 18


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    from fastgrid.nonogram.hard.cnf_kernels import encode

    for puzzle in puzzles:
        variables, literals = encode(only_nonogram(puzzle, "CNF"), puzzle.givens, prune=False)
        ends = np.flatnonzero(literals == 0) + 1
        meaning = "is true where that cell is filled"
        if puzzle.palette:
            meaning = f"+ k * {puzzle.width * puzzle.height} is true where that cell has colour k + 1"
        if credit := " ".join(str(puzzle.meta.get("credit") or "").split()):
            yield f"c {CREDIT}{credit}\n"
        yield (
            f"c nonogram {puzzle.width}x{puzzle.height}: variable row * {puzzle.width} + column + 1"
            f" {meaning}, counting from 0\np cnf {variables} {len(ends)}\n"
        )
        for piece in np.split(literals, ends[_LITERALS_A_PIECE:-1:_LITERALS_A_PIECE]):
            yield "".join([f"{lit} " if lit else "0\n" for lit in piece.tolist()])
