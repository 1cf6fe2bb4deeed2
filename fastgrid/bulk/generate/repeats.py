"""Which candidates of a run are kept, and when the run gives up. It sees only their keys."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.fingerprints import Keys
from fastgrid.bulk.generate._seen import Seen
from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Catalogue, Generator
from fastgrid.core.errors import ImpossibleError

# How many of a run's first candidates must all fail before it gives up: more where they are cheap.
# One success in five is missed by 32 tries less than once in 1,000 runs, as is one in 40 by 300.
LEAST_TRIES, TRIES_A_CHUNK, MOST_TRIES = 28, 4, 300
# How many repeats in a row show that no new puzzle is left.
LEAST_REPEATS, REPEATS_A_PUZZLE, REPEATS_A_CHUNK = 1000, 20, 8


class Outcomes(NamedTuple):
    """What the filter needs to know of some consecutive candidates."""

    made: NDArray[np.bool_]
    keys: Keys
    """64-bit hashes. Should two distinct puzzles collide, the later is dropped as if it were a repeat."""
    fingerprints: Keys | None
    """Only if some are excluded."""


class Exclusion:
    """The fingerprints of puzzles to leave out."""

    def __init__(self, parts: Iterable[Keys], deadline: Deadline | None = None) -> None:
        self.seen = Seen()
        self.digest = 0
        """It depends on the set alone, not on its order or repeats."""
        for keys in parts:
            if deadline is not None:
                deadline.insist()
            new = np.ones(len(keys), np.bool_)
            self.seen.keep_new(keys, new.view(np.uint8))
            self.digest ^= int(np.bitwise_xor.reduce(keys[new]))


class RepeatFilter:
    """Drops failed, repeated and excluded candidates, alike however they are cut into chunks.

    Candidates are independent, so one success shows that the request can be met, and no stretch of
    failures after it ends the run. Running out of distinct puzzles is judged on the successes alone.
    """

    def __init__(
        self, generator: Generator, count: int | None, start: int, exclusion: Exclusion | None
    ) -> None:
        self.count, self.kept, self.next = count, 0, start
        self._generator, self._exclusion, self._seen = generator, exclusion, Seen()
        self._start, self._succeeded = start, False
        self._tries = min(LEAST_TRIES + TRIES_A_CHUNK * generator.chunk, MOST_TRIES)
        self._repeats = 0
        """The successes since the last new puzzle."""
        self._name = f"{generator.width}x{generator.height} {generator.kind} puzzles"
        # A catalogue is gone through first, to say how many it does have.
        if count is not None and count > generator.most_puzzles and not isinstance(generator, Catalogue):
            raise ImpossibleError(
                f"there are at most {generator.most_puzzles:,} such {self._name}, not {count:,}"
            )

    def restore(self, keys: Keys, last: int) -> None:
        """Take up puzzles that an earlier run kept, of which the last was this candidate."""
        self._seen.keep_new(keys, np.ones(len(keys), np.uint8))
        self.kept += len(keys)
        self._succeeded, self.next = True, last + 1

    def doubt(self) -> str | None:
        """Say how the run stands, if several candidates have been tried and all have failed."""
        tried = self.next - self._start
        if self._succeeded or tried < 2 or isinstance(self._generator, Catalogue):
            return None
        return f"the first {tried} tries have failed; the run gives up if {self._tries} do"

    def keep(self, outcomes: Outcomes) -> Iterator[NDArray[np.int64]]:
        """Yield the numbers of the next candidates that are kept, if any, and then perhaps give up."""
        start, chunk, flags = self.next, self._generator.chunk, outcomes.made.copy()
        self.next += len(flags)
        successes, known = np.flatnonzero(flags), self.kept
        if not self._succeeded and not isinstance(self._generator, Catalogue):
            if (start + successes[0] if len(successes) else self.next) - self._start >= self._tries:
                raise self._all_failed()
            self._succeeded = bool(len(successes))
        if self._exclusion is not None and outcomes.fingerprints is not None:
            self._exclusion.seen.drop_seen(outcomes.fingerprints, flags.view(np.uint8))
            known += self._exclusion.seen.count
        self._seen.keep_new(outcomes.keys, flags.view(np.uint8))
        if isinstance(self._generator, Catalogue):
            yield from self._keep_listed(self._generator, start + np.flatnonzero(flags))
            return
        ranks = np.flatnonzero(flags[successes])  # of the new puzzles among the successes
        patience = REPEATS_A_CHUNK * chunk + LEAST_REPEATS + REPEATS_A_PUZZLE * known
        end = _end_of_patience(-1 - self._repeats, ranks, len(successes), patience, REPEATS_A_PUZZLE)
        self._repeats = len(successes) - 1 - int(ranks[-1]) if len(ranks) else self._repeats + len(successes)
        new = start + successes[ranks[ranks < end]][: None if self.count is None else self.count - self.kept]
        self.kept += len(new)
        if len(new):
            yield new
        if self.kept != self.count and end < len(successes):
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

    def _all_failed(self) -> ImpossibleError:
        level = self._generator.options.get("difficulty")
        why = f"; a board of this size and style is seldom or never {level}" if level else ""
        return ImpossibleError(
            f"cannot make {self._name} with these options: {self._tries} tries in a row failed{why}"
        )


def _end_of_patience(last: int, events: NDArray[np.int64], end: int, patience: int, growth: int) -> int:
    """Return the success at which to give up, or `end` if there is none.

    That is the first that comes `patience` after an event, a new puzzle, with no other between.
    `last` is the event before these, and each event adds `growth` to the patience.
    """
    if end - last <= patience or (len(events) == end - last - 1 and patience > 1):
        return end
    points = np.concatenate(([last], events, [end]))
    limits = points[:-1] + patience + growth * np.arange(len(points) - 1)
    late = np.flatnonzero(points[1:] > limits)
    return int(limits[late[0]]) if len(late) else end
