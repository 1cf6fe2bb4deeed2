"""Making the puzzles of a plan."""

import logging
import os
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from itertools import chain, count, islice
from typing import Any

from fastgrid.bulk.fingerprints import fingerprint
from fastgrid.bulk.generate.generating import generate_batches
from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.errors import StoppedError
from fastgrid.core.options import as_jobs, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import LEVELS
from fastgrid.engine.catalogue import Language
from fastgrid.formats.io.sink import Target
from fastgrid.packs.books import check_book, draw_book, with_layout
from fastgrid.packs.plans import Plan, Section, derived_seed, read_plan
from fastgrid.packs.spreading import spread
from fastgrid.render.book import name_of
from fastgrid.render.matter import is_picture
from fastgrid.render.proving import solution_of
from fastgrid.tutoring import explain, grade

_log = logging.getLogger("fastgrid.pack")


def pack(
    plan: str | os.PathLike[str] | Mapping[str, Any],
    *,
    book: Target | None = None,
    cover: Target | None = None,
    language: Language = None,
    allow_ambiguous: bool = False,
    jobs: int | None = None,
    timeout: float | None = None,
    cancel: Cancel | None = None,
) -> list[Puzzle]:
    """Return the puzzles of a plan, which is a TOML file or a dict of the same form.

    Each has `section`, `level`, `score` and an id of its own in its `meta`, and none is a turned or
    mirrored copy of another. One plan always gives one pack, whatever the jobs. A file's puzzle
    that is not unique is an InputError, unless `allow_ambiguous`. Raises StoppedError if
    `timeout` seconds pass in all, or the event `cancel` is set. `book` and `cover` are PDF files to
    write as well, and `language` takes the place of the plan's own.
    """
    check_stops(timeout, cancel)
    deadline = Deadline(timeout, cancel)
    read, printed = read_plan(plan, allow_ambiguous, language), book is not None or cover is not None
    if printed:
        check_book(read, cover)
    puzzles = Packer(read, as_jobs(jobs), deadline).puzzles()
    if printed:
        draw_book(read, puzzles, book, cover)
    return puzzles


class Packer:
    """One run of a plan."""

    def __init__(
        self, plan: Plan, jobs: int, deadline: Deadline, found: Callable[[], None] = lambda: None
    ) -> None:
        """`found` is called once for each puzzle, to show progress."""
        self._plan, self._jobs, self._deadline, self._found = plan, jobs, deadline, found
        self._taken: set[object] = set()

    def puzzles(self) -> list[Puzzle]:
        sections, made = self._plan.sections, {}
        # Files go first: their puzzles cannot be replaced, as a generated one can.
        for at, section in sorted(enumerate(sections), key=lambda pair: pair[1].given is None):
            key = "from" if section.given is not None else "score" if section.scores else None
            try:
                with self._plan.about(section.name, key):
                    made[at] = self._generated(section) if section.given is None else self._given(section)
            except StoppedError as error:
                raise StoppedError(f"{section.name}: {self._deadline.stopped() or error}") from None
            self._taken.update(key for puzzle in made[at] for key in _identities(puzzle))
        return _with_own_ids(
            [with_layout(puzzle, section) for at, section in enumerate(sections) for puzzle in made[at]]
        )

    def _given(self, section: Section) -> list[Puzzle]:
        kept = []
        for number, puzzle in enumerate(section.given or (), 1):
            name = name_of(puzzle, number)
            if (key := fingerprint(puzzle)) in self._taken:
                _log.warning(
                    "fastgrid: %s: %s is a copy of an earlier one, and is left out", section.name, name
                )
            else:
                self._taken.add(key)
                kept.append(self._proved(puzzle, name, section))
            self._found()
        return kept

    def _generated(self, section: Section) -> list[Puzzle]:
        # Many candidates are passed over, so steps are made only for those that are chosen.
        arguments, seen = section.arguments | {"steps": False}, set[object]()
        with ExitStack() as stack:

            def source(**changes: Any) -> Iterator[Puzzle]:
                return stack.enter_context(closing(self._fresh(section, arguments | changes, seen)))

            if section.scores is None:
                chosen = []
                for puzzle in islice(source(), section.count):
                    chosen.append(puzzle)
                    self._found()
            else:
                steered = arguments.get("difficulty") or arguments.get("guessing")
                sources = (
                    [source()]
                    if steered
                    else [
                        source(difficulty=level, seed=derived_seed(arguments["seed"], at))
                        for at, level in enumerate(LEVELS)
                    ]
                )
                chosen, covered = spread(sources, *section.scores, section.count, self._found)
                if not covered:
                    scores = [puzzle.meta["score"] for puzzle in chosen]
                    message = "fastgrid: %s: some scores are too rare, so it runs unevenly from %g to %g"
                    _log.warning(message, section.name, min(scores), max(scores))
        chosen.sort(key=lambda puzzle: puzzle.meta["score"])
        return [self._explained(puzzle) for puzzle in chosen] if section.arguments.get("steps") else chosen

    def _fresh(
        self, section: Section, arguments: dict[str, Any], seen: set[object]
    ) -> Generator[Puzzle, None, None]:
        """Yield generated puzzles without end, less any that the pack has, or that its section has `seen`."""
        exclude = chain.from_iterable(section.excluded) if section.excluded else None
        for batch in generate_batches(jobs=self._jobs, cancel=self._deadline, exclude=exclude, **arguments):
            for puzzle in batch:
                self._deadline.insist()
                if seen.isdisjoint(keys := _identities(puzzle)) and self._taken.isdisjoint(keys):
                    seen.update(keys)
                    if "score" in puzzle.meta:
                        yield _with_meta(puzzle, section=section.title)
                    else:
                        yield self._graded(puzzle, section)

    def _explained(self, puzzle: Puzzle) -> Puzzle:
        steps = explain(puzzle, cancel=self._deadline)
        self._deadline.insist()
        return _with_meta(puzzle, steps=[step.as_dict() for step in steps])

    def _proved(self, puzzle: Puzzle, name: str, section: Section) -> Puzzle:
        """Return a file's puzzle with a right solution, and graded, whatever its record said."""
        solution = solution_of(
            puzzle, name, self._plan.book.get("allow_ambiguous", False), None, self._deadline
        )
        return self._graded(puzzle._replace(solution=solution), section)

    def _graded(self, puzzle: Puzzle, section: Section) -> Puzzle:
        found = grade(puzzle, cancel=self._deadline)
        self._deadline.insist()
        status = {"status": found.status.value} if "status" in puzzle.meta else {}
        return _with_meta(puzzle, level=found.level.value, score=found.score, section=section.title, **status)


def _identities(puzzle: Puzzle) -> list[object]:
    """What may not come twice in a pack: a puzzle in any turn, and the subject of a picture."""
    return [fingerprint(puzzle), *[("subject", str(puzzle.title))] * is_picture(puzzle)]


def _with_meta(puzzle: Puzzle, **keys: Any) -> Puzzle:
    return puzzle._replace(meta={**puzzle.meta, **keys})


def _with_own_ids(puzzles: list[Puzzle]) -> list[Puzzle]:
    """Give a new id to each puzzle that has none, or that of an earlier one."""
    in_use, seen = {str(puzzle.id) for puzzle in puzzles}, {"None"}
    for at, puzzle in enumerate(puzzles):
        if str(puzzle.id) in seen:
            names = (f"pack-{at + 1}" + f"-{extra}" * bool(extra) for extra in count())
            puzzles[at] = _with_meta(puzzle, id=next(name for name in names if name not in in_use))
        seen.add(str(puzzle.id))
    return puzzles
