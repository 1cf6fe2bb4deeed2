"""Tune the Nurikabe portfolio on seeded boards: `python -m bench.nurikabe_tuner`.

It scales one constant at a time, and keeps a change that lowers the geometric mean of the work. Work is
counted, not timed, so a run repeats exactly.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import geometric_mean

import fastgrid as fg
from bench.nurikabe_solving import giants
from fastgrid.core.deadline import Deadline, PollLimit
from fastgrid.nurikabe._engine import Solver
from fastgrid.nurikabe.solve.portfolio import Portfolio, Tuning

_FLOOR = 1_000_000  # added to each board's work: a user has waited about that long when the portfolio starts
_LEAST_GAIN = 0.02


def work(puzzle: fg.Nurikabe, tuning: Tuning, polls: int) -> int | None:
    """Return the portfolio's work, doubled if it gets no verdict, or None if the board has no need of it."""
    solver = Solver(puzzle._numbers, puzzle._shape)
    solutions, _, _ = solver.solve(2, Deadline(), True, _FLOOR)
    if not solver.stalled:
        return None
    portfolio, before = Portfolio(puzzle, solver, solutions, 2, tuning), solver.counters()[3]
    portfolio.run(PollLimit(Deadline(), polls), 1)
    return (portfolio.counters()[3] - before) * (2 if portfolio.reason else 1)


def tune(boards: Sequence[fg.Nurikabe], polls: int, factors: Sequence[float]) -> Tuning:
    def cost(tuning: Tuning) -> float:
        return geometric_mean(_FLOOR + (work(board, tuning, polls) or 0) for board in boards)

    best = Tuning()
    boards = [board for board in boards if work(board, best, 1) is not None]
    least = cost(best)
    print(f"{len(boards)} hard boards; {least:,.0f} for {best}", flush=True)
    for factor in factors:
        for name in Tuning._fields:
            for scale in factor, 1 / factor:
                trial = best._replace(**{name: max(1, round(getattr(best, name) * scale))})
                if (figure := cost(trial)) < least * (1 - _LEAST_GAIN):
                    best, least = trial, figure
                    print(f"{least:,.0f} for {best}", flush=True)
                    break
    return best


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=12, help="boards of each sort and size")
    parser.add_argument("--polls", type=int, default=150, help="a board's ration, in some milliseconds each")
    parser.add_argument("--factors", type=float, nargs="+", default=[1.6, 1.25], help="one for each pass")
    options = parser.parse_args()
    print(tune(giants(options.seed, options.count), options.polls, options.factors))


if __name__ == "__main__":
    main()
