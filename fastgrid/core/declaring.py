"""How a kind declares itself: its generator's options, and the words that describe it to people.

The checks on `fg.generate`, the command line's flags, the server's keys and schema, and the page's
menus are all made from these declarations. To add an option, add an `Option` to the kind's `kind.py`.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from reprlib import repr as short
from typing import Any, NamedTuple

import numpy as np

from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.grids import as_grid, is_text, to_strings
from fastgrid.core.steps import LEVELS

_MOST_GRID_CHARACTERS = 1 << 22
_MOST_IN_A_LIST = 10_000


class Values:
    """The values that an option takes. This base class takes any text."""

    metavar = "TEXT"
    """What stands for a value in `--help`."""
    served = True
    """Whether the server takes the option."""
    repeated = False
    """Whether its flag may be given several times."""

    def check(self, value: Any, label: str) -> Any:
        """Return `value` in a form that JSON keeps unchanged, or raise an InputError that names `label`."""
        if not isinstance(value, str):
            raise InputError(f"{label} must be text, not {short(value)}")
        return value

    def parse(self, text: str) -> Any:
        """Turn a word of the command line into a value for `check`. It may raise ValueError."""
        return text

    def schema(self) -> dict[str, Any]:
        """Return the JSON Schema of a value."""
        return {"type": "string"}


class Flag(Values):
    def check(self, value: Any, label: str) -> bool:
        if not isinstance(value, (bool, np.bool_)):
            raise InputError(f"{label} must be true or false, not {short(value)}")
        return bool(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Choice(Values):
    metavar = "NAME"

    def __init__(self, *names: str) -> None:
        self.names = names

    def check(self, value: Any, label: str) -> str:
        if not isinstance(value, str) or value not in self.names:
            raise InputError(f"{label} must be {joined(self.names, 'or')}, not {short(value)}")
        return str(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.names)}


class Number(Values):
    metavar = "NUMBER"

    def __init__(self, least: float, most: float) -> None:
        self.least, self.most = least, most

    def check(self, value: Any, label: str) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise InputError(f"{label} must be a number, not {short(value)}")
        if value < self.least or not value <= self.most:  # the second also refuses NaN
            raise InputError(f"{label} must be {self._span()}, not {short(value)}")
        return float(value)

    def _span(self) -> str:
        return "between 0 and 1" if (self.least, self.most) == (0, 1) else f"from {self.least} to {self.most}"

    def parse(self, text: str) -> float:
        return float(text)

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


class Whole(Values):
    metavar = "N"

    def __init__(self, least: int, most: int | None = None) -> None:
        self.least, self.most = least, most

    def check(self, value: Any, label: str) -> int:
        return whole_number(value, label, self.least, self.most)

    def parse(self, text: str) -> int:
        return int(text)

    def schema(self) -> dict[str, Any]:
        bound = {} if self.most is None else {"maximum": self.most}
        return {"type": "integer", "minimum": self.least} | bound


class ListOf(Values):
    """One value or more. On the command line, commas part them."""

    def __init__(self, item: Values) -> None:
        self.item, self.metavar, self.served = item, f"{item.metavar},...", item.served

    def check(self, value: Any, label: str) -> list[Any]:
        items = value.tolist() if isinstance(value, np.ndarray) else value
        if not isinstance(items, (list, tuple, range, set, frozenset)) or not items:
            raise InputError(f"{label} must be a list of one or more, not {short(value)}")
        checked = [self.item.check(item, f"each of {label}") for item in items]
        return sorted(checked) if isinstance(items, (set, frozenset)) else checked

    def parse(self, text: str) -> list[Any]:
        return [self.item.parse(part.strip()) for part in text.split(",")]

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.item.schema(), "minItems": 1}


class Several(Values):
    """One value or a list, which is kept as a list. On the command line, the flag is repeated."""

    repeated, served = True, False

    def __init__(self, item: Values) -> None:
        self.item, self.metavar = item, item.metavar

    def check(self, value: Any, label: str) -> list[Any]:
        if not (items := listed(value)) or len(items) > _MOST_IN_A_LIST:
            raise InputError(
                f"{label} must be one, or a list of 1 to {_MOST_IN_A_LIST:,}, not {short(value)}"
            )
        return list(dict.fromkeys(self.item.check(item, label) for item in items))


class Cells(Values):
    """A grid, which is kept as strings of `#`, `.` and `?`. The command line names a file of such rows."""

    metavar = "FILE"

    def check(self, value: Any, label: str) -> list[str]:
        grid = as_grid(value, label)
        if not grid.size:
            raise InputError(f"{label} has no cells")
        return to_strings(grid)

    def parse(self, text: str) -> list[str]:
        from fastgrid.core.decoding import read_text

        if not is_text(rows := read_text(text, _MOST_GRID_CHARACTERS, "it is too long to be a grid").split()):
            raise InputError("it is empty", text)
        try:
            return self.check(rows, "the grid")
        except InputError as error:
            raise InputError(error.cause, text) from None

    def schema(self) -> dict[str, Any]:
        row = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "integer"}}]}
        return {"type": "array", "items": row}


class LocalPath(Values):
    """A file or folder. The server never takes one, as that would let a client read the server's files."""

    metavar = "PATH"
    served = False

    def check(self, value: Any, label: str) -> str:
        if not isinstance(value, (str, os.PathLike)):
            raise InputError(f"{label} must be a path, not {short(value)}")
        return os.fsdecode(value)


class MenuItem(NamedTuple):
    value: Any
    caption: str
    extra: str | None = None
    """The page leaves it out unless this extra is installed."""
    least_side: int = 1
    """On a smaller board the page says so, and does not ask."""
    alone: bool = False
    """Whether it needs the kind's other menus to be at their first items."""


class Option(NamedTuple):
    """A keyword of `fg.generate`, which is also a flag of `fastgrid generate` and a key of /generate."""

    name: str
    values: Values
    label: str
    """What an error calls it, such as "the density"."""
    help: str
    default: Any = None
    spellings: tuple[str, ...] = ()
    """Further names for its flag."""
    menu: tuple[MenuItem, ...] = ()
    """The values that the page offers. The first is chosen at the start."""

    def check(self, value: Any) -> Any:
        return self.default if value is None else self.values.check(value, self.label)

    def parse(self, text: str) -> Any:
        """Return the value that a word of the command line stands for."""
        try:
            return self.values.parse(text)
        except InputError:
            raise
        except ValueError:
            raise InputError(f"{short(text)} is not a valid value for {self.label}") from None


class Board(NamedTuple):
    """How the page shows a kind. Pairs are for the values 0 and 1."""

    cell_names: tuple[str, str]
    """For screen readers."""
    pen_names: tuple[str, str]
    clues_in_cells: bool
    """Whether the clues are numbers in cells, with dots for blanks, or beside the lines, with crosses."""
    squares: Mapping[str, str] = {}
    """By technique or rule, the step's parameter that is the top left of a 2×2 square, and no single cell."""


class Kind(NamedTuple):
    """What `fastgrid.<kind>.kind` declares, as `KIND`."""

    title: str
    brief_rules: str
    """For the foot of the page."""
    example: Mapping[str, Any]
    """The clues of a small, easy puzzle, which a book solves beside the rules."""
    hard_example: Mapping[str, Any]
    """Those of one that needs a short what-if."""
    board: Board
    options: tuple[Option, ...]
    further_rule: Callable[[Any], str] = lambda puzzle: ""
    """The template, if any, that a book adds to the rules for the sake of this puzzle."""

    def checked(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Check a generator's options. Return those that differ from their defaults."""
        names = [option.name for option in self.options]
        for name in options:
            if name not in names:
                known = joined([*names, DIFFICULTY.name], "and")
                raise InputError(f"{self.title} has no option {short(name)}; it takes {known}")
        values = ((option, option.check(options.get(option.name))) for option in self.options)
        return {option.name: value for option, value in values if value != option.default}


def listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, (list, tuple)) else [value]


def joined(words: Iterable[str], conjunction: str) -> str:
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


# Every kind has these four.
DIFFICULTY = Option("difficulty", Choice(*map(str, LEVELS)), "the difficulty", f"{joined(LEVELS, 'or')}.")
STEPS = Option("steps", Flag(), "steps", "Add each puzzle's explanation.", False)
LANGUAGE = Option("language", LocalPath(), "the language", "The language of titles and steps.")
NO_COPIES = Option(
    "no_copies", Flag(), "no_copies", "Leave out turned and mirrored copies of earlier puzzles.", False
)
