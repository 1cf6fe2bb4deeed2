"""Hard puzzles: which strategy runs when.

Search goes on while it makes progress. Belief propagation then looks for solutions, clause learning
searches near the beliefs and does the proving, and Kissat takes what is left. Every share is a count
of work, so one job is deterministic. More jobs run the later stages at once, beside the first.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle
from math import ceil, inf
from time import thread_time

import numpy as np

from fastgrid.core.result import Fault, Result, verdict
from fastgrid.engine.catalogue import catalogue_of
from fastgrid.nonogram._engine import COUNTERS, METHODS, Search
from fastgrid.nonogram.hard.belief_kernels import LOOK_EVERY, MOVING, SOLVED, Beliefs, Freezing
from fastgrid.nonogram.hard.findings import Findings, Over
from fastgrid.nonogram.hard.kissat import run_kissat
from fastgrid.nonogram.hard.learning import Learner, has_room_for_two
from fastgrid.nonogram.solve.search_kernels import WORK_A_CALL

# `python -m bench.tuning` tunes these on seeded random boards. Work is for each cell, in a stage's own units.
_SEARCH = 12  # a slice of the search
_SLICES_TO_PROVE = 16  # in each round before clause learning starts, if a proof may be wanted
_ROUNDS_TO_FIND = 4  # before clause learning starts
_NEARBY = 100  # clause learning near the beliefs
_FREE_CELLS = 280  # how many of the least sure cells that may change at first
_LEARNING = 5  # free clause learning in the first round, ...
_GROWTH = 2.0  # ... and how much more in each round that brings no news
_ROUNDS_TOGETHER = 12  # with no news, before the free search gets a solver of its own
_EXTRA_DECAY = 0.05  # how much faster than at the core's own rate the activity of variables decays
# The length of a freeze on a 25×25, as `Freezing.steps`: before clause learning starts, and after.
_FIRST_STEPS, _STEPS = 30, 55
_MEMORY, _DAMPING = 0.85, 0.3  # see `Freezing`; one set of beliefs in three is damped
_FIRST_NOISE, _NOISE = 0.4, 0.8

# The steps after which beliefs are handed to clause learning, in turn. So early, they still know what they
# are unsure of. None is a slow freeze with a short memory, which often ends a line or two from a solution.
_HANDOVERS = 18, 24, 15, 21, None
_SLOW_STEPS, _SHORT_MEMORY, _LAST_PULL = 90, 0.4, 1.5
# On a large board, two rounds in three are long runs, which grow longer as the rounds go by.
_LONG_RUNS_FROM = 2000  # cells times colours
# One has no pull. Where the clues say enough, as on a half-filled board, beliefs then settle within a few
# cells in a hundred of a solution. The least pull stops that.
_CELLS_A_STEP, _CALM_NOISE, _CALM_DAMPING = 30, 0.15, 0.5
# The other is a very slow freeze with much noise, for sparse boards, whose many solutions lie far apart.
_LONG_STEPS, _LOUD_NOISE, _LONG_PULL = 1200, 2.0, 0.6
_FREE_SHARE = 0.12  # of the cells, where that is more than _FREE_CELLS; _NEARBY then grows in step
_PROVING = 10**11  # work, over the square of the cells: proofs are quick on small boards alone
_WORK_BEFORE_KISSAT = 250_000_000
_LARGE = 2500  # cells. On larger boards, beliefs are so much the better hope that Kissat waits longer
_MOST_REPEATS = 2  # freezes in a row that find a known solution, after which beliefs are spent
# Past this side, or so many cells times colours, one step takes too long to keep a timeout.
_LONGEST_BELIEVED_SIDE, _MOST_BELIEVED = 256, 1 << 17
_NODES_A_CALL = 2_000_000


def finish(found: Findings, search: Search, jobs: int) -> Result:
    """Go on from a search that has stalled, until `found` is over."""
    with suppress(Over):
        _take_news(found, search)
        while _run_search(found, search):
            pass
        if jobs == 1:
            _alone(found, search)
        else:
            _race(found, search, jobs)
    news = search.news
    method = METHODS[2 if found.work or news["guesses"] else news["probes"] > 0]
    stats = {"method": method, **{name: news[name] for name in COUNTERS}, **found.work}
    result = verdict(found.solutions, found.complete, found.limit, found.known, found.reason, stats)
    if found.complete and not found.solutions:
        result.reason = str(catalogue_of(None).template("nonogram", "search_fails"))
        result.fault = Fault("search", result.reason, ())
    return result


def _alone(found: Findings, search: Search) -> None:
    own = _Strategies(found, search, 0)
    while True:
        own.run(gives_up=True)
        _kissat(found)


def _race(found: Findings, search: Search, jobs: int) -> None:
    def run(job: Callable[[], None]) -> None:
        began = thread_time()
        try:
            with suppress(Over):
                while True:
                    job()
        finally:
            found.over = True
            found.deadline.cpu_elsewhere += thread_time() - began

    own = _Strategies(found, search, 0)
    others = [_Strategies(found, None, job).run for job in range(2, jobs)]
    with ThreadPoolExecutor(jobs - 1) as pool:
        try:
            racers = [pool.submit(run, job) for job in (lambda: _kissat(found), *others)]
            with suppress(Over):
                own.run()
        finally:
            found.over = True
    for racer in racers:
        racer.result()


def _kissat(found: Findings) -> None:
    found.deadline.stage = "Kissat"
    run_kissat(found)


def _take_news(found: Findings, search: Search) -> bool:
    news = search.news
    if news["over"] and not news["found"]:
        found.end(complete=True)
    if news["proved"] > found.proved:
        found.known, found.proved = search.proved_cells(), news["proved"]
    if (solution := search.solution()) is not None:
        return found.add(solution, last=bool(news["over"]))
    found.poll()
    return False


def _run_search(found: Findings, search: Search) -> bool:
    """Give the search a slice. Return whether it proved a cell or found a solution."""
    proved, end = search.news["proved"], search.news["work"] + _SEARCH * found.known.size
    while (left := end - search.news["work"]) > 0:
        search.advance(min(left, WORK_A_CALL))
        if _take_news(found, search):
            return True
    return search.news["proved"] > proved


class _Strategies:
    """The strategies that run in this process, in rounds."""

    def __init__(self, found: Findings, search: Search | None, job: int) -> None:
        self._found, self._search, self._seeds = found, search, count(job << 32)
        self._learner: Learner | None = None
        self._free_learner: Learner | None = (
            None  # for a long free search, whose clauses the others crowd out
        )
        self._beliefs: Beliefs | None = None
        self._rounds, self._handovers = 0, cycle(_HANDOVERS)
        believable = max(found.known.shape) <= _LONGEST_BELIEVED_SIDE and found.variables <= _MOST_BELIEVED
        self._repeats = 0 if believable else _MOST_REPEATS

    def run(self, gives_up: bool = False) -> None:
        """Work in rounds. With `gives_up`, return once it is Kissat's turn."""
        found, idle, learned = self._found, 0, 0
        while not gives_up or learned < _WORK_BEFORE_KISSAT * self._kissat_delay():
            before, early = len(found.solutions), self._rounds < _ROUNDS_TO_FIND
            slices = _SLICES_TO_PROVE if early and found.limit != 1 else 1
            while self._search and slices > 0:
                slices -= not _run_search(found, self._search)
            if early and self._repeats < _MOST_REPEATS:
                self._freeze(_FIRST_STEPS, _MEMORY, _FIRST_NOISE, None)
            else:
                learned += self._learn(idle)
            self._rounds += 1
            idle, learned = (idle + 1, learned) if len(found.solutions) == before else (0, 0)

    def _kissat_delay(self) -> float:
        believing = not self._found.solutions and self._repeats < _MOST_REPEATS
        return max(self._found.known.size / _LARGE, 1) ** 2 if believing else 1

    def _learn(self, idle: int) -> int:
        """Run one round with clause learning. Return the work given to its free search."""
        found, cells = self._found, self._found.known.size
        found.deadline.stage = "learning clauses"
        if self._learner is None:
            self._learner = Learner(found, 1 + _EXTRA_DECAY)
        if self._free_learner is None and idle >= _ROUNDS_TOGETHER and has_room_for_two(found):
            self._free_learner = Learner(found, 1 + _EXTRA_DECAY)
        before, nearby = len(found.solutions), int(_NEARBY * cells)
        if found.solutions and idle < 2:  # solutions come in clusters
            self._learner.search_near(found.solutions[-1], np.zeros(cells, np.float32), cells, nearby)
        if len(found.solutions) > before:
            return 0
        # The free search gets more as time passes, once a proof is wanted, and once beliefs are spent.
        share = int((_LEARNING + _GROWTH * idle) * cells)
        if found.solutions:
            share += _PROVING // max(cells, 600) ** 2 * min(idle + 1, 10)
        if self._repeats >= _MOST_REPEATS:
            share += 3 * nearby
        elif beliefs := self._believe_for_learning():
            free = min(int(max(_FREE_CELLS, _FREE_SHARE * cells)), (cells - found.proved) * 4 // 5)
            work = int(nearby * max(free / _FREE_CELLS, 1))
            self._learner.search_near(beliefs.picture, beliefs.sureness, free, work)
        if len(found.solutions) == before:
            (self._free_learner or self._learner).search(share)
        return share

    def _believe_for_learning(self) -> Beliefs | None:
        turn, growth = (self._rounds - _ROUNDS_TO_FIND) % 3, (self._rounds / _ROUNDS_TO_FIND) ** 0.5
        if self._found.variables >= _LONG_RUNS_FROM and turn == 0:
            settling = Freezing(inf, _MEMORY, _CALM_DAMPING, _CALM_NOISE)
            return self._believe(next(self._seeds), settling, self._found.known.size / _CELLS_A_STEP * growth)
        if self._found.variables >= _LONG_RUNS_FROM and turn == 2:
            freezing = Freezing(_LONG_STEPS * growth, _SHORT_MEMORY, 0, _LOUD_NOISE)
            return self._believe(next(self._seeds), freezing, _LONG_PULL * freezing.steps)
        if handover := next(self._handovers):
            return self._freeze(_STEPS, _MEMORY, _NOISE, handover)
        return self._freeze(_SLOW_STEPS, _SHORT_MEMORY, _NOISE, None)

    def _freeze(self, steps: float, memory: float, noise: float, last: int | None) -> Beliefs | None:
        seed, steps = next(self._seeds), steps * max(sum(self._found.known.shape), 50) / 50
        freezing = Freezing(steps, memory, _DAMPING * (seed % 3 == 1), noise)
        return self._believe(seed, freezing, last or _LAST_PULL * steps)

    def _believe(self, seed: int, freezing: Freezing, steps: float) -> Beliefs | None:
        """Run fresh beliefs for some steps, or until frozen. Return them if they fall short of a solution."""
        found, known = self._found, self._found.known
        if self._beliefs is None or self._beliefs.known is not known:
            self._beliefs = Beliefs(found.puzzle, known)
        beliefs, step, outcome, last = self._beliefs, 0, MOVING, LOOK_EVERY * ceil(steps / LOOK_EVERY)
        while outcome == MOVING and step < last:
            found.poll()
            start = step
            step, outcome = beliefs.anneal(
                seed, step, min(step + 1 + _NODES_A_CALL // beliefs.nodes, last), freezing
            )
            found.work["belief_steps"] += step - start
        if outcome != SOLVED:
            return beliefs
        self._repeats = 0 if found.add(beliefs.picture.copy()) else self._repeats + 1
        return None
