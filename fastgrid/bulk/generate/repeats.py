"""Which candidates of a run are kept, and when the run gives up. It sees only their keys."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.fingerprints import Keys
from fastgrid.bulk.generate._seen import Seen
from fastgrid.core.engine import Catalogue, Generator
from fastgrid.core.errors import ImpossibleError

_MOST_FAILURES = 200
_REPEATS_A_PUZZLE, _REPEATS_A_CHUNK = 20, 8


class Outcomes(NamedTuple):
    """What the filter needs to know of some consecutive candidates."""

    made: NDArray[np.bool_]
    keys: Keys
    """64-bit hashes. Should two distinct puzzles collide, the later is dropped as if it were a repeat."""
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


class RepeatFilter:
    """Drops failed, repeated and excluded candidates, alike however they are cut into chunks."""

    def __init__(
        self, generator: Generator, count: int | None, start: int, exclusion: Exclusion | None
    ) -> None:
        self.count, self.kept, self.next = count, 0, start
        self._generator, self._exclusion, self._seen = generator, exclusion, Seen()
        self._last_success = self._last_new = start - 1
        self._name = f"{generator.width}x{generator.height} {generator.kind} puzzles"
        self._start = start
        # A catalogue is gone through first, to say how many it does have.
        if count is not None and count > generator.most_puzzles and not isinstance(generator, Catalogue):
            raise ImpossibleError(
                f"there are at most {generator.most_puzzles:,} such {self._name}, not {count:,}"
            )

    def restore(self, keys: Keys, last: int) -> None:
        """Take up puzzles that an earlier run kept, of which the last was this candidate."""
        self._seen.keep_new(keys, np.ones(len(keys), np.uint8))
        self.kept += len(keys)
        self._last_success, self._last_new, self.next = last, last, last + 1

    def keep(self, outcomes: Outcomes) -> Iterator[NDArray[np.int64]]:
        """Yield the numbers of the next candidates that are kept, if any, and then perhaps give up."""
        start, chunk, flags = self.next, self._generator.chunk, outcomes.made.copy()
        self.next += len(flags)
        successes, known = start + np.flatnonzero(flags), self.kept
        if self._exclusion is not None and outcomes.fingerprints is not None:
            self._exclusion.seen.drop_seen(outcomes.fingerprints, flags.view(np.uint8))
            known += self._exclusion.seen.count
        self._seen.keep_new(outcomes.keys, flags.view(np.uint8))
        new = start + np.flatnonzero(flags)
        if isinstance(self._generator, Catalogue):
            yield from self._keep_listed(self._generator, new)
            return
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

    def _keep_listed(self, catalogue: Catalogue, new: NDArray[np.int64]) -> Iterator[NDArray[np.int64]]:
        """However many fail, go on to the end of the list."""
        new = new[: None if self.count is None else self.count - self.kept]
        self.kept += len(new)
        if len(new):
            yield new
        if self.kept != self.count and self.next >= self._generator.most_puzzles:
            proviso = f", from candidate {self._start:,} on" if self._start else ""
            proviso += "" if self._exclusion is None else ", apart from those excluded"
            raise ImpossibleError(catalogue.shortage(self.kept, proviso))


def _end_of_patience(last: int, events: NDArray[np.int64], end: int, patience: int, growth: int = 0) -> int:
    """Return the candidate at which to give up, or `end` if there is none.

    That is the first that comes `patience` after an event (a success, or a new puzzle) with no other
    between. `last` is the event before these, and each event adds `growth` to the patience.
    """
    if end - last <= patience or (len(events) == end - last - 1 and patience > 1):
        return end
    points = np.concatenate(([last], events, [end]))
    limits = points[:-1] + patience + growth * np.arange(len(points) - 1)
    late = np.flatnonzero(points[1:] > limits)
    return int(limits[late[0]]) if len(late) else end
