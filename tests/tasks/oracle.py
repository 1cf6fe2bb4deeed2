"""What each level decides in a position, by slow sets of options."""

from itertools import product

import numpy as np
from nonogram.colour.oracle import narrowed

from fastgrid.nurikabe._engine import TECHNIQUES, deductions

EASY_RULES, SOLVER_RULES = TECHNIQUES.index("last_cell"), TECHNIQUES.index("just_enough_room") + 1


def as_grid(shape, marks):
    grid = np.full(shape, -1, np.int8)
    for cell, value in marks:
        grid.flat[cell] = value
    return grid


def nurikabe_wave(puzzle, state, rules):
    """The marks of the first so many techniques, or None on a contradiction."""
    found = [deductions(puzzle._numbers, puzzle._shape, state, rule) for rule in range(rules)]
    marks = None if None in found else {mark for each in found for mark in each}
    return marks if marks is not None and len(dict(marks)) == len(marks) else None


def nurikabe_deducible(puzzle, state):
    def refuted(cell, value, waves):
        trial, marks = state.copy(), [(cell, value)]
        while marks and waves:
            trial = np.maximum(trial, as_grid(state.shape, marks))
            marks, waves = nurikabe_wave(puzzle, trial, SOLVER_RULES), waves - 1
        return marks is None

    def what_ifs(waves):
        suppositions = product(np.flatnonzero(state < 0).tolist(), (0, 1))
        return [(cell, 1 - value) for cell, value in suppositions if refuted(cell, value, waves)]

    direct = nurikabe_wave(puzzle, state, EASY_RULES) or nurikabe_wave(puzzle, state, len(TECHNIQUES))
    return as_grid(state.shape, direct or what_ifs(3) or what_ifs(state.size))


class Lines:
    """A nonogram. A position is a list of sets, one for each cell."""

    def __init__(self, puzzle, state):
        cells, self.state = np.arange(state.size).reshape(state.shape), state
        self.cells = [*cells.tolist(), *cells.T.tolist()]
        self.clues = [
            [run if puzzle.palette else (run, 1) for run in c] for c in puzzle.rows + puzzle.columns
        ]
        self.start = [set(range(len(puzzle._chars))) if value < 0 else {value} for value in state.flat]

    def through(self, cell):
        return {line for line, cells in enumerate(self.cells) if cell in cells}

    def wave(self, options, lines):
        left = list(options)
        for line in lines:
            seen = narrowed(self.clues[line], [options[cell] for cell in self.cells[line]])
            for cell, values in zip(self.cells[line], seen or [set()] * len(self.cells[line]), strict=True):
                left[cell] = left[cell] & values
        return left if all(left) else None

    def changed(self, before, after):
        return {
            line for cell, values in enumerate(after) if values != before[cell] for line in self.through(cell)
        }

    def refutes_briefly(self, options, cell):
        for first in self.through(cell):
            one = self.wave(options, [first])
            two = one and self.wave(one, self.changed(options, one) - {first})
            rows = len(self.state)
            beside = [
                n for n in (first - 1, first + 1) if 0 <= n < len(self.cells) and (n < rows) == (first < rows)
            ]
            if not two or not all(self.wave(two, [line]) for line in beside):
                return True
        return False

    def refutes(self, options, cell):
        lines = self.through(cell)
        while lines and (left := self.wave(options, lines)):
            options, lines = left, self.changed(options, left)
        return bool(lines)

    def deducible(self, refutes=None):
        options, found = self.start, {}
        while True:
            left = self.wave(options, range(len(self.cells)))
            if left == options and refutes and not found:
                left = [
                    {
                        v
                        for v in values
                        if len(values) == 1 or not refutes([*options[:at], {v}, *options[at + 1 :]], at)
                    }
                    for at, values in enumerate(options)
                ]
            found |= {
                at: min(values) for at, values in enumerate(left) if len(values) == 1 < len(options[at])
            }
            left = [options[at] if at in found else values for at, values in enumerate(left)]
            if left == options:
                return as_grid(self.state.shape, found.items())
            options = left

    def by_what_if(self):
        brief = self.deducible(self.refutes_briefly)
        return brief if brief.max() >= 0 else self.deducible(self.refutes)
