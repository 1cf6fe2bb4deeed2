"""Tunes the constants of the hard-nonogram portfolio on seeded random boards: `python -m bench.tuning`.

It moves one constant at a time, down and up, and keeps a move that saves more than noise would. The time of
a hard board is a lottery, so each counts as its square root: the tail matters, but no one board decides.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from time import process_time

import fastgrid as fg
from bench.hard import colour_boards
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.hard import portfolio
from fastgrid.nonogram.workloads import RANDOM, random_nonograms

# Each constant, and the factor by which it is moved.
CONSTANTS = {
    "_ROUNDS_TO_FIND": 2,
    "_SEARCH": 2,
    "_SLICES_TO_PROVE": 2,
    "_FIRST_STEPS": 1.3,
    "_STEPS": 1.4,
    "_MEMORY": 1.08,
    "_FIRST_NOISE": 2,
    "_NOISE": 2,
    "_DAMPING": 1.6,
    "_CELLS_A_STEP": 2,
    "_CALM_NOISE": 2,
    "_CALM_DAMPING": 1.4,
    "_LONG_STEPS": 2,
    "_LOUD_NOISE": 1.4,
    "_FREE_SHARE": 1.5,
    "_NEARBY": 2,
    "_FREE_CELLS": 1.2,
    "_LEARNING": 2,
    "_GROWTH": 2,
    "_ROUNDS_TOGETHER": 2,
    "_EXTRA_DECAY": 2,
}
_WORTHWHILE, _TIMEOUT = 0.96, 1.0


def cost(boards: Sequence[tuple[Puzzle, int]]) -> tuple[float, float]:
    """Return the sum of the square roots of the boards' CPU seconds, and the sum of those seconds."""
    seconds = []
    for puzzle, limit in boards:
        began = process_time()
        fg.solve(puzzle, limit=limit, timeout=_TIMEOUT)
        seconds.append(process_time() - began)
    return sum(time**0.5 for time in seconds), sum(seconds)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CONSTANT", help=f"of {', '.join(CONSTANTS)}")
    parser.add_argument("--small", type=int, default=3000, help="how many 25×25s, for one solution")
    parser.add_argument("--large", type=int, default=60, help="how many 50×50s, for two")
    parser.add_argument("--huge", type=int, default=10, help="how many 80×80s, for one")
    parser.add_argument("--colour", type=int, default=40, help="how many boards in colour, for one")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(CONSTANTS):
        parser.error(f"no such constant: {', '.join(sorted(unknown))}")
    boards = [(puzzle, 1) for puzzle in random_nonograms(options.small, 25, 0.5, 0.35, options.seed)]
    boards += [(puzzle, 2) for puzzle in RANDOM.instances(50, count=options.large, seed=options.seed)]
    boards += [(puzzle, 1) for puzzle in RANDOM.instances(80, count=options.huge, seed=options.seed)]
    boards += [(puzzle, 1) for puzzle in colour_boards(options.colour, options.seed)]
    cost(boards[-1:])
    best, total = cost(boards)
    print(f"as they are: cost {best:.2f}, {total:.2f} s", flush=True)
    for name in options.names or CONSTANTS:
        start = kept = getattr(portfolio, name)
        for factor in (1 / CONSTANTS[name], CONSTANTS[name]):
            value = max(round(start * factor), 1) if isinstance(start, int) else round(start * factor, 3)
            setattr(portfolio, name, value)
            trial, total = cost(boards)
            print(f"{name} = {value}: cost {trial:.2f}, {total:.2f} s", flush=True)
            if trial < _WORTHWHILE * best:
                best, kept = trial, value
                break
        setattr(portfolio, name, kept)
    print(*(f"{name} = {getattr(portfolio, name)}" for name in CONSTANTS), sep="\n")


if __name__ == "__main__":
    main()
