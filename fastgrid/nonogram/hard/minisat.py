"""Clause learning in this process, a slice at a time, with python-sat's MiniSat.

Unlike its Kissat and CaDiCaL, it releases the GIL, and unlike its Glucose it stops as soon as its
budget is spent. On short searches it is also the fastest of them.
"""

import numpy as np
from pysat.solvers import Minisat22

from fastgrid.core.grids import Grid
from fastgrid.nonogram.hard import findings as limits
from fastgrid.nonogram.hard.cnf_kernels import encode, most_literals
from fastgrid.nonogram.hard.findings import Findings

_SLICE = 600_000  # propagations: some 50 ms
_CLAUSES_A_POLL = 20_000
_BYTES_A_LITERAL = 40  # in a solver, with its watches and variables


def formula(found: Findings) -> tuple[int, np.ndarray]:
    """Encode the puzzle with all that is proved, or end the search if that would take too much memory."""
    needed = most_literals(found.puzzle) * _BYTES_A_LITERAL
    if needed > limits.MEMORY_LIMIT:
        limit = f"the memory limit of {limits.MEMORY_LIMIT >> 20:,} MiB"
        found.end(reason=f"the formula could take {needed >> 20:,} MiB, past {limit}")
    return encode(found.puzzle, found.known, True)


class Learner:
    def __init__(self, found: Findings) -> None:
        self._found, self._solver, self._blocked = found, Minisat22(), 0
        literals = formula(found)[1]
        ends, add = np.flatnonzero(literals == 0), self._solver.add_clause
        base = 0
        for at in range(0, len(ends), _CLAUSES_A_POLL):
            found.poll()
            stops = (ends[at : at + _CLAUSES_A_POLL] - base).tolist()
            part, start = literals[base : base + stops[-1]].tolist(), 0
            for stop in stops:
                add(part[start:stop])
                start = stop + 1
            base += start

    def search(self, propagations: int) -> None:
        """Look for one more solution, or the proof that there is none."""
        self._solve([], propagations)

    def search_near(self, picture: Grid, sureness: np.ndarray, free: int, propagations: int) -> None:
        """Assume all but the `free` least sure cells of a picture, and drop each part that is refuted."""
        literals = self._found.literals(picture)
        order = np.argsort(-sureness[self._found.known < 0], kind="stable")[: max(len(literals) - free, 0)]
        self._solve([literals[at] for at in order.tolist()], propagations)

    def _solve(self, assumed: list[int], propagations: int) -> None:
        found, solver = self._found, self._solver
        for solution in found.solutions[self._blocked :]:
            solver.add_clause([-lit for lit in found.literals(solution)])
            self._blocked += 1
        before = solver.accum_stats()
        while propagations > 0:
            found.poll()
            solver.prop_budget(min(propagations, _SLICE))
            # With `expect_interrupt`, the binding releases the GIL and leaves signals alone.
            satisfied = solver.solve_limited(assumed, expect_interrupt=True)
            after = solver.accum_stats()
            propagations -= after["propagations"] - before["propagations"] + len(assumed)
            found.work["conflicts"] += after["conflicts"] - before["conflicts"]
            before = after
            if satisfied:
                found.add_model(solver.get_model())
                return
            if satisfied is not None:
                refuted = set(solver.get_core() or ()) if assumed else None
                if not refuted:
                    found.end(complete=True)
                assumed = [lit for lit in assumed if lit not in (refuted or ())]
