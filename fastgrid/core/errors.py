"""The one exception family."""

from numbers import Integral
from reprlib import repr as short


class FastgridError(Exception):
    """The root of every error that fastgrid raises."""


class InputError(FastgridError, ValueError):
    """A puzzle, grid, option or file is malformed, or past a limit.

    `source` and `line` say where, when it was read from a file. `formats` are those that the message suggests
    reading it as.
    """

    def __init__(
        self, cause: str, source: str | None = None, line: int | None = None, *, formats: tuple[str, ...] = ()
    ) -> None:
        super().__init__(cause, source, line)
        self.cause, self.source, self.line, self.formats = cause, source, line, formats

    def __str__(self) -> str:
        if self.source is None:
            return self.cause
        where = self.source if self.line is None else f"{self.source}, line {self.line}"
        return f"{where}: {self.cause}"


class ImpossibleError(FastgridError):
    """A well-formed request cannot be met, such as a thousand distinct 2×2 puzzles."""


class OutputError(FastgridError, OSError):
    """A file could not be written."""


class StoppedError(FastgridError):
    """Generation ran out of time or was cancelled."""


def whole_number(value: object, name: str, least: int, most: int | None = None) -> int:
    """Return `value` as an int, or raise an InputError that calls it `name`."""
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise InputError(f"{name} must be a whole number, not {short(value)}")
    number = int(value)
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {short(number)}")
    if most is not None and number > most:
        raise InputError(f"{name} is {short(number)}, past the limit of {most:,}")
    return number
