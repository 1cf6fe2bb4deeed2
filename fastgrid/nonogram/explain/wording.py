"""A deduction in one line, as a step with its sentence."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette, colour_names
from fastgrid.core.steps import Mark, Step, listed, place
from fastgrid.nonogram.explain.options import Options, cells_of, options_of
from fastgrid.nonogram.explain.techniques import (
    ALL_PLACEMENTS,
    EMPTY_LINE,
    FINISHED_LINE,
    FINISHED_RUN,
    FULL_LINE,
    GAP_TOO_SMALL,
    OUT_OF_REACH,
    OVERLAP,
    TECHNIQUES,
)
from fastgrid.nonogram.model import as_pairs, clue_text, spans_of

_NO_TECHNIQUES, _NO_BOUNDS = np.empty(0, np.int8), np.empty(0, np.int32)

_Part = tuple[range, dict[str, Any]]
"""A stretch that one sentence can cover, with its parameters."""


def names_of(palette: Palette | None) -> tuple[str, ...]:
    """What a sentence calls each value. A lone colour needs no name."""
    return colour_names(palette) if palette and len(palette) > 2 else ("blank", "filled")


class Line:
    """A row or a column, and its clue. `examine` is that kernel, bound to the puzzle's position."""

    def __init__(
        self,
        number: int,
        clue: list[Any],
        height: int,
        palette: Palette | None,
        names: tuple[str, ...],
        examine: Callable[..., bool],
    ) -> None:
        if palette and len(palette) == 2:  # worded as black and white
            clue, palette = [length for length, _ in clue], None
        self._number, self._palette, self.names, self._examine = number, palette, names, examine
        self.clue, self.across = clue, number < height
        self._index = number if self.across else number - height
        self._kind, self._unit = ("row", "column") if self.across else ("column", "row")

    def view(self, grid: NDArray[Any]) -> NDArray[Any]:
        return grid[self._index] if self.across else grid[:, self._index]

    def of(self, grid: NDArray[Any]) -> NDArray[Any]:
        """Return a copy of its cells."""
        return self.view(grid).copy()

    def marks(self, cells: Grid) -> tuple[Mark, ...]:
        return tuple(self.mark(at, value) for at, value in enumerate(cells.tolist()) if value >= 0)

    def mark(self, at: int, value: int) -> Mark:
        return (self._index, at, value) if self.across else (at, self._index, value)

    def narrow(self, options: Options) -> Options | None:
        """Return the options that some placement has, or None if there is no placement."""
        left = options.copy()
        return left if self._examine(self._number, left, _NO_TECHNIQUES, _NO_BOUNDS) else None

    def contradiction(self, cells: Grid) -> Step:
        text = f"{self._name()} could not hold its clue {self._clue_text()}."
        return self._step("contradiction", text, (), cells, {"rule": self._kind})

    def easiest_step(self, cells: Grid) -> Step:
        """Return the most that the easiest technique says of one run or gap. It must say something."""
        left, techniques, bounds = self._study(cells)
        solved = cells_of(left)
        new = (solved != cells).nonzero()[0].tolist()
        technique = min(techniques[at] for at in new)
        new = [at for at in new if techniques[at] == technique]
        parts = self._parts(technique, cells, left, bounds)
        covered = [[at for at in new if at in part] for part, _ in parts]
        best = max(range(len(parts)), key=lambda k: len(covered[k]))
        return self._deduction(technique, cells, solved, covered[best], parts[best][1])

    def step_to(self, cells: Grid, wanted: list[int]) -> Step:
        """Return one step that decides the wanted cells, and no others."""
        left, techniques, bounds = self._study(cells)
        if len({techniques[at] for at in wanted}) == 1:
            for part, params in self._parts(techniques[wanted[0]], cells, left, bounds):
                if all(at in part for at in wanted):
                    return self._deduction(techniques[wanted[0]], cells, cells_of(left), wanted, params)
        return self._deduction(ALL_PLACEMENTS, cells, cells_of(left), wanted, {})

    def ruling_out(self, cells: Grid, values: dict[int, list[int]]) -> Step:
        """Return the link of a chain which says that the cells at some places cannot have these values."""
        places: dict[str, list[int]] = {}
        for at, ruled_out in values.items():
            places.setdefault(_either(ruled_out, self.names), []).append(at)
        text = "; ".join(f"{self._places(some)} cannot be {names}" for names, some in places.items())
        excluded = [list(self.mark(at, value)) for at, ruled_out in values.items() for value in ruled_out]
        return self._step("rule_out", f"{self._name()}: {text}.", (), cells, {"excluded": excluded})

    def _overlaps(self, bounds: list[int]) -> list[_Part]:
        """Return what each run surely covers, from its first and last start."""
        parts = []
        for j, (length, _) in enumerate(as_pairs(self.clue)):
            first, last = bounds[2 * j + 1], bounds[2 * j] + length - 1
            parts.append((range(first, last + 1), {"run": j, "length": length, "first": first, "last": last}))
        return parts

    def _study(self, cells: Grid) -> tuple[Options, list[int], list[int]]:
        """Return the options left, the easiest technique for each cell, and the bounds of the runs."""
        left = options_of(cells, len(self.names))
        techniques, bounds = np.empty(len(cells), np.int8), np.empty(2 * len(self.clue), np.int32)
        fits = self._examine(self._number, left, techniques, bounds)
        assert fits
        return left, techniques.tolist(), bounds.tolist()

    def _parts(self, technique: int, cells: Grid, left: Options, bounds: list[int]) -> list[_Part]:
        if technique == OVERLAP:
            return self._overlaps(bounds)
        if technique == FINISHED_RUN:
            return _finished_runs(cells, left)
        if technique == GAP_TOO_SMALL:
            gaps = _stretches(np.flatnonzero(cells != 0).tolist())
            return [(range(first, last + 1), {"first": first, "last": last}) for first, last in gaps]
        return [(range(len(cells)), {})]

    def _deduction(
        self, technique: int, cells: Grid, solved: Grid, new: list[int], params: dict[str, Any]
    ) -> Step:
        marks = tuple(self.mark(at, int(solved[at])) for at in new)
        if technique == EMPTY_LINE:
            text = "the clue is 0, so every cell is blank"
        elif technique == FULL_LINE:
            text = f"the clue {self._clue_text()} takes up the whole {self._kind}, so it fits only one way"
        elif technique == FINISHED_LINE:
            text = f"every run is in place, so {self._are_blank(new)}"
        elif technique == OVERLAP:
            text = f"{self._run_name(params['run'])} covers {self._stretch(params)} wherever it starts"
        elif technique == FINISHED_RUN:
            run = self._coloured(params["length"], cells[params["first"]])
            text = f"the {run} at {self._stretch(params)} is finished, so {self._are_blank(new)}"
        elif technique == GAP_TOO_SMALL:
            text = f"the gap at {self._stretch(params)} is too small for any run that could go there"
        elif technique == OUT_OF_REACH:
            text = f"no run can reach {self._places(new)}"
        else:
            does = []
            for value in sorted(set(solved[new].tolist()), key=lambda value: (value == 0, value)):
                places, name = self._places([at for at in new if solved[at] == value]), self.names[value]
                fills = f"makes {places} {name}" if self._palette else f"fills {places}"
                does.append(fills if value else f"leaves {places} blank")
            text = f"every way to place {self._clue_text()} {', and '.join(does)}"
        bare = technique == OVERLAP and params["last"] + 1 - params["first"] == (
            params["length"] - (len(cells) + 1 - sum(spans_of(self.clue)))
        )
        if bare or technique <= FULL_LINE:  # the clue alone says so
            cells = np.full_like(cells, -1)
        return self._step(TECHNIQUES[technique].id, f"{self._name()}: {text}.", marks, cells, params)

    def _step(
        self, technique: str, text: str, marks: tuple[Mark, ...], cells: Grid, params: dict[str, Any]
    ) -> Step:
        return Step(technique, text, marks, self.marks(cells), ((self._kind, self._index),), params)

    def _name(self) -> str:
        return f"{self._kind.capitalize()} {self._index + 1}"

    def _clue_text(self) -> str:
        return clue_text(self.clue, self._palette)

    def _coloured(self, length: int, colour: int) -> str:
        return f"{self.names[colour]} {length}" if self._palette else str(length)

    def _run_name(self, run: int) -> str:
        number, name = self.clue[run], self._coloured(*as_pairs(self.clue)[run])
        if self.clue.count(number) == 1:
            return f"the {name}"
        return f"the {_ordinal(self.clue[: run + 1].count(number))} {name}"

    def _stretch(self, params: dict[str, Any]) -> str:
        return self._places(list(range(params["first"], params["last"] + 1)))

    def _are_blank(self, places: list[int]) -> str:
        return f"{self._places(places)} {'are' if len(places) > 1 else 'is'} blank"

    def _places(self, places: list[int]) -> str:
        parts: list[object] = []
        for first, last in _stretches(places):
            parts += [f"{first + 1} to {last + 1}"] if last > first + 1 else range(first + 1, last + 2)
        return f"{self._unit}{'s' if len(places) > 1 else ''} {listed(parts)}"


def crossing(row: Line, column: Line, grid: Grid, across: list[int], down: list[int]) -> Step:
    """Return the step that blanks the cell where two lines meet, given the values that each allows."""
    cell = row._index, column._index
    text = (
        f"At {place(*cell)}, the row allows only {_either(across, row.names)}, and the column "
        f"only {_either(down, row.names)}; so it is blank."
    )
    because = row.marks(row.view(grid)) + column.marks(column.view(grid))
    clues, params = (("row", cell[0]), ("column", cell[1])), {"row": across, "column": down}
    return Step("crossing", text, ((*cell, 0),), because, clues, params)


def _finished_runs(cells: Grid, left: Options) -> list[_Part]:
    """Return each block of one colour that can grow at neither end, with the cells beside it."""
    parts, first, padded = [], 0, [0, *left.tolist(), 0]
    for value, block in groupby(cells.tolist()):
        length = len(list(block))
        if value > 0 and not (padded[first] | padded[first + length + 1]) >> value & 1:
            params = {"length": length, "first": first, "last": first + length - 1}
            parts.append((range(first - 1, first + length + 1), params))
        first += length
    return parts


def _either(values: list[int], names: tuple[str, ...]) -> str:
    *most, last = (names[value] for value in values)
    return f"{', '.join(most)} or {last}" if most else last


def _stretches(places: list[int]) -> list[tuple[int, int]]:
    """Return the first and last of each stretch of consecutive places."""
    groups = (list(group) for _, group in groupby(enumerate(places), lambda pair: pair[1] - pair[0]))
    return [(group[0][1], group[-1][1]) for group in groups]


def _ordinal(number: int) -> str:
    if number <= 5:
        return ("first", "second", "third", "fourth", "fifth")[number - 1]
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
