"""Nonograms in the sections of janko.at, and in puzzlekit's text."""

from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.nonogram.formats import sized
from fastgrid.nonogram.formats.clues import NO_COLOUR, parse_clue
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing import janko
from fastgrid.parsing.lines import Line
from fastgrid.parsing.words import words_of


def from_sections(sections: janko.Sections, meta: dict[str, Any]) -> Nonogram:
    solution = janko.solution(sections, hint=f"; {NO_COLOUR}")
    if "rlabels" in sections and "clabels" in sections:
        rows, columns = (
            [[] if text.strip() == "-" else parse_clue(text, number) for number, text in sections[name]]
            for name in ("rlabels", "clabels")
        )
        return Nonogram(rows, columns, solution=solution, meta=meta)
    if solution is None:
        raise InputError("there is no `solution` section, nor `rlabels` and `clabels`")
    return Nonogram.from_grid(solution, meta=meta)


def from_puzzlekit(problem: list[Line]) -> janko.Sections | None:
    """Below its height and width, the problem has more lines than the grid has rows."""
    if words_of(problem[0][1])[0] == str(len(problem) - 1):
        return None
    puzzle = sized.parse_puzzlekit(problem)
    return {
        name: [(0, " ".join(map(str, clue))) for clue in clues]
        for name, clues in (("rlabels", puzzle.rows), ("clabels", puzzle.columns))
    }
