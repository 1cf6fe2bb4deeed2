"""The stream of generated puzzles: candidates in order, less failures and repeats."""

import os
from collections import abc
from collections.abc import Callable
from contextlib import closing
from threading import Event
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk._hashes import hash_rows
from fastgrid.bulk.batch import Batch, batch_of
from fastgrid.bulk.fingerprints import Keys, fingerprints
from fastgrid.bulk.generate.repeats import Exclusion, Outcomes, RepeatFilter
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.deadline import TIMED_OUT, AnyOf, Cancel, Deadline
from fastgrid.core.declaring import DIFFICULTY, LANGUAGE, NO_COPIES, STEPS
from fastgrid.core.engine import Catalogue, Generator, Packed
from fastgrid.core.errors import StoppedError, whole_number
from fastgrid.core.kinds import declaration, engine_named, kind_named
from fastgrid.core.notices import warn
from fastgrid.engine.catalogue import catalogue_of

MAX_SEED, MAX_INDEX = 2**64 - 1, 2**62
_QUIET_SECONDS = 3

Source = Callable[[int, int], abc.Generator[tuple[Any, Outcomes], None, None]]
"""Given the first candidate's number and a count, it yields the candidates in order, a chunk at a time.

A chunk is its packed rows or, on a cluster, a future that stands for them.
"""


class Order:
    """What fixes the puzzles of a stream. Every argument is checked when it is made."""

    def __init__(
        self, kind: str, width: int, height: int | None, seed: int | None, start: int, options: dict[str, Any]
    ) -> None:
        options = dict(options)
        self.steps, self.no_copies = (flag.check(options.pop(flag.name, None)) for flag in (STEPS, NO_COPIES))
        self.language: str | None = LANGUAGE.check(options.pop(LANGUAGE.name, None))
        catalogue_of(self.language)
        declared = declaration(kind_named(kind))
        # An unknown name is refused here, before it can clash with an argument of the engine, such as `self`.
        known = {option.name for option in (DIFFICULTY, *declared.options)}
        declared.checked({name: options.pop(name) for name in list(options) if name not in known})
        self.generator: Generator = engine_named(kind_named(kind)).generator(
            width, width if height is None else height, **options
        )
        # A drawn seed is small enough to survive JSON readers that use floating point.
        self.seed = (
            int.from_bytes(os.urandom(6)) if seed is None else whole_number(seed, "the seed", 0, MAX_SEED)
        )
        self.start = whole_number(start, "the start", 0, MAX_INDEX)

    def make(self, start: int, count: int, excluding: bool, deadline: Deadline) -> tuple[Packed, Outcomes]:
        rows, made = self.generator.candidates(self.seed, start, count, deadline)
        prints = None
        if excluding or self.no_copies:
            prints, batch = np.zeros(count, np.uint64), self.batch(rows[made], np.flatnonzero(made))
            prints[made] = np.concatenate([prints[:0], *fingerprints(batch)])
        telling = rows[:, : self.generator.identity].copy() if isinstance(self.generator, Catalogue) else rows
        keys = prints if self.no_copies and prints is not None else hash_rows(telling)
        return rows, Outcomes(made, keys, prints if excluding else None)

    def batch(self, rows: Packed, indices: NDArray[np.int64]) -> Batch:
        return batch_of(self.generator, self.seed, rows, indices, self.steps, self.language)


class Piece(NamedTuple):
    """Some consecutive candidates, and those of them that are kept."""

    rows: Any
    start: int
    kept: NDArray[np.int64]
    keys: Keys


class Stream:
    """One run of an order."""

    def __init__(self, order: Order, count: int | None, exclusion: Exclusion | None) -> None:
        count = None if count is None else whole_number(count, "the count", 0, MAX_INDEX)
        self.order, self.exclusion, self.excluding = order, exclusion, exclusion is not None
        self.repeats = RepeatFilter(order.generator, count, order.start, exclusion)
        self.remark: Callable[[str], None] | None = None
        """Is told, once, if the run has gone some seconds with nothing but failures."""
        self.warns = True
        """Whether it has yet to log that a catalogue has come to its plain puzzles."""

    def pieces(self, source: Source) -> abc.Generator[Piece, None, None]:
        repeats, spare, began = self.repeats, 0, monotonic()
        while repeats.kept != repeats.count:
            # First ask for as many candidates as puzzles are missing. Some fail or repeat, so each
            # further round asks for a larger surplus.
            wanted = MAX_INDEX if repeats.count is None else repeats.count - repeats.kept + spare
            spare = 2 * spare + 1 + wanted // 8
            with closing(source(repeats.next, wanted)) as chunks:
                for rows, outcomes in chunks:
                    start = repeats.next
                    for kept in repeats.keep(outcomes):
                        self._warn_if_plain(int(kept[-1]))
                        yield Piece(rows, start, kept, rows_at(outcomes.keys, start, kept))
                    if repeats.kept == repeats.count:
                        return
                    if self.remark and monotonic() - began > _QUIET_SECONDS and (doubt := repeats.doubt()):
                        self.remark(doubt)
                        self.remark = None

    def _warn_if_plain(self, candidate: int) -> None:
        generator = self.order.generator
        if self.warns and isinstance(generator, Catalogue) and candidate >= generator.first_plain:
            self.warns = False
            if warning := generator.plainness():
                warn(warning)

    def batches(
        self, jobs: int, timeout: float | None, cancel: Cancel | None
    ) -> abc.Generator[Batch, None, None]:
        source, deadline = self.on_threads(jobs, timeout, cancel), Deadline(timeout, cancel)
        with closing(self.pieces(source)) as pieces:
            for rows, start, kept, _ in pieces:
                batch = self.order.batch(rows_at(rows, start, kept), kept)
                if self.order.steps and (timeout is not None or cancel is not None):
                    batch._explain_within(deadline)
                yield batch

    def on_threads(
        self, most_jobs: int, timeout: float | None = None, cancel: Cancel | None = None
    ) -> Source:
        self.order.make(0, 0, False, Deadline())  # loads the generator's code before the clock starts
        whole_run, chunk = Deadline(timeout, cancel), self.order.generator.chunk

        def source(first: int, wanted: int) -> abc.Generator[tuple[Packed, Outcomes], None, None]:
            stop, end = Event(), first + wanted
            deadline = whole_run.until(AnyOf(cancel, stop))
            jobs = min(most_jobs, wanted, 1 + 8 * wanted // chunk)
            size = -(-wanted // (jobs * -(-wanted // (jobs * chunk))))  # equal shares for every job

            def make(start: int) -> tuple[Packed, Outcomes]:
                try:
                    deadline.insist()
                    return self.order.make(start, min(size, end - start), self.excluding, deadline)
                except StoppedError as error:
                    if str(error) == TIMED_OUT and (advice := getattr(self.order.generator, "quicker", None)):
                        raise StoppedError(f"{error}; {advice}") from None
                    raise

            return ordered_map(make, range(first, end, size), jobs, stop)

        return source


def rows_at(rows: NDArray[Any], start: int, kept: NDArray[np.int64]) -> NDArray[Any]:
    """Pick candidates by number, from rows of which the first is candidate `start`."""
    first, last = kept[0] - start, kept[-1] - start
    return rows[first : last + 1] if last - first + 1 == len(kept) else rows.take(kept - start, axis=0)
