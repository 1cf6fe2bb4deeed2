"""Making the puzzles of a plan."""

import logging
import os
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import count
from typing import Any

import numpy as np

from fastgrid.bulk.fingerprints import fingerprint, fingerprints
from fastgrid.bulk.generate.stream import Stream
from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.declaring import LANGUAGE
from fastgrid.core.engine import Catalogue
from fastgrid.core.errors import ImpossibleError, StoppedError
from fastgrid.core.options import as_jobs, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import LEVELS, Level
from fastgrid.engine.catalogue import Language
from fastgrid.formats.io.sink import Target
from fastgrid.nonogram.art.titles import titles_in
from fastgrid.packs.books import check_book, draw_book, with_layout
from fastgrid.packs.plans import Plan, Section, derived_seed, read_plan
from fastgrid.packs.rising import Stage, rise, score_of, stages
from fastgrid.packs.spreading import spread
from fastgrid.packs.subjects import subject_of
from fastgrid.render.book import name_of
from fastgrid.render.proving import solution_of
from fastgrid.tutoring import explain, grade

_log = logging.getLogger("fastgrid.pack")
_ANY_LEVEL: Sequence[Level | None] = (None,)

_Marks = set[int | str]
"""What may not come twice in a pack: fingerprints, and the subjects of pictures."""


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
        self._taken = _Marks()
        """Those of the sections that are made."""
        self._of_file: dict[int, _Marks] = {}

    def puzzles(self) -> list[Puzzle]:
        sections, made = self._plan.sections, {}
        # Files go first: their puzzles cannot be replaced, as a generated one can.
        for at, section in sorted(enumerate(sections), key=lambda pair: pair[1].given is None):
            key = "from" if section.given is not None else "score" if section.scores else None
            try:
                with self._plan.about(section.name, key):
                    puzzles = self._generated(section) if section.given is None else self._given(section)
            except StoppedError as error:
                raise StoppedError(f"{section.name}: {self._deadline.stopped() or error}") from None
            made[at] = [with_layout(_retitled(puzzle, section), section) for puzzle in puzzles]
        return _with_own_ids([puzzle for at in range(len(sections)) for puzzle in made[at]])

    def _barred(self, section: Section) -> list[_Marks]:
        """What the plan keeps out of a section."""
        files = [*self._plan.excluded, *section.excluded]
        for puzzles in files:
            self._deadline.insist()
            if id(puzzles) not in self._of_file:
                self._of_file[id(puzzles)] = marks = {
                    key for keys in fingerprints(puzzles) for key in keys.tolist()
                }
                marks.update(filter(None, (subject_of(puzzle, any_title=True) for puzzle in puzzles)))
        return [_Marks(section.skipped), *(self._of_file[id(puzzles)] for puzzles in files)]

    def _given(self, section: Section) -> list[Puzzle]:
        kept, barred = [], self._barred(section)
        for number, puzzle in enumerate(section.given or (), 1):
            name, marks, subject = name_of(puzzle, number), _marks_of(puzzle), subject_of(puzzle)
            if all(map(marks.isdisjoint, [self._taken, *barred])):
                self._taken |= marks
                puzzle = self._translated(_with_meta(puzzle, subject=subject)) if subject else puzzle
                kept.append(self._proved(puzzle, name, section))
            elif subject not in section.skipped:
                whose = "an excluded" if marks.isdisjoint(self._taken) else "an earlier"
                copied = any(marks - {subject} <= others for others in [self._taken, *barred])
                fault = "is a copy of" if copied else "has the subject of"
                _log.warning("fastgrid: %s: %s %s %s one, and is left out", section.name, name, fault, whose)
            self._found()
        return kept

    def _translated(self, puzzle: Puzzle) -> Puzzle:
        """Give a stored picture of the default art its title in the book's language."""
        if "art=fontawesome-" not in str(puzzle.meta.get("generator")):
            return puzzle
        titles = titles_in(LANGUAGE.check(self._plan.book.get("language")))
        return _with_meta(puzzle, title=titles.get(str(puzzle.title), puzzle.title))

    def _generated(self, section: Section) -> list[Puzzle]:
        plain: dict[Puzzle, str | None] = {}  # with what to say if one is chosen
        chosen = self._rising(section, plain) if section.scores is None else self._spread(section, plain)
        if warning := next(filter(None, map(plain.get, chosen)), None):
            _log.warning("fastgrid: %s: %s", section.name, warning)
        chosen.sort(key=score_of)
        return [self._explained(puzzle) for puzzle in chosen] if section.options.get("steps") else chosen

    def _rising(self, section: Section, plain: dict[Puzzle, str | None]) -> list[Puzzle]:
        levels, seen = section.levels or _ANY_LEVEL, _Marks()
        steps = stages(section.count, len(section.sizes), len(levels))

        def source(stage: Stage) -> Generator[Puzzle, None, None]:
            """If the stage's level runs out, the nearest of the section's others takes over."""
            failures = []
            for at in sorted(range(len(levels)), key=lambda other: abs(other - stage.level)):
                number = stage.size * len(LEVELS) + at
                seed = derived_seed(section.seed, number) if number else section.seed
                try:
                    yield from self._fresh(section, section.sizes[stage.size], levels[at], seed, seen, plain)
                except ImpossibleError as error:
                    failures.append(error)
            raise failures[0]

        with ExitStack() as stack:
            sources: list[Iterator[Puzzle]] = [stack.enter_context(closing(source(step))) for step in steps]
            return self._take(
                rise(sources, [step.puzzles for step in steps], self._found, plain.__contains__)
            )

    def _spread(self, section: Section, plain: dict[Puzzle, str | None]) -> list[Puzzle]:
        """Each size takes its part of the range of scores or, if it cannot reach that, any of the range."""
        assert section.scores is not None
        (low, high), sizes = section.scores, len(section.sizes)
        levels = section.levels or (_ANY_LEVEL if section.options.get("guessing") else LEVELS)

        def within(stage: Stage, low: float, high: float) -> tuple[list[Puzzle], bool]:
            with ExitStack() as stack:
                sources, seen = list[Iterator[Puzzle]](), _Marks()
                for at, level in enumerate(levels, stage.size * len(LEVELS)):
                    seed = derived_seed(section.seed, at) if sizes * len(levels) > 1 else section.seed
                    fresh = self._fresh(section, section.sizes[stage.size], level, seed, seen, plain)
                    sources.append(stack.enter_context(closing(fresh)))
                return spread(sources, low, high, stage.puzzles, self._found)

        chosen, even, edges = list[Puzzle](), True, np.linspace(low, high, sizes + 1).tolist()
        for stage in stages(section.count, sizes, 1):
            try:
                puzzles, covered = within(stage, *edges[stage.size : stage.size + 2])
            except ImpossibleError:
                if sizes == 1:
                    raise
                puzzles, covered = within(stage, low, high)[0], False
            chosen += self._take(puzzles)
            even &= covered
        if not even:
            message = "fastgrid: %s: some scores are too rare, so it runs unevenly from %g to %g"
            _log.warning(message, section.name, min(map(score_of, chosen)), max(map(score_of, chosen)))
        return chosen

    def _take(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        self._taken.update(*map(_marks_of, puzzles))
        return puzzles

    def _fresh(
        self,
        section: Section,
        size: tuple[int, int],
        level: Level | None,
        seed: int,
        seen: _Marks,
        plain: dict[Puzzle, str | None],
    ) -> Generator[Puzzle, None, None]:
        """Yield generated puzzles without end, less any that are barred, taken, or `seen` by the section."""
        order, barred = section.order(size, level, seed), [self._taken, *self._barred(section)]
        order.steps = False  # many candidates are passed over, so steps are made only for those chosen
        if catalogue := order.generator if isinstance(order.generator, Catalogue) else None:
            used = {subject for subject in catalogue.subjects if any(subject in marks for marks in barred)}
            order.generator = catalogue.for_a_pack(used)
        stream = Stream(order, None, None)
        stream.warns = False
        with closing(stream.batches(self._jobs, None, self._deadline)) as batches:
            for batch in batches:
                for number, made in zip(batch.indices, batch, strict=True):
                    self._deadline.insist()
                    puzzle = catalogue.shrunk(made) if catalogue else made
                    if not all(map((marks := _marks_of(puzzle)).isdisjoint, [seen, *barred])):
                        continue
                    seen |= marks
                    if catalogue and number >= catalogue.first_plain:
                        plain[puzzle] = catalogue.plainness()
                    if "score" in puzzle.meta:
                        yield _with_meta(puzzle, section=section.title)
                    else:
                        yield self._graded(puzzle, section)

    def _explained(self, puzzle: Puzzle) -> Puzzle:
        steps = explain(puzzle, cancel=self._deadline, language=self._plan.book.get("language"))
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


def _marks_of(puzzle: Puzzle) -> _Marks:
    return {int(fingerprint(puzzle), 16), *filter(None, [subject_of(puzzle)])}


def _retitled(puzzle: Puzzle, section: Section) -> Puzzle:
    title = section.titles.get(puzzle.meta.get("subject", ""))
    return puzzle if title is None else _with_meta(puzzle, title=title)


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
