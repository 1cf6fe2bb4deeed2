"""Reading a plan. All that can be wrong with it is found here, before any puzzle is made."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from hashlib import blake2b
from itertools import accumulate, islice
from reprlib import repr as short
from typing import Any

from fastgrid.bulk.generate.generating import generate_batches
from fastgrid.bulk.generate.stream import MAX_INDEX, MAX_SEED
from fastgrid.core.declaring import DIFFICULTY, NO_COPIES, STEPS, Cells, LocalPath, joined
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.kinds import declaration, engine_named, kind_named
from fastgrid.core.options import as_size
from fastgrid.core.puzzle import Puzzle
from fastgrid.engine.catalogue import Language, catalogue_of
from fastgrid.formats.option_files import files_at
from fastgrid.formats.reading import files_of, read
from fastgrid.packs.books import BOOK_KEYS, LAYOUT_KEYS, as_title, read_book, read_layout
from fastgrid.packs.plan_files import load

MOST_PUZZLES = 1_000_000
_MOST_SECTIONS = _MOST_EXCLUDED_PATHS = _HIGHEST_SCORE = 1000

_GENERATING_KEYS = ("title", "kind", "size", "width", "height", "count", "score", "seed", "start", "exclude")


@dataclass
class Section:
    name: str
    """What a message calls it."""
    title: str
    count: int = 0
    given: list[Puzzle] | None = None
    """The puzzles of its file. If it has none, the remaining fields say what to generate."""
    arguments: dict[str, Any] = field(default_factory=dict)
    """For `generate_batches`."""
    excluded: list[list[Puzzle]] = field(default_factory=list)
    """The puzzles of each file of `exclude`. Sections that name one file share its list."""
    scores: tuple[float, float] | None = None
    sizes: list[tuple[int, int]] = field(default_factory=list)
    """Each width and height that it generates."""
    layout: dict[str, Any] = field(default_factory=dict)
    """What it sets for its own pages of the book."""


@dataclass
class Plan:
    source: str | None
    book: dict[str, Any] = field(default_factory=dict)
    """Options for `draw`."""
    sections: list[Section] = field(default_factory=list)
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
    _refuse_others(plan, "the plan", table, ("seed", "book", "section"))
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
    section = Section(f"section {number}" + f" ({short(title)})" * bool(title), title or f"Section {number}")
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


def _read_given(plan: Plan, section: Section, keys: Mapping[str, Any]) -> None:
    _refuse_others(plan, section.name, keys, ("title", "from", "format", "count", *LAYOUT_KEYS))
    with plan.about(section.name, "from"):
        section.given = plan.puzzles(keys["from"], keys.get("format"), section.count or MOST_PUZZLES + 1)
    with plan.about(section.name, "count"):
        section.count = whole_number(section.count or len(section.given), "the count", 1)
        if section.count > len(section.given):
            raise InputError(f"the file has only {len(section.given):,} puzzles")


def _read_generated(plan: Plan, section: Section, keys: Mapping[str, Any]) -> None:
    def needed(key: str) -> Any:
        if key not in keys:
            raise InputError("it is missing; a section needs a kind, a size and a count, or else `from`")
        return keys[key]

    with plan.about(section.name, "kind"):
        kind = kind_named(needed("kind"))
    options = {option.name: option for option in (*declaration(kind).options, DIFFICULTY, STEPS, NO_COPIES)}
    _refuse_others(plan, section.name, keys, (*_GENERATING_KEYS, *LAYOUT_KEYS, *options))
    with plan.about(section.name, "width" if "width" in keys else "size"):
        if "size" in keys and ("width" in keys or "height" in keys):
            raise InputError("give a size, or a width and a height, but not both")
        sides = (
            (keys["width"], keys.get("height", keys["width"]))
            if "width" in keys
            else as_size(str(needed("size")))
        )
        engine_named(kind).generator(*sides)
    with plan.about(section.name, "count"):
        needed("count")
    section.sizes = [(sides[0], sides[1])]
    section.arguments = {"kind": kind, "width": sides[0], "height": sides[1]}
    for key, value in keys.items():
        with plan.about(section.name, key):
            if key == "score":
                section.scores = _score_range(value)
            elif key in ("seed", "start"):
                section.arguments[key] = whole_number(
                    value, f"the {key}", 0, MAX_SEED if key == "seed" else MAX_INDEX
                )
            elif key == "exclude":
                paths = value if isinstance(value, list | tuple) else [value]
                if len(paths) > _MOST_EXCLUDED_PATHS:
                    raise InputError(
                        f"it is past the limit of {_MOST_EXCLUDED_PATHS:,} paths; name their folder"
                    )
                section.excluded = list({id(part): part for part in map(plan.puzzles, paths)}.values())
            elif key in options:
                if isinstance(options[key].values, LocalPath | Cells) and isinstance(
                    value, str | os.PathLike
                ):
                    value = options[key].parse(path := plan.path(value))
                    plan.files += files_at(path) if plan.files.count(path) == 1 else ()
                section.arguments[key] = options[key].check(value)
    with plan.about(section.name, joined([key for key in keys if key in (*options, "size", "count")], "or")):
        # It checks at once, and makes nothing yet.
        generate_batches(count=section.count, **section.arguments)


def _score_range(value: object) -> tuple[float, float]:
    pair = list(value) if isinstance(value, list | tuple) else []
    if (
        len(pair) != 2
        or not all(type(end) in (int, float) and abs(end) <= _HIGHEST_SCORE for end in pair)
        or pair[0] >= pair[1]
    ):
        raise InputError(f"it must be a lower and then a higher score, as in [4.0, 5.5], not {short(value)}")
    return float(pair[0]), float(pair[1])
