"""Reading a plan. All that can be wrong with it is found here, before any puzzle is made."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from hashlib import blake2b
from math import isfinite
from reprlib import repr as short
from typing import Any

from fastgrid.bulk.generate.generating import generate_batches
from fastgrid.bulk.generate.stream import MAX_INDEX, MAX_SEED
from fastgrid.core.declaring import DIFFICULTY, NO_COPIES, STEPS, Cells, Flag, LocalPath, Values, joined
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.kinds import declaration, engine_named, kind_named
from fastgrid.core.options import as_size, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.reading import read
from fastgrid.render.design import as_per_page
from fastgrid.render.fonts import Font
from fastgrid.render.pages import length, paper

MOST_PUZZLES = 1_000_000
_MOST_BYTES = 1 << 22

_BOOK_CHECKS: dict[str, Any] = {
    "title": lambda value: Values().check(value, "the title"),
    "font": Font,
    "page": paper,
    "per_page": as_per_page,
    "margin": lambda value: length(value, "the margin"),
    "gutter": lambda value: length(value, "the gutter"),
    "min_cell": lambda value: length(value, "the smallest cell"),
    "answers": lambda value: Flag().check(value, "answers"),
    "solution": lambda value: Flag().check(value, "solution"),
    "cell": lambda value: whole_number(value, "the cell's pixels", 4, 1000),
    "timeout": lambda value: check_stops(value, None),
}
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
    scores: tuple[float, float] | None = None


@dataclass
class Plan:
    source: str | None
    book: dict[str, Any] = field(default_factory=dict)
    """Options for `draw`."""
    sections: list[Section] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    """Every path that it reads."""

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
        self.files.append(os.path.join(folder, LocalPath().check(value, "it")))
        return self.files[-1]


def read_plan(source: str | os.PathLike[str] | Mapping[str, Any]) -> Plan:
    if isinstance(source, Mapping):
        plan, table = Plan(None), source
    else:
        path = LocalPath().check(source, "a plan that is not a dict")
        plan, table = Plan(path, files=[path]), _load(path)
    _refuse_others(plan, "the plan", table, ("seed", "book", "section"))
    with plan.about("the plan", "seed"):
        seed = whole_number(table.get("seed", 0), "the seed", 0, MAX_SEED)
    _read_book(plan, table.get("book", {}))
    tables = table.get("section")
    if not isinstance(tables, list | tuple) or not tables or not all(isinstance(t, Mapping) for t in tables):
        raise InputError("key section: a plan needs at least one table headed [[section]]", plan.source)
    for number, keys in enumerate(tables, 1):
        with plan.about(f"section {number}", "title"):
            title = Values().check(keys.get("title", ""), "the title").strip()
        section = Section(
            f"section {number}" + f" ({short(title)})" * bool(title), title or f"Section {number}"
        )
        if "from" in keys:
            _read_given(plan, section, keys)
        else:
            _read_generated(plan, section, {"seed": derived_seed(seed, number), **keys})
        plan.sections.append(section)
        if sum(section.count for section in plan.sections) > MOST_PUZZLES:
            with plan.about(section.name, "count"):
                raise InputError(f"the pack is past the limit of {MOST_PUZZLES:,} puzzles")
    return plan


def derived_seed(seed: int, number: int) -> int:
    """An unrelated seed, small enough to survive JSON readers that use floating point."""
    return int.from_bytes(blake2b(f"{seed} {number}".encode(), digest_size=6).digest())


def _load(path: str) -> dict[str, Any]:
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(_MOST_BYTES + 1)
        if len(text) <= _MOST_BYTES:
            return tomllib.loads(text)
    except OSError as error:
        raise InputError(f"cannot be opened: {error.strerror}", path) from None
    except UnicodeError:
        raise InputError("a plan is TOML, which must be saved as UTF-8", path) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid TOML: {error}", path) from None
    raise InputError(f"it is past a plan's limit of {_MOST_BYTES >> 20} MiB", path)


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
    _refuse_others(plan, "[book]", table, tuple(_BOOK_CHECKS))
    for key, value in table.items():
        with plan.about("[book]", key):
            plan.book[key] = plan.path(value) if key == "font" else value
            _BOOK_CHECKS[key](plan.book[key])


def _read_given(plan: Plan, section: Section, keys: Mapping[str, Any]) -> None:
    _refuse_others(plan, section.name, keys, ("title", "from", "format", "count"))
    with plan.about(section.name, "from"):
        section.given = list(read(plan.path(keys["from"]), format=keys.get("format")))
    with plan.about(section.name, "count"):
        section.count = whole_number(keys.get("count", len(section.given)), "the count", 1)
        if section.count > len(section.given):
            raise InputError(f"the file has only {len(section.given):,} puzzles")
    del section.given[section.count :]


def _read_generated(plan: Plan, section: Section, keys: Mapping[str, Any]) -> None:
    def needed(key: str) -> Any:
        if key not in keys:
            raise InputError("it is missing; a section needs a kind, a size and a count, or else `from`")
        return keys[key]

    with plan.about(section.name, "kind"):
        kind = kind_named(needed("kind"))
    options = {option.name: option for option in (*declaration(kind).options, DIFFICULTY, STEPS, NO_COPIES)}
    _refuse_others(plan, section.name, keys, (*_GENERATING_KEYS, *options))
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
        section.count = whole_number(needed("count"), "the count", 1, MOST_PUZZLES)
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
                section.arguments[key] = [puzzle for path in paths for puzzle in read(plan.path(path))]
            elif key in options:
                if isinstance(options[key].values, LocalPath | Cells) and isinstance(
                    value, str | os.PathLike
                ):
                    value = options[key].parse(plan.path(value))
                section.arguments[key] = options[key].check(value)
    with plan.about(section.name, joined([key for key in keys if key in (*options, "size", "count")], "or")):
        generate_batches(count=section.count, **section.arguments)  # it checks at once, and makes nothing yet


def _score_range(value: object) -> tuple[float, float]:
    pair = list(value) if isinstance(value, list | tuple) else []
    if (
        len(pair) != 2
        or not all(type(end) in (int, float) and isfinite(end) for end in pair)
        or pair[0] >= pair[1]
    ):
        raise InputError(f"it must be a lower and then a higher score, as in [4.0, 5.5], not {short(value)}")
    return float(pair[0]), float(pair[1])
