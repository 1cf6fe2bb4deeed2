"""How near the bit-sliced line kernel comes to the rate at which the core issues vector operations."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from time import perf_counter

import numpy as np

from bench.table import Row
from fastgrid.core.arrays import aligned_zeros

_OPERATIONS_A_STATE, _OPERATIONS_A_ROUND = 12, 24
_ROUNDS, _SOLVES, _TRIES = 2_000_000, 20_000, 15


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    from bench.ceiling_loops import issue, solve_again
    from fastgrid.native.vectors import LANES, PLANE_WORDS
    from fastgrid.nonogram.line.sliced_kernels import lattice_planes

    random = np.random.default_rng(options.seed)
    for size in (10, 15, 25, 50):
        planes, bounds = (
            aligned_zeros(PLANE_WORDS * (4 * size + 14 + lattice_planes(size)), np.uint64),
            np.zeros(2, np.int64),
        )
        core, kernel = [], []
        for _ in range(_TRIES):  # in turns, and the best of each: noise only ever slows them
            planes[:] = random.integers(0, 2**64, len(planes), np.uint64)
            began = perf_counter()
            solve_again(planes, size, _SOLVES, bounds)
            middle = perf_counter()
            issue(planes, _ROUNDS)
            core.append(_ROUNDS * _OPERATIONS_A_ROUND / (perf_counter() - middle))
            least, most = bounds.tolist()
            states = sum(min(i, most + 1) - max(0, i - size + least) + 1 for i in range(1, size + 1))
            kernel.append(
                (
                    _SOLVES * _OPERATIONS_A_STATE * states / (middle - began),
                    _OPERATIONS_A_STATE * states / LANES,
                )
            )
        rate, each = max(kernel)
        ours = (
            f"{each:.1f} operations and {each / rate * 1e9:.2f} ns a line: {rate / 1e9:.1f} operations a ns"
        )
        yield Row(
            f"sliced kernel, {size} cells",
            ours,
            f"the core: {max(core) / 1e9:.1f} a ns",
            f"{rate / max(core):.0%}",
        )
