"""Reading a plan. All that can be wrong with it is found here, before any puzzle is made."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from hashlib import blake2b
from itertools import accumulate, islice
from math import prod
from reprlib import repr as short
from typing import Any

from fastgrid.bulk.generate.stream import MAX_INDEX, MAX_SEED, Order, Stream
from fastgrid.core.declaring import (
    DIFFICULTY,
    NO_COPIES,
    STEPS,
    Cells,
    LocalPath,
    Option,
    Several,
    Values,
    joined,
    listed,
)
from fastgrid.core.engine import Catalogue
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.kinds import declaration, engine_named, kind_named
from fastgrid.core.notices import warn
from fastgrid.core.options import as_size
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import LEVELS, Level
from fastgrid.engine.catalogue import Language, catalogue_of
from fastgrid.formats.option_files import files_at
from fastgrid.formats.reading import files_of, read
from fastgrid.nonogram.art.licences import licence_in
from fastgrid.packs.books import BOOK_KEYS, LAYOUT_KEYS, as_title, read_book, read_layout
from fastgrid.packs.plan_files import load
from fastgrid.packs.rising import stages
from fastgrid.packs.subjects import subject_meant, subject_of

MOST_PUZZLES = 1_000_000
_MOST_SECTIONS = _MOST_EXCLUDED_PATHS = _HIGHEST_SCORE = 1000
_MOST_SIZES = 100

_GENERATING_KEYS = ("title", "kind", "size", "width", "height", "count", "score", "seed", "start", "exclude")
_SUBJECT_KEYS = ("skip", "titles")


@dataclass
class Section:
    name: str
    """What a message calls it."""
    title: str
    count: int = 0
    given: list[Puzzle] | None = None
    """The puzzles of its file. If it has none, the remaining fields say what to generate."""
    kind: str = ""
    seed: int = 0
    start: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    """Those of `generate`, but for the difficulty."""
    levels: list[Level] = field(default_factory=list)
    """In rising order. With none, any will do."""
    excluded: list[list[Puzzle]] = field(default_factory=list)
    """The puzzles of each file of `exclude`. Sections that name one file share its list."""
    scores: tuple[float, float] | None = None
    sizes: list[tuple[int, int]] = field(default_factory=list)
    """Each width and height that it generates, the smallest first."""
    layout: dict[str, Any] = field(default_factory=dict)
    """What it sets for its own pages of the book."""
    skipped: set[str] = field(default_factory=set)
    titles: dict[str, str] = field(default_factory=dict)
    """Both of these go by subject."""

    def order(self, size: tuple[int, int], level: Level | None, seed: int) -> Order:
        """Check the options for one of its sizes and levels. Nothing is made yet."""
        return Order(self.kind, *size, seed, self.start, self.options | {"difficulty": level})


@dataclass
class Plan:
    source: str | None
    book: dict[str, Any] = field(default_factory=dict)
    """Options for `draw`."""
    sections: list[Section] = field(default_factory=list)
    excluded: list[list[Puzzle]] = field(default_factory=list)
    """As a section's, but for them all."""
    files: list[str] = field(default_factory=list)
    """Every path that it reads."""
    _read: dict[tuple[str, str, int | None], list[Puzzle]] = field(default_factory=dict)

    @contextmanager
    def about(self, part: str, key: str | None = None) -> Iterator[None]:
        """Have any error say which part of the plan, and which key, it concerns."""
        place = part if key is None else f"{part}, key {key}"
        try:
            yield
        except InputError as error:
            raise InputError(f"{place}: {error}", self.source) from None
        except ImpossibleError as error:
            raise ImpossibleError(f"{self.source + ': ' if self.source else ''}{place}: {error}") from None

    def path(self, value: object) -> str:
        """Return where a path in the plan points: it is relative to the plan's own folder."""
        folder = os.path.dirname(self.source or "") or os.curdir
        if "\0" in (path := os.path.join(folder, LocalPath().check(value, "it"))):
            raise InputError(f"{short(value)} is no path")
        self.files.append(path)
        return path

    def puzzles(self, value: object, format: Any = None, most: int | None = None) -> list[Puzzle]:
        """Return the puzzles at a path. They are read once, however often the plan names it."""
        path = self.path(value)
        if (key := (os.path.realpath(path), str(format), most)) not in self._read:
            self._read[key] = list(islice(read(path, format=format), most))
            self.files += map(str, files_of(path, format)) if format else ()
        return self._read[key]


def read_plan(
    source: str | os.PathLike[str] | Mapping[str, Any],
    allow_ambiguous: bool = False,
    language: Language = None,
) -> Plan:
    if isinstance(source, Mapping):
        plan, table = Plan(None), source
    else:
        path = LocalPath().check(source, "a plan that is not a dict")
        plan, table = Plan(path, files=[path]), load(path)
    _refuse_others(plan, "the plan", table, ("seed", "exclude", "book", "section"))
    with plan.about("the plan", "seed"):
        seed = whole_number(table.get("seed", 0), "the seed", 0, MAX_SEED)
    _read_book(plan, table.get("book", {}))
    plan.book |= {"allow_ambiguous": True} if allow_ambiguous else {}
    if language is not None:
        catalogue_of(language)
        plan.book["language"] = language
    tables = table.get("section")
    if not isinstance(tables, list | tuple) or not tables or not all(isinstance(t, Mapping) for t in tables):
        raise InputError("key section: a plan needs at least one table headed [[section]]", plan.source)
    if len(tables) > _MOST_SECTIONS:
        raise InputError(
            f"its {len(tables):,} sections are past the limit of {_MOST_SECTIONS:,}", plan.source
        )
    # The stated counts go first, so that a plan that asks too much is refused before any file is read.
    plan.sections = [_titled(plan, number, keys) for number, keys in enumerate(tables, 1)]
    _check_total(plan)
    with plan.about("the plan", "exclude"):
        plan.excluded = _excluded(plan, table.get("exclude", []))
    for number, (section, keys) in enumerate(zip(plan.sections, tables, strict=True), 1):
        read_layout(plan, section, keys)
        if "from" in keys:
            _read_given(plan, section, keys)
            _check_total(plan)
        else:
            _read_generated(plan, section, {"seed": derived_seed(seed, number), **keys})
    return plan


def derived_seed(seed: int, number: int) -> int:
    """An unrelated seed, small enough to survive JSON readers that use floating point."""
    return int.from_bytes(blake2b(f"{seed} {number}".encode(), digest_size=6).digest())


def _refuse_others(plan: Plan, part: str, table: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            close = get_close_matches(str(key), known, 1)
            with plan.about(part, short(key).strip("'")):
                advice = f"did you mean {close[0]}?" if close else f"it takes {joined(known, 'and')}"
                raise InputError(f"there is no such key; {advice}")


def _read_book(plan: Plan, table: object) -> None:
    if not isinstance(table, Mapping):
        raise InputError("key book: it must be one table, headed [book]", plan.source)
    _refuse_others(plan, "[book]", table, tuple(BOOK_KEYS))
    read_book(plan, table)


def _titled(plan: Plan, number: int, keys: Mapping[str, Any]) -> Section:
    """Return a section with just its title, and its count if it states one."""
    with plan.about(f"section {number}", "title"):
        title = as_title(keys.get("title", "")).strip()
    untitled = catalogue_of(plan.book.get("language")).say("book", "section", number=number)
    section = Section(f"section {number}" + f" ({short(title)})" * bool(title), title or untitled)
    if "count" in keys:
        with plan.about(section.name, "count"):
            section.count = whole_number(keys["count"], "the count", 1, MOST_PUZZLES)
    return section


def _check_total(plan: Plan) -> None:
    totals = accumulate(section.count for section in plan.sections)
    for section, total in zip(plan.sections, totals, strict=True):
        if total > MOST_PUZZLES:
            with plan.about(section.name, "count"):
                raise InputError(f"the pack is past the limit of {MOST_PUZZLES:,} puzzles")


def _excluded(plan: Plan, value: object) -> list[list[Puzzle]]:
    if len(paths := listed(value)) > _MOST_EXCLUDED_PATHS:
        raise InputError(f"it is past the limit of {_MOST_EXCLUDED_PATHS:,} paths; name their folder")
    return list({id(part): part for part in map(plan.puzzles, paths)}.values())


def _read_subjects(plan: Plan, section: Section, keys: Mapping[str, Any], known: set[str]) -> None:
    with plan.about(section.name, "skip"):
        names = [Values().check(name, "a subject") for name in listed(keys.get("skip", []))]
        section.skipped = {subject_meant(name, known, f"{section.name}, key skip") for name in names}
    with plan.about(section.name, "titles"):
        if not isinstance(titles := keys.get("titles", {}), Mapping):
            raise InputError(f'it must be a table, as in {{ Teapot = "Teekanne" }}, not {short(titles)}')
        for name, title in titles.items():
            section.titles[subject_meant(str(name), known, f"{section.name}, key titles")] = as_title(title)


def _read_given(plan: Plan, section: Section, keys: Mapping[str, Any]) -> None:
    known = "title", "from", "format", "count", "accept_licence", *_SUBJECT_KEYS, *LAYOUT_KEYS
    _refuse_others(plan, section.name, keys, known)
    with plan.about(section.name, "from"):
        section.given = plan.puzzles(keys["from"], keys.get("format"), section.count or MOST_PUZZLES + 1)
    with plan.about(section.name, "count"):
        section.count = whole_number(section.count or len(section.given), "the count", 1)
        if section.count > len(section.given):
            raise InputError(f"the file has only {len(section.given):,} puzzles")
    _read_subjects(plan, section, keys, set(filter(None, map(subject_of, section.given))))
    with plan.about(section.name, "accept_licence"):
        accepted = [Values().check(name, "a licence") for name in listed(keys.get("accept_licence", []))]
    # The art is already in the records, and whoever made them may have accepted its licence.
    for credit in dict.fromkeys(str(puzzle.meta.get("credit")) for puzzle in section.given):
        if cause := licence_in(credit).objection(accepted):
            warn(f"{section.name}: a puzzle's art is not free to use: {cause}")


def _read_generated(plan: Plan, section: Section, keys: Mapping[str, Any]) -> None:
    def needed(key: str) -> Any:
        if key not in keys:
            raise InputError("it is missing; a section needs a kind, a size and a count, or else `from`")
        return keys[key]

    with plan.about(section.name, "kind"):
        kind = section.kind = kind_named(needed("kind"))
    options = {option.name: option for option in (*declaration(kind).options, DIFFICULTY, STEPS, NO_COPIES)}
    _refuse_others(plan, section.name, keys, (*_GENERATING_KEYS, *_SUBJECT_KEYS, *LAYOUT_KEYS, *options))
    with plan.about(section.name, "width" if "width" in keys else "size"):
        if "size" in keys and ("width" in keys or "height" in keys):
            raise InputError("give a size, or a width and a height, but not both")
        if "width" in keys:
            sizes = [(keys["width"], keys.get("height", keys["width"]))]
        else:
            sizes = [as_size(str(size)) for size in listed(needed("size"))]
        if not 1 <= len(sizes) <= _MOST_SIZES:
            raise InputError(f"it must be a size, or a list of 1 to {_MOST_SIZES}")
        for size in sizes:
            engine_named(kind).generator(*size)
        section.sizes = sorted(dict.fromkeys(sizes), key=prod)
    with plan.about(section.name, "count"):
        needed("count")
    section.options = {"language": plan.book.get("language")}
    for key, value in keys.items():
        with plan.about(section.name, key):
            if key == "score":
                section.scores = _score_range(value)
            elif key == "seed":
                section.seed = whole_number(value, "the seed", 0, MAX_SEED)
            elif key == "start":
                section.start = whole_number(value, "the start", 0, MAX_INDEX)
            elif key == "exclude":
                section.excluded = _excluded(plan, value)
            elif key == "difficulty" and value is not None:
                names = Several(DIFFICULTY.values).check(value, DIFFICULTY.label)
                section.levels = [level for level in LEVELS if level in names]
            elif key in options:
                section.options[key] = options[key].check(_located(plan, options[key], value))
    with plan.about(section.name, joined([key for key in keys if key in (*options, "size", "count")], "or")):
        for stage in stages(section.count, len(section.sizes), len(section.levels) or 1):
            level = section.levels[stage.level] if section.levels else None
            order = section.order(section.sizes[stage.size], level, section.seed)
            Stream(order, stage.puzzles, None)  # it refuses more puzzles than exist
    if isinstance(order.generator, Catalogue):
        _read_subjects(plan, section, keys, order.generator.subjects)
    elif given := [key for key in _SUBJECT_KEYS if key in keys]:
        with plan.about(section.name, given[0]):
            raise InputError('it is for pictures: add style = "pictures"')


def _located(plan: Plan, option: Option, value: Any) -> Any:
    """Return an option's value, with any path in it taken as relative to the plan."""
    if isinstance(option.values, Several) and value is not None:
        return [_located(plan, option._replace(values=option.values.item), item) for item in listed(value)]
    if not (isinstance(option.values, LocalPath | Cells) and isinstance(value, str | os.PathLike)):
        return value
    value = option.parse(path := plan.path(value))
    plan.files += files_at(path) if plan.files.count(path) == 1 else ()
    return value


def _score_range(value: object) -> tuple[float, float]:
    pair = list(value) if isinstance(value, list | tuple) else []
    if (
        len(pair) != 2
        or not all(type(end) in (int, float) and abs(end) <= _HIGHEST_SCORE for end in pair)
        or pair[0] >= pair[1]
    ):
        raise InputError(f"it must be a lower and then a higher score, as in [4.0, 5.5], not {short(value)}")
    return float(pair[0]), float(pair[1])
