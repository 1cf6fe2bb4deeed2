"""Which candidates of a run are kept, and when the run gives up. It sees only their keys."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.fingerprints import Keys
from fastgrid.bulk.generate._seen import Seen
from fastgrid.core.engine import Generator
from fastgrid.core.errors import ImpossibleError

_MOST_FAILURES = 200
_REPEATS_A_PUZZLE, _REPEATS_A_CHUNK = 20, 8


class Marks(NamedTuple):
    """What a sieve needs to know of some candidates in a row."""

    made: NDArray[np.bool_]
    keys: Keys
    """Equal for repeats. Two other puzzles share one once in 2**64 pairs, and then one is left out."""
    fingerprints: Keys | None
    """Only if some are excluded."""


class Exclusion:
    """The fingerprints of puzzles to leave out."""

    def __init__(self, parts: Iterable[Keys]) -> None:
        self.seen = Seen()
        self.digest = 0
        """It depends on the set alone, not on its order or repeats."""
        for keys in parts:
            new = np.ones(len(keys), np.bool_)
            self.seen.keep_new(keys, new.view(np.uint8))
            self.digest ^= int(np.bitwise_xor.reduce(keys[new]))


class Sieve:
    """Nothing here depends on how the candidates are cut into chunks."""

    def __init__(
        self, generator: Generator, count: int | None, start: int, exclusion: Exclusion | None
    ) -> None:
        self.count, self.kept, self.next = count, 0, start
        self._generator, self._exclusion, self._seen = generator, exclusion, Seen()
        self._last_success = self._last_new = start - 1
        self._name = f"{generator.width}x{generator.height} {generator.kind} puzzles"
        if count is not None and count > generator.most_puzzles:
            raise ImpossibleError(
                f"there are at most {generator.most_puzzles:,} such {self._name}, not {count:,}"
            )

    def restore(self, keys: Keys, last: int) -> None:
        """Take up puzzles that an earlier run kept, of which the last was this candidate."""
        self._seen.keep_new(keys, np.ones(len(keys), np.uint8))
        self.kept += len(keys)
        self._last_success, self._last_new, self.next = last, last, last + 1

    def sift(self, marks: Marks) -> Iterator[NDArray[np.int64]]:
        """Yield the numbers of the next candidates that are kept, if any, and then perhaps give up."""
        start, chunk, flags = self.next, self._generator.chunk, marks.made.copy()
        self.next += len(flags)
        successes, known = start + np.flatnonzero(flags), self.kept
        if self._exclusion is not None and marks.fingerprints is not None:
            self._exclusion.seen.drop_seen(marks.fingerprints, flags.view(np.uint8))
            known += self._exclusion.seen.count
        self._seen.keep_new(marks.keys, flags.view(np.uint8))
        new = start + np.flatnonzero(flags)
        failures = min(_MOST_FAILURES, 2 + chunk)
        repeats = _REPEATS_A_CHUNK * chunk + 1000 + _REPEATS_A_PUZZLE * known
        failed_at = _end_of_patience(self._last_success, successes, self.next, failures)
        repeated_at = _end_of_patience(self._last_new, new, self.next, repeats, _REPEATS_A_PUZZLE)
        new = new[new < min(failed_at, repeated_at)][: None if self.count is None else self.count - self.kept]
        self.kept += len(new)
        if len(successes):
            self._last_success = int(successes[-1])
        if len(new):
            self._last_new = int(new[-1])
            yield new
        if self.kept != self.count and failed_at < self.next and failed_at <= repeated_at:
            level = self._generator.options.get("difficulty")
            why = f"; a board of this size and style is seldom or never {level}" if level else ""
            raise ImpossibleError(
                f"cannot make {self._name} with these options: {failures} tries in a row failed{why}"
            )
        if self.kept != self.count and repeated_at < self.next:
            others = "repeats" if self._exclusion is None else "repeats and excluded ones"
            raise ImpossibleError(
                f"only {self.kept:,} distinct {self._name} were found, and then only {others}"
            )


def _end_of_patience(last: int, events: NDArray[np.int64], end: int, patience: int, growth: int = 0) -> int:
    """Return the first index that is `patience` past an event with none between, or `end`."""
    if end - last <= patience or (len(events) == end - last - 1 and patience > 1):
        return end
    marks = np.concatenate(([last], events, [end]))
    limits = marks[:-1] + patience + growth * np.arange(len(marks) - 1)
    late = np.flatnonzero(marks[1:] > limits)
    return int(limits[late[0]]) if len(late) else end
