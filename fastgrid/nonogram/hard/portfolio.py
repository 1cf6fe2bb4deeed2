"""Hard puzzles: which strategy runs when.

Search goes on while it makes progress. Belief propagation then looks for solutions, clause learning
searches near the beliefs and does the proving, and Kissat takes what is left. Every share is a count
of work, so one job is deterministic. More jobs run the later stages at once, beside the first.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from time import thread_time

from fastgrid.nonogram.hard.belief_kernels import Beliefs
from fastgrid.nonogram.hard.findings import Findings, Over
from fastgrid.nonogram.hard.kissat import run_kissat
from fastgrid.nonogram.hard.minisat import Learner
from fastgrid.nonogram.solve.search_kernels import WORK_A_CALL
from fastgrid.nonogram.solve.single_kernels import Search

# Shares of work, for each cell of the puzzle. They were tuned on seeded random boards.
_SEARCH = 25  # in the units of `board.propagate`
_NEARBY, _FIRST_LEARNING, _LEARNING = 70, 40, 3  # in propagations
_PROVING = 10**11  # propagations, over the square of the cells: proofs are quick on small boards alone

_ROUNDS_TO_FIND, _ROUNDS_TO_PROVE = 10, 3  # before clause learning starts
_SLICES_TO_PROVE = 14
_CELL_ROUNDS_BEFORE_KISSAT, _LEARNING_BEFORE_KISSAT = 1_500_000, 40_000_000
_STEPS_A_FREEZE = 60
_MOST_REPEATS = 2  # freezes in a row that find a known solution, after which beliefs are spent
_FREE_CELLS = 440, 500, 350, 480, 800  # in turn, how many of the least sure cells a nearby search may change
_LONGEST_BELIEVED_SIDE = 256  # past it one step takes too long to keep a timeout
_NODES_A_CALL = 10_000_000


def finish(found: Findings, search: Search, jobs: int) -> None:
    """Go on from a search that has had its first slices, until `found` is over."""
    with suppress(Over):
        _take_news(found, search)
        while _run_search(found, search):
            pass
        if jobs == 1:
            _alone(found, search)
        else:
            _race(found, search, jobs)


def _alone(found: Findings, search: Search) -> None:
    hunter = _Hunter(found, search, 0)
    while True:
        hunter.run(gives_up=True)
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

    hunter = _Hunter(found, search, 0)
    others = [_Hunter(found, None, job).run for job in range(2, 2 if found.puzzle.palette else jobs)]
    with ThreadPoolExecutor(jobs - 1) as pool:
        try:
            racers = [pool.submit(run, job) for job in (lambda: _kissat(found), *others)]
            with suppress(Over):
                hunter.run()
        finally:
            found.over = True
    for racer in racers:
        racer.result()


def _kissat(found: Findings) -> None:
    found.deadline.stage = "Kissat"
    run_kissat(found)


def _take_news(found: Findings, search: Search) -> bool:
    if search.over and not search.found:
        found.end(complete=True)
    if search.proved > found.proved:
        found.known, found.proved = search.proved_cells(), search.proved
    if search.found:
        return found.add(search.cells, last=search.over)
    found.poll()
    return False


def _run_search(found: Findings, search: Search) -> bool:
    """Give the search a slice. Return whether it proved a cell or found a solution."""
    proved, end = search.proved, search.work + _SEARCH * found.known.size
    while search.work < end:
        search.advance(min(end - search.work, WORK_A_CALL))
        if _take_news(found, search):
            return True
    return search.proved > proved


class _Hunter:
    """The strategies that run in this process, in rounds."""

    def __init__(self, found: Findings, search: Search | None, job: int) -> None:
        self._found, self._search, self._seeds = found, search, count(job << 32)
        self._learner: Learner | None = None
        self._rounds = 0
        self._repeats = 0 if found.puzzle.palette is None else _MOST_REPEATS  # beliefs know only one colour

    def run(self, gives_up: bool = False) -> None:
        """Work in rounds. With `gives_up`, return once it is Kissat's turn."""
        found, idle, learned = self._found, 0, 0
        rounds = 1 + _CELL_ROUNDS_BEFORE_KISSAT // found.known.size
        while not gives_up or (idle < rounds and learned < _LEARNING_BEFORE_KISSAT):
            before = len(found.solutions)
            # A proof needs search or learning, so search first gets about what learning costs to start.
            proving = found.limit != 1 and self._rounds < _ROUNDS_TO_PROVE
            slices, self._rounds = _SLICES_TO_PROVE if proving else 1, self._rounds + 1
            while self._search and slices:
                slices -= not _run_search(found, self._search)
            if self._learner is None and idle < _ROUNDS_TO_FIND and self._repeats < _MOST_REPEATS:
                self._believe(0)
            else:
                learned += self._learn(idle)
            idle, learned = (idle + 1, learned) if len(found.solutions) == before else (0, 0)

    def _learn(self, idle: int) -> int:
        """Run one round with clause learning. Return the propagations given to its plain search."""
        found, cells = self._found, self._found.known.size
        found.deadline.stage = "learning clauses"
        if self._learner is None:
            self._learner = Learner(found)
            self._learner.search(_FIRST_LEARNING * cells)
        # The plain search gets more as time passes, once a proof is wanted, and once beliefs are spent.
        share = _LEARNING * cells * (50 + idle) // 50
        if found.solutions:
            share += _PROVING // max(cells, 600) ** 2 * min(idle + 1, 10)
        if self._repeats >= _MOST_REPEATS:
            share += 3 * _NEARBY * cells
        self._learner.search(share)
        if found.solutions and share > 3 * _NEARBY * cells and idle % 4:
            return share  # a proof is under way: look for another solution only now and then
        self._believe(idle)
        return share

    def _believe(self, idle: int) -> None:
        """Freeze one set of beliefs. Once clauses are learned, search near them on the way and at the end."""
        found = self._found
        height, width = found.known.shape
        if self._repeats >= _MOST_REPEATS or max(height, width) > _LONGEST_BELIEVED_SIDE:
            return
        beliefs = Beliefs(found.puzzle, found.known)
        seed, steps = next(self._seeds), _STEPS_A_FREEZE * max(height + width, 50) // 50 + idle % 4 * 10
        stride = 1 + _NODES_A_CALL // (height * width * (height + width))
        free = min(_FREE_CELLS[idle % len(_FREE_CELLS)], (height * width - found.proved) * 4 // 5)
        for start, end, left in ((0, steps * 3 // 10, free), (steps * 3 // 10, steps, 0)):
            for step in range(start, end, stride):
                found.poll()
                stop = min(step + stride, end)
                solved_at = beliefs.anneal(seed, step, stop, steps)
                found.work["belief_steps"] += (stop if solved_at < 0 else solved_at) - step
                if solved_at >= 0:
                    self._repeats = 0 if found.add(beliefs.picture) else self._repeats + 1
                    return
            if self._learner is not None and (left or idle % 3 == 0):
                self._learner.search_near(beliefs.picture, abs(beliefs.odds), left, _NEARBY * height * width)
