"""Hard puzzles: which strategy runs when.

When the plain search stalls, two more join it. A walk finds solutions where there are many, and a search
that counts the sea does the proving where there is little. Every share is a count of work, so one job is
deterministic. With more jobs, the strategies race.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from threading import Lock
from time import thread_time
from typing import NamedTuple

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import StoppedError
from fastgrid.core.grids import Grid
from fastgrid.nurikabe._engine import Solver
from fastgrid.nurikabe.check.answers import judge_block
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.nurikabe.solve.counting import Counting, Island, slack
from fastgrid.nurikabe.solve.walk import Walker


class Tuning(NamedTuple):
    """Tuned on seeded boards by `python -m bench.nurikabe_tuner`."""

    size_cost: int = 40
    slope: int = 3
    pool_cost: int = 40
    sweeps: int = 500
    """The moves that a first walk tries, for each cell. Later walks are longer."""
    rounds_to_find: int = 12
    """After each so many rounds in which the walk finds nothing, it gets a smaller share."""
    slack_percent: int = 200
    """The most slack, as a share of the board's width and height together, at which counting is worth it."""
    counting_share: int = 2
    """The slices of search with counting, for each without."""


_SLICE = 400_000  # of work: some milliseconds
_WORK_A_STEP = 2  # of the walk
_SLICES_BEFORE_COUNTING = 2  # writing its clauses takes about as long
_MOST_SLICES = 16  # of search, for each of the walk
_SHORT_SEA = 6  # in sides of a square as big as the largest island: going round it takes over 4

Strategy = Iterator[None]
"""Does a slice of work for each item."""


class Portfolio:
    """Goes on from a solver that has stalled. Racing threads share it, and it is their cancel signal."""

    def __init__(
        self,
        puzzle: Nurikabe,
        solver: Solver,
        solutions: list[Grid],
        limit: int | None,
        tuning: Tuning | None = None,
    ) -> None:
        self.solutions, self.complete = solutions, False
        self.reason: str | None = None
        self._puzzle, self._limit, self._tuning = puzzle, limit, tuning or Tuning()
        self._solvers, self._start = [solver], solver.position()
        self._seen = {solution.tobytes() for solution in solutions}
        self._lock, self._over, self._steps = Lock(), False, 0
        self._slack = slack(puzzle.clues)
        self._most_slack = self._tuning.slack_percent * (puzzle.width + puzzle.height) // 100
        self._nearest = 0  # the fewest faults that a walk has had, once one has ended

    def is_set(self) -> bool:
        return self._over

    def counters(self) -> tuple[int, int, int, int]:
        """As a solver's, for all the strategies together."""
        depth, probes, _, _ = self._solvers[0].counters()
        _, _, conflicts, work = map(sum, zip(*(solver.counters() for solver in self._solvers), strict=True))
        return depth, probes, conflicts, work + _WORK_A_STEP * self._steps

    def run(self, deadline: Deadline, jobs: int) -> None:
        if jobs == 1:
            self._work(self._with_walk(self._searches(deadline), deadline))
        else:
            self._race(deadline, jobs)

    def _race(self, deadline: Deadline, jobs: int) -> None:
        """The search that suits the board has a job to itself. The other shares one with a walk."""
        racing = _Racing(deadline, self)
        main, other = self._search(self._solvers[0], racing), self._counted(racing)
        if self._is_tight():
            main, other = other, main
        second = self._walk(racing, 0) if self._slack is None else self._with_walk(other, racing)
        strategies = [second, *(self._walk(racing, seed) for seed in range(1, jobs - 1))]

        def timed(strategy: Strategy) -> float:
            began = thread_time()
            self._work(strategy)
            return thread_time() - began

        with ThreadPoolExecutor(jobs - 1) as pool:
            try:
                racers = [pool.submit(timed, strategy) for strategy in strategies]
                self._work(main)
            finally:
                self._over = True
        deadline.cpu_elsewhere += sum(racer.result() for racer in racers)

    def _is_tight(self) -> bool:
        """Whether counting should help: its budget is low, or the sea can hardly go round some island."""
        if self._slack is None:
            return False
        clues = self._puzzle.clues
        sea, largest = clues.size - int(clues.sum()), int(clues.max())
        return self._slack <= self._most_slack or sea**2 < _SHORT_SEA**2 * largest

    def _work(self, strategy: Strategy) -> None:
        try:
            while not self._over:
                next(strategy)
        except StoppedError as error:
            self._end(reason=str(error))
        except MemoryError:
            self._end(reason="memory ran out")
        finally:
            self._over = True

    def _end(self, *, complete: bool = False, reason: str | None = None) -> None:
        with self._lock:
            if not self._over:
                self._over, self.complete, self.reason = True, complete, reason

    def _add(self, solution: Grid) -> None:
        with self._lock:
            if not self._over and (key := solution.tobytes()) not in self._seen:
                self._seen.add(key)
                self.solutions.append(solution)
                self._over = len(self.solutions) == self._limit

    def _with_walk(self, search: Strategy, deadline: Deadline) -> Strategy:
        """The walk's share shrinks while it finds nothing, and faster if it stays far from a solution."""
        walk, idle = self._walk(deadline, 0), 0
        while True:
            found = len(self.solutions)
            yield next(walk)
            idle = 0 if self._limit and len(self.solutions) > found else idle + 1
            slices = 1 + idle * max(self._nearest, 1) // self._tuning.rounds_to_find
            yield from islice(search, min(slices, _MOST_SLICES))

    def _searches(self, deadline: Deadline) -> Strategy:
        plain, counted = self._search(self._solvers[0], deadline), self._counted(deadline)
        yield from islice(plain, _SLICES_BEFORE_COUNTING if self._is_tight() else None)
        while True:
            yield from islice(counted, self._tuning.counting_share)
            yield next(plain)

    def _search(self, solver: Solver, deadline: Deadline) -> Strategy:
        while True:
            deadline.stage = "learning clauses"
            end = _work_of(solver) + _SLICE
            while not self._over and (left := end - _work_of(solver)) > 0:
                if (solution := solver.resume(left, deadline)) is not None:
                    self._add(solution)
                elif solver.complete:
                    self._end(complete=True)
            deadline.insist()
            yield

    def _counted(self, deadline: Deadline) -> Strategy:
        solver = counting_solver(self._puzzle, self._start, self._most_slack, deadline)
        self._solvers.append(solver)
        yield from self._search(solver, deadline)

    def _walk(self, deadline: Deadline, seed: int) -> Strategy:
        puzzle, tuning, steps = self._puzzle, self._tuning, _SLICE // _WORK_A_STEP
        walker = Walker(puzzle._numbers, self._start, seed, tuning.size_cost, tuning.slope, tuning.pool_cost)
        numbers, shapes = puzzle.clues.ravel(), np.array([puzzle._shape], np.int64)
        for walk in count(1):
            left = tuning.sweeps * self._start.size * (walk & -walk)
            while left > 0:
                deadline.insist()
                solution = walker.walk(min(left, steps))
                self._steps, left = self._steps + min(left, steps), left - steps
                is_new = solution is not None and solution.tobytes() not in self._seen
                if solution is not None and is_new and judge_block(numbers, shapes, solution.ravel())[0]:
                    self._add(solution)
                    left += steps  # there may be more nearby
                yield
            self._nearest = walker.nearest
            walker.restart()


def counting_solver(puzzle: Nurikabe, known: Grid, most_slack: int, deadline: Deadline) -> Solver:
    """Return a solver, ready to resume, that also counts the sea. `known` must be settled by the rules."""
    solver = Solver(puzzle._numbers, puzzle._shape)
    solver.give(known)
    variables, literals = solver.lay_out()
    sizes: Sequence[int] = puzzle.clues[puzzle.clues != 0].tolist()
    sea, *takes = literals.tolist()
    islands = [Island(*pair) for pair in zip(sizes, takes, strict=True)]
    counting = Counting(sea, islands, variables, most_slack, deadline)
    solver.start(counting.variables, np.array(counting.clauses, np.int32))
    return solver


def _work_of(solver: Solver) -> int:
    return solver.counters()[3]


class _Racing(Deadline):
    """Ends with another deadline, or when the race is over."""

    def __init__(self, deadline: Deadline, over: Portfolio) -> None:
        super().__init__(None, over)
        self._outer = deadline

    def stopped(self) -> str | None:
        return self._outer.stopped() or super().stopped()
