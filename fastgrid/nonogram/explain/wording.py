"""A deduction in one line, as a step with its sentence."""

from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette, colour_names
from fastgrid.core.steps import Mark, Step, listed
from fastgrid.nonogram.explain import plain_kernels as plain
from fastgrid.nonogram.explain.tutor_kernels import name_cells
from fastgrid.nonogram.line._single import narrow
from fastgrid.nonogram.model import as_pairs, clue_text, spans_of

TECHNIQUES = (
    "empty_line",
    "full_line",
    "finished_line",
    "overlap",
    "finished_run",
    "gap_too_small",
    "out_of_reach",
    "all_placements_agree",
    "what_if",
    "what_if",
)
"""By their numbers in compiled code."""

COLOURS = "blank", "filled"

_Part = tuple[range, dict[str, Any]]
"""A stretch that one sentence can cover, with its parameters."""


class Line:
    """A row or a column, and its clue. In colour, it only words what it is told."""

    def __init__(self, number: int, height: int, clue: list[Any], palette: Palette | None = None) -> None:
        self._palette, self.names = palette, COLOURS if palette is None else colour_names(palette)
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

    def solve(self, cells: Grid) -> Grid | None:
        return narrow(self.clue, cells, False)

    def contradiction(self, cells: Grid) -> Step:
        text = f"{self._name()} could not hold its clue {self._clue_text()}."
        return self._step("contradiction", text, (), cells, {"rule": self._kind})

    def easiest_step(self, cells: Grid) -> Step:
        """Return the most that the easiest technique says of one run or gap. It must say something."""
        solved, (techniques, bounds) = self.solve(cells), self._name_cells(cells)
        assert solved is not None
        new = np.flatnonzero(solved != cells).tolist()
        technique = min(techniques[at] for at in new)
        new = [at for at in new if techniques[at] == technique]
        return self.best_part(technique, cells, solved, new, self._parts(technique, cells, bounds))

    def best_part(
        self, technique: int, cells: Grid, solved: Grid, new: list[int], parts: list[_Part]
    ) -> Step:
        covered = [[at for at in new if at in part] for part, _ in parts]
        best = max(range(len(parts)), key=lambda k: len(covered[k]))
        return self.deduction(technique, cells, solved, covered[best], parts[best][1])

    def step_to(self, cells: Grid, wanted: list[int]) -> Step:
        """Return one step that decides the wanted cells, and no others."""
        solved, (techniques, bounds) = self.solve(cells), self._name_cells(cells)
        assert solved is not None
        if len({techniques[at] for at in wanted}) == 1:
            for part, params in self._parts(techniques[wanted[0]], cells, bounds):
                if all(at in part for at in wanted):
                    return self.deduction(techniques[wanted[0]], cells, solved, wanted, params)
        return self.deduction(plain.PLAIN, cells, solved, wanted, {})

    def ruling_out(self, cells: Grid, values: dict[int, list[int]]) -> Step:
        """Return the link of a chain which says that the cells at some places cannot have these values."""
        places: dict[str, list[int]] = {}
        for at, ruled_out in values.items():
            places.setdefault(either(ruled_out, self.names), []).append(at)
        text = "; ".join(f"{self._places(some)} cannot be {names}" for names, some in places.items())
        excluded = [list(self.mark(at, value)) for at, ruled_out in values.items() for value in ruled_out]
        return self._step("rule_out", f"{self._name()}: {text}.", (), cells, {"excluded": excluded})

    def overlaps(self, bounds: list[int]) -> list[_Part]:
        """Return what each run surely covers, from its first and last start."""
        parts = []
        for j, (length, _) in enumerate(as_pairs(self.clue)):
            first, last = bounds[2 * j + 1], bounds[2 * j] + length - 1
            parts.append((range(first, last + 1), {"run": j, "length": length, "first": first, "last": last}))
        return parts

    def _name_cells(self, cells: Grid) -> tuple[list[int], list[int]]:
        techniques, bounds = np.empty(len(cells), np.int8), np.zeros(2 * len(self.clue), np.int32)
        scratch = np.zeros(2 * (plain.PLAIN + 1) * (len(cells) // 64 + 1), np.uint64)
        name_cells(np.array(self.clue, np.int32), cells, scratch, techniques, bounds)
        return techniques.tolist(), bounds.tolist()

    def _parts(self, technique: int, cells: Grid, bounds: list[int]) -> list[_Part]:
        if technique == plain.OVERLAP:
            return self.overlaps(bounds)
        if technique == plain.FINISHED_RUN:
            blocks = _stretches(np.flatnonzero(cells == 1).tolist())
            return [
                (range(first - 1, last + 2), {"length": last + 1 - first, "first": first, "last": last})
                for first, last in blocks
                if self._is_finished(cells, first, last)
            ]
        if technique == plain.GAP_TOO_SMALL:
            gaps = _stretches(np.flatnonzero(cells != 0).tolist())
            return [(range(first, last + 1), {"first": first, "last": last}) for first, last in gaps]
        return [(range(len(cells)), {})]

    def _is_finished(self, cells: Grid, first: int, last: int) -> bool:
        solved = self.solve(cells)
        assert solved is not None
        return all(solved[at] == 0 for at in (first - 1, last + 1) if 0 <= at < len(cells))

    def deduction(
        self, technique: int, cells: Grid, solved: Grid, new: list[int], params: dict[str, Any]
    ) -> Step:
        marks = tuple(self.mark(at, int(solved[at])) for at in new)
        if technique == plain.EMPTY_LINE:
            text = "the clue is 0, so every cell is blank"
        elif technique == plain.FULL_LINE:
            text = f"the clue {self._clue_text()} takes up the whole {self._kind}, so it fits only one way"
        elif technique == plain.FINISHED_LINE:
            text = f"every run is in place, so {self._are_blank(new)}"
        elif technique == plain.OVERLAP:
            text = f"{self._run_name(params['run'])} covers {self._stretch(params)} wherever it starts"
        elif technique == plain.FINISHED_RUN:
            text = f"the {params['length']} at {self._stretch(params)} is finished, so {self._are_blank(new)}"
        elif technique == plain.GAP_TOO_SMALL:
            text = f"the gap at {self._stretch(params)} is too small for any run that could go there"
        elif technique == plain.OUT_OF_REACH:
            text = f"no run can reach {self._places(new)}"
        else:
            does = []
            for value in sorted(set(solved[new].tolist()), key=lambda value: (value == 0, value)):
                places, name = self._places([at for at in new if solved[at] == value]), self.names[value]
                inked = f"makes {places} {name}" if self._palette else f"fills {places}"
                does.append(inked if value else f"leaves {places} blank")
            text = f"every way to place {self._clue_text()} {', and '.join(does)}"
        bare = technique == plain.OVERLAP and params["last"] + 1 - params["first"] == (
            params["length"] - (len(cells) + 1 - sum(spans_of(self.clue)))
        )
        if bare or technique <= plain.FULL_LINE:  # the clue alone says so
            cells = np.full_like(cells, -1)
        return self._step(TECHNIQUES[technique], f"{self._name()}: {text}.", marks, cells, params)

    def _step(
        self, technique: str, text: str, marks: tuple[Mark, ...], cells: Grid, params: dict[str, Any]
    ) -> Step:
        return Step(technique, text, marks, self.marks(cells), ((self._kind, self._index),), params)

    def _name(self) -> str:
        return f"{self._kind.capitalize()} {self._index + 1}"

    def _clue_text(self) -> str:
        return clue_text(self.clue, self._palette)

    def _run_name(self, run: int) -> str:
        number, (length, colour) = self.clue[run], as_pairs(self.clue)[run]
        name = f"{self.names[colour]} {length}" if self._palette else length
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


def either(values: list[int], names: tuple[str, ...]) -> str:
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
