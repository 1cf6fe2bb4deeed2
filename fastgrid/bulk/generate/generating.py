"""Generating in memory."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any

import numpy as np

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.fingerprints import fingerprints
from fastgrid.bulk.generate.repeats import Exclusion
from fastgrid.bulk.generate.stream import MAX_INDEX, Order, Stream
from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.errors import whole_number
from fastgrid.core.options import as_jobs, check_stops
from fastgrid.core.puzzle import Puzzle


def generate(
    kind: str,
    width: int,
    height: int | None = None,
    count: int = 1,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    start: int = 0,
    exclude: Iterable[Puzzle] | None = None,
    timeout: float | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Batch:
    """Return `count` distinct puzzles, each proved unique.

    The seed, size and options fix the puzzles, whatever the jobs or the CPU; with no seed, one is
    drawn and recorded. `start` jumps to that candidate. Raises ImpossibleError if the request cannot
    be met, and StoppedError on a timeout or when the event `cancel` is set.

    With `difficulty`, every puzzle has that level. With `steps=True`, its `meta` has its explanation.
    `language` is that of those steps, and of the default art's titles.
    With `no_copies=True`, none is a turned or mirrored copy of another. None is one of `exclude`, or
    such a copy of one.
    """
    check_stops(timeout, cancel)
    order = Order(kind, width, height, seed, start, options)
    count, jobs = whole_number(count, "the count", 0, MAX_INDEX), jobs if jobs is None else as_jobs(jobs)
    if count == 1 and exclude is None and timeout is None and cancel is None:
        # One puzzle cannot be a repeat, and a small one is made sooner than a stream is set up.
        rows, made = order.generator.candidates(order.seed, order.start, 1, Deadline())
        if made[0]:
            return order.batch(rows, np.array([order.start]))
    parts = list(_batches(order, count, exclude, jobs, timeout, cancel))
    if not parts:
        return order.batch(order.make(0, 0, False, Deadline())[0], np.empty(0, np.int64))
    return parts[0]._followed_by(parts[1:])


def generate_batches(
    kind: str,
    width: int,
    height: int | None = None,
    count: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    start: int = 0,
    exclude: Iterable[Puzzle] | None = None,
    timeout: float | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Iterator[Batch]:
    """Yield the puzzles of `generate` lazily, in batches of any size; with no count, without end."""
    check_stops(timeout, cancel)
    order = Order(kind, width, height, seed, start, options)
    return _batches(order, count, exclude, jobs, timeout, cancel)


def _batches(
    order: Order,
    count: int | None,
    exclude: Iterable[Puzzle] | None,
    jobs: int | None,
    timeout: float | None,
    cancel: Cancel | None,
) -> Iterator[Batch]:
    """Reading what is excluded counts against the timeout."""
    exclusion = None
    if exclude is not None:
        began, deadline = monotonic(), Deadline(timeout, cancel)
        exclusion = Exclusion(fingerprints(exclude), deadline)
        if timeout is not None:
            timeout = max(timeout - (monotonic() - began - deadline.loading), 0)
    return Stream(order, count, exclusion).batches(as_jobs(jobs), timeout, cancel)
