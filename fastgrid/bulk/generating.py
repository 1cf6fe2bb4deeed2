"""The stream of generated puzzles: candidates in order, less failures and repeats."""

import secrets
from collections.abc import Iterator
from contextlib import closing
from reprlib import repr as short
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk._seen import Seen
from fastgrid.bulk.batch import Batch
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.engine import Generator, Packed
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.kinds import engine_named, kind_named
from fastgrid.core.options import as_jobs, check_stops
from fastgrid.core.watch import AnyOf, Cancel, Watch

MAX_SEED, MAX_INDEX = 2**64 - 1, 2**62

_MOST_FAILURES = 200
_REPEATS_A_PUZZLE, _REPEATS_A_CHUNK = 20, 8


def generate(
    kind: str,
    width: int,
    height: int | None = None,
    count: int = 1,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    start: int = 0,
    timeout: float | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Batch:
    """Return `count` distinct puzzles, each proved unique.

    The seed, size and options fix the puzzles, whatever the jobs or the CPU; with no seed, one is
    drawn and recorded. `start` jumps to that candidate. Raises ImpossibleError if the request cannot
    be met, and StoppedError on a timeout or when the event `cancel` is set.

    With `difficulty`, every puzzle has that level. With `steps=True`, its `meta` has its explanation.
    """
    whole_number(count, "the count", 0, MAX_INDEX)
    stream = Stream(kind, width, height, count, seed, jobs, start, timeout, cancel, options)
    parts = list(stream.batches()) or [stream.empty()]
    rows, indices = np.concatenate([p._rows for p in parts]), np.concatenate([p._indices for p in parts])
    return Batch(stream.generator, stream.seed, rows, indices, stream.steps)


def generate_batches(
    kind: str,
    width: int,
    height: int | None = None,
    count: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    start: int = 0,
    timeout: float | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Iterator[Batch]:
    """Yield the puzzles of `generate` lazily, in batches of any size; with no count, without end."""
    return Stream(kind, width, height, count, seed, jobs, start, timeout, cancel, options).batches()


class Stream:
    """One run of a generator. Every argument is checked when it is made."""

    def __init__(
        self,
        kind: str,
        width: int,
        height: int | None,
        count: int | None,
        seed: int | None,
        jobs: int | None,
        start: int,
        timeout: float | None,
        cancel: Cancel | None,
        options: dict[str, Any],
    ) -> None:
        check_stops(timeout, cancel)
        options = dict(options)
        self.steps = options.pop("steps", False)
        if not isinstance(self.steps, bool):
            raise InputError(f"steps must be True or False, not {short(self.steps)}")
        self.generator: Generator = engine_named(kind_named(kind)).generator(
            width, width if height is None else height, **options
        )
        # A drawn seed is small enough to survive JSON readers that use floating point.
        self.seed = secrets.randbits(48) if seed is None else whole_number(seed, "the seed", 0, MAX_SEED)
        self._count = None if count is None else whole_number(count, "the count", 0, MAX_INDEX)
        self._next = whole_number(start, "the start", 0, MAX_INDEX)
        self._jobs, self._timeout, self._cancel = as_jobs(jobs), timeout, cancel
        self._seen, self._made = Seen(), 0
        self._last_success = self._last_new = self._next - 1
        self._name = f"{self.generator.width}x{self.generator.height} {self.generator.kind} puzzles"
        most = self.generator.most_puzzles
        if self._count is not None and self._count > most:
            raise ImpossibleError(f"there are at most {most:,} such {self._name}, not {self._count:,}")

    def empty(self) -> Batch:
        rows, _ = self.generator.candidates(self.seed, 0, 0, Watch())
        return Batch(self.generator, self.seed, rows, np.empty(0, np.int64), self.steps)

    def batches(self) -> Iterator[Batch]:
        self.empty()  # compiles, in this thread and before the clock starts
        deadline, spare = Watch(self._timeout, self._cancel), 0
        while self._made != self._count:
            # Ask for just what is missing at first, and for ever more beyond it while that falls short.
            wanted = MAX_INDEX if self._count is None else self._count - self._made + spare
            spare = 2 * spare + 1 + wanted // 8
            yield from self._pass(wanted, deadline)

    def _pass(self, wanted: int, deadline: Watch) -> Iterator[Batch]:
        generator, stop, end = self.generator, Event(), self._next + wanted
        watch = deadline.until(AnyOf(self._cancel, stop))
        jobs = min(self._jobs, wanted, 1 + 8 * wanted // generator.chunk)
        size = -(-wanted // (jobs * -(-wanted // (jobs * generator.chunk))))  # equal shares for every job

        def make(start: int) -> tuple[Packed, NDArray[np.bool_]]:
            watch.insist()
            return generator.candidates(self.seed, start, min(size, end - start), watch)

        with closing(ordered_map(make, range(self._next, end, size), jobs, stop)) as chunks:
            for rows, flags in chunks:
                yield from self._accept(rows, flags)
                if self._made == self._count:
                    return

    def _accept(self, rows: Packed, flags: NDArray[np.bool_]) -> Iterator[Batch]:
        """Yield the new puzzles of a chunk. When to give up does not depend on how chunks are cut."""
        start, chunk = self._next, self.generator.chunk
        self._next += len(rows)
        successes = start + np.flatnonzero(flags)
        self._seen.keep_new(rows, flags.view(np.uint8))
        new = start + np.flatnonzero(flags)
        failures = min(_MOST_FAILURES, 2 + chunk)
        repeats = _REPEATS_A_CHUNK * chunk + 1000 + _REPEATS_A_PUZZLE * self._made
        failed_at = _end_of_patience(self._last_success, successes, self._next, failures)
        repeated_at = _end_of_patience(self._last_new, new, self._next, repeats, _REPEATS_A_PUZZLE)
        new = new[new < min(failed_at, repeated_at)][
            : None if self._count is None else self._count - self._made
        ]
        self._made += len(new)
        if len(successes):
            self._last_success = int(successes[-1])
        if len(new):
            self._last_new = int(new[-1])
            kept = rows if len(new) == len(rows) else rows[new - start]
            yield Batch(self.generator, self.seed, kept, new, self.steps)
        if self._made != self._count and failed_at < self._next and failed_at <= repeated_at:
            level = self.generator.options.get("difficulty")
            why = f"; a board of this size and style is seldom or never {level}" if level else ""
            raise ImpossibleError(
                f"cannot make {self._name} with these options: {failures} tries in a row failed{why}"
            )
        if self._made != self._count and repeated_at < self._next:
            raise ImpossibleError(
                f"only {self._made:,} distinct {self._name} were found, and then only repeats"
            )


def _end_of_patience(last: int, events: NDArray[np.int64], end: int, patience: int, growth: int = 0) -> int:
    """Return the first index that is `patience` past an event with none between, or `end`."""
    if end - last <= patience:
        return end
    marks = np.concatenate(([last], events, [end]))
    limits = marks[:-1] + patience + growth * np.arange(len(marks) - 1)
    late = np.flatnonzero(marks[1:] > limits)
    return int(limits[late[0]]) if len(late) else end
