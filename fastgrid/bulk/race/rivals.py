"""A solver as a command: its files, its runs, and its own figure for its time."""

import re
import shlex
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from reprlib import repr as short
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from fastgrid.bulk.race.processes import ProcessResult, run_process
from fastgrid.bulk.writing import write_to
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import table
from fastgrid.formats.io.draft import reporting

_FILE = re.compile(r"\{(\.[\w-]+)?\}")
"""Stands in a command for the puzzle's file: `{}`, or with a format's suffix or name, `{.nin}`."""
_YES = "y\n" * 100
"""The standard input of a solver that gets a file, as some ask whether to search deeper."""
_TIME = re.compile(
    r"\s*+((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)(?![,:.]?\d)"
    r" ?(?:([mµμun])s(?:ecs?)?\b|(milli|micro|nano))?"
)
_UNITS = {None: 1, "m": 1e-3, "milli": 1e-3, "n": 1e-9, "nano": 1e-9}  # any other is micro


class Solver(NamedTuple):
    name: str
    words: Sequence[str]
    format: str = "jsonl"
    """That of `{}`, or of standard input if the command names no file."""
    timed: re.Pattern[str] | None = None

    @property
    def formats(self) -> set[str]:
        named = [name for word in self.words for name in _FILE.findall(word)] or [""]
        return {table.named(name or self.format, table.WRITABLE) for name in named}

    def own_seconds(self, end: ProcessResult) -> float | None:
        """Return the last time that `timed` finds: in seconds, unless a smaller unit follows it."""
        for text in (end.output, end.errors) if self.timed else ():
            for found in reversed(list(self.timed.finditer(text))) if self.timed else ():
                if found[1] and (time := _TIME.match(text, found.start(1))):
                    return float(time[1]) * _UNITS.get(time[2] or time[3], 1e-6)
        return None


def rivals_of(against: Sequence[str], timed: Sequence[str], format: str) -> list[Solver]:
    """Read each `NAME=COMMAND {}`, and each `NAME=PATTERN` for a rival's own time."""
    format = table.named(format, table.WRITABLE)
    rivals, patterns = [rival_of(text, format) for text in against], {}
    for text in timed:
        name, _, pattern = text.partition("=")
        if name.strip() not in {rival.name for rival in rivals} or name.strip() in patterns:
            raise InputError(f"--timed takes NAME=PATTERN, once for a rival of that name, not {short(text)}")
        try:
            patterns[name.strip()] = compiled = re.compile(pattern, re.MULTILINE)
        except (re.error, OverflowError) as error:
            raise InputError(f"the --timed pattern of {short(name)} is not valid: {error}") from None
        if not compiled.groups:
            raise InputError(rf"the --timed pattern of {short(name)} needs a group for the seconds, as (\S+)")
    return [rival._replace(timed=patterns.get(rival.name)) for rival in rivals]


def rival_of(text: str, format: str = "jsonl") -> Solver:
    """The command is split as a shell would, but no shell runs it."""
    name, _, command = text.partition("=")
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(
            f"the command of {short(name)} cannot be split into words: {error}".lower()
        ) from None
    if not name.strip() or not words or _FILE.search(name):
        raise InputError(f"--against takes NAME=COMMAND {{}}, not {short(text)}")
    if shutil.which(words[0]) is None:
        raise InputError(f"the command of {short(name)} cannot be run: there is no program {words[0]!r}")
    try:
        for named in filter(None, _FILE.findall(command)):
            table.named(named, table.WRITABLE)
    except InputError as error:
        raise InputError(f"in the command of {short(name)}, {error.cause}") from None
    return Solver(name.strip(), words, format)


def question_text(puzzle: Puzzle, format: str) -> str:
    """Write a puzzle with nothing that gives its answer away, and no first line that only names its kind."""
    pieces: list[Any] = []
    write_to(pieces.append, [puzzle._replace(solution=None, state=None, meta=None)], format)
    return "".join(pieces).removeprefix(f"{puzzle.kind}\n")


def run_solver(
    solver: Solver, puzzle: Puzzle, timeout: float | None, edit: Callable[[str], str] = str
) -> ProcessResult:
    """Run it in the current folder, on files in a temporary one. `edit` changes their text."""
    with reporting("the puzzle's file"), TemporaryDirectory(ignore_cleanup_errors=True) as folder:

        def written(named: str | None) -> str:
            format = table.named(named or solver.format, table.WRITABLE)
            suffixes = table.FORMATS[format].suffixes
            path = Path(folder, "puzzle" + (named if named in suffixes else (*suffixes, f".{format}.txt")[0]))
            path.write_bytes(edit(question_text(puzzle, format)).encode())
            return str(path)

        words = [_FILE.sub(lambda found: written(found[1]), word) for word in solver.words]
        (yes := Path(folder, "yes")).write_text(_YES)
        with open(written(None) if words == list(solver.words) else yes, "rb") as file:
            try:
                return run_process(words, timeout, stdin=file)
            except OSError as error:
                raise InputError(f"{short(solver.name)} cannot be run: {error.strerror or error}") from None
