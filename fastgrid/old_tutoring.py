"""Explanations, hints and grades, for any kind of puzzle."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.errors import StoppedError
from fastgrid.core.grids import Grid, clashes
from fastgrid.core.kinds import engine_of
from fastgrid.core.options import check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Result, Status
from fastgrid.core.steps import Grade, Level, Mark, Step, listed, place
from fastgrid.core.tutor import BROKEN, SOLVED, STUCK, UNFINISHED, QuickTutor, score_of


def explain(puzzle: Puzzle, *, timeout: float | None = None, cancel: Cancel | None = None) -> list[Step]:
    """Return the steps from a blank grid to the solution, each by the easiest technique on offer.

    If they do not get there, the last is `ambiguous`, `no_solution` or `stopped`, and fixes no cell.
    """
    check_stops(timeout, cancel)
    lesson = _Lesson(puzzle, Deadline(timeout, cancel))
    steps = lesson.opening
    try:
        for step in lesson.steps(every=True):
            steps.append(step)
    except StoppedError as error:
        steps.append(_stopped(error))
    return steps


def hint(
    puzzle: Puzzle, state: Any = None, *, timeout: float | None = None, cancel: Cancel | None = None
) -> Step | None:
    """Return a `mistake` in a position, or else the easiest next step, or None if it is finished.

    The position is by default the puzzle's own state, or else the start. As in `explain`, the step
    may be `ambiguous`, `no_solution` or `stopped`.
    """
    check_stops(timeout, cancel)
    lesson = _Lesson(puzzle, Deadline(timeout, cancel))
    state = puzzle.state if state is None else state
    marks = lesson.grid.copy() if state is None else puzzle._grid(state, "the state")
    try:
        if mistake := lesson.mistake(marks):
            return mistake
        lesson.fix(_marks(marks, (marks >= 0) & (lesson.grid < 0)))
        step = next(lesson.steps(), None)
        if step is not None and len(step.cells) == np.count_nonzero(lesson.grid < 0) > 0:
            # Cells that went without saying are marked at the end, so that hints alone fill the grid.
            unsaid = _marks(lesson.grid, (marks < 0) & (lesson.grid >= 0))
            step = replace(step, cells=step.cells + unsaid)
        return step
    except StoppedError as error:
        return _stopped(error)


def grade(puzzle: Puzzle, *, timeout: float | None = None, cancel: Cancel | None = None) -> Grade:
    """Say how hard a puzzle is for a person. If it is stopped early, the grade is a lower bound."""
    check_stops(timeout, cancel)
    deadline = Deadline(timeout, cancel)
    lesson = _Lesson(puzzle, deadline)
    if lesson.clash:
        return Grade(0.0, Level.EASY, None, False, Status.NONE, False)
    effort = lesson.tutor.effort()
    score = score_of(effort.tallies, lesson.tutor.weights)
    if effort.outcome == STUCK:
        status = engine_of(puzzle).solve(puzzle, 2, deadline, 1).status
        return Grade(score, Level.EXPERT, "search", True, status, status is Status.UNKNOWN)
    status = {SOLVED: Status.UNIQUE, BROKEN: Status.NONE, UNFINISHED: Status.UNKNOWN}[effort.outcome]
    return Grade(score, effort.level, effort.technique, False, status, status is Status.UNKNOWN)


class _Lesson:
    """A position, with its kind's tutor for what has a name and its solver for the rest."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self._puzzle, self._deadline, self._engine = puzzle, deadline, engine_of(puzzle)
        self.tutor = self._engine.tutor(puzzle, deadline)
        self.grid: Grid = np.full(puzzle._shape, -1, np.int8)
        self.opening = self.tutor.opening()
        for step in self.opening:
            self.fix(step.cells)
        self.clash = False
        """Whether a given contradicts the clue in its own cell."""
        if (givens := puzzle.givens) is not None:
            self.clash = bool(clashes(givens, self.grid).any())
            if cells := _marks(givens, (givens >= 0) & (self.grid < 0)):
                self.opening.append(Step("given", "These cells are given.", cells))
                self.fix(cells)
        self._solution: Grid | None = None
        self._loose = np.zeros(puzzle._shape, np.bool_)  # cells on which two solutions were seen to differ
        self._other: Grid | None = None
        self._unique = False

    def fix(self, marks: tuple[Mark, ...]) -> None:
        for row, column, value in marks:
            self.grid[row, column] = value
        self.tutor.fix(marks)

    def steps(self, every: bool = False) -> Iterator[Step]:
        """Yield each step before it is taken or, if `every` one is wanted, perhaps after."""
        while True:
            self._deadline.insist()
            if every and isinstance(self.tutor, QuickTutor) and (taken := self.tutor.take_steps(self.grid)):
                yield from taken
                continue
            step = self.tutor.step()
            if self.clash or (step is not None and step.technique == "contradiction"):
                yield self._no_solution(None if self.clash else step)
                return
            if step is None and self.grid.min() >= 0:
                return
            step = step or self._search()
            yield step
            if not step.cells:
                return
            self.fix(step.cells)

    def _solve(self, givens: Grid | None, limit: int) -> Result:
        """Solve with other givens, or with the puzzle's own."""
        self._deadline.insist()
        puzzle = self._puzzle if givens is None else self._puzzle._replace(givens=givens)
        result = self._engine.solve(puzzle, limit, self._deadline, 1)
        if result.status is Status.UNKNOWN:
            raise StoppedError(result.reason)
        return result

    def _no_solution(self, contradiction: Step | None) -> Step:
        if contradiction is None:
            reason = self._solve(None, 1).reason or "search shows that every way of going on fails"
            return Step("no_solution", f"There is no solution: {reason}.")
        text = f"There is no solution: {contradiction.text[0].lower()}{contradiction.text[1:]}"
        return Step("no_solution", text, (), contradiction.because, contradiction.clues, contradiction.params)

    def _search(self) -> Step:
        """Return a cell that every solution agrees on, or say that none is left."""
        if self._solution is None:
            result = self._solve(self.grid, 2)
            if not result.solutions:
                return self._no_solution(None)
            self._solution, self._other = result.solutions[0], result.solutions[-1]
            self._unique = result.status is Status.UNIQUE
            self._loose |= self._solution != self._other
        for row, column in _most_hemmed_in(self.grid):
            if self._loose[row, column]:
                continue
            value = int(self._solution[row, column])
            rivals = [] if self._unique else [v for v in range(len(self.tutor.colours)) if v != value]
            others = (self._solution_with(((row, column, rival),)) for rival in rivals)
            if (other := next((grid for grid in others if grid is not None), None)) is not None:
                self._loose |= self._solution != other
                continue
            text = f"Only search will do: it shows that {place(row, column)} is {self.tutor.colours[value]}."
            return Step("search", text, ((row, column, value),), _marks(self.grid, self.grid >= 0))
        assert self._other is not None
        differ = np.argwhere(self._loose).tolist()
        text = f"The puzzle is ambiguous: its solutions differ on the {len(differ)} cells that are left."
        solutions = [self._puzzle._strings(self._solution), self._puzzle._strings(self._other)]
        return Step("ambiguous", text, params={"differ": differ, "solutions": solutions})

    def mistake(self, state: Grid) -> Step | None:
        """Return a minimal set of marks that no solution has, if there is one."""
        if wrong := _marks(state, clashes(state, self.grid)):
            return self._mistake(wrong[:1])
        own = (state >= 0) & (self.grid < 0)
        if not own.any() or self._solve(np.maximum(state, self.grid), 1).solutions:
            return None
        result = self._solve(None, 2)
        if not result.solutions:
            return self._no_solution(None)
        suspects = own & (state != result.solutions[0])
        if result.status is Status.UNIQUE:
            return self._mistake(_marks(state, suspects)[:1])
        for mark in _marks(state, suspects):
            if suspects[mark[:2]]:
                if (solution := self._solution_with((mark,))) is None:
                    return self._mistake((mark,))
                suspects &= state != solution
        # The shortest failing prefix ends in a mark that is needed. Keep it, and look before it.
        needed: tuple[Mark, ...] = ()
        marks = _marks(state, own)
        while self._solution_with(needed) is not None:
            low, high = 0, len(marks)
            while high - low > 1:
                middle = (low + high) // 2
                fails = self._solution_with(needed + marks[:middle]) is None
                low, high = (low, middle) if fails else (middle, high)
            needed, marks = (marks[low], *needed), marks[:low]
        return self._mistake(needed)

    def _solution_with(self, marks: tuple[Mark, ...]) -> Grid | None:
        givens = self.grid.copy()
        for row, column, value in marks:
            givens[row, column] = value
        return next(iter(self._solve(givens, 1).solutions), None)

    def _mistake(self, marks: tuple[Mark, ...]) -> Step:
        said = listed(f"{place(row, column)} {self.tutor.colours[value]}" for row, column, value in marks)
        return Step("mistake", f"No solution has {said}{' together' if len(marks) > 1 else ''}.", (), marks)


def _stopped(error: StoppedError) -> Step:
    return Step("stopped", f"The next step was not found: {error}.", params={"reason": str(error)})


def _marks(grid: Grid, chosen: Any) -> tuple[Mark, ...]:
    rows, columns = np.nonzero(chosen)
    return tuple(zip(rows.tolist(), columns.tolist(), grid[chosen].tolist(), strict=True))


def _most_hemmed_in(grid: Grid) -> list[list[int]]:
    """Return the undecided cells, those with the most decided neighbours first: they lead on best."""
    free = np.pad(grid < 0, 1).astype(np.int8)
    around = free[:-2, 1:-1] + free[2:, 1:-1] + free[1:-1, :-2] + free[1:-1, 2:]
    cells: list[list[int]] = np.argwhere(grid < 0)[np.argsort(around[grid < 0], kind="stable")].tolist()
    return cells
