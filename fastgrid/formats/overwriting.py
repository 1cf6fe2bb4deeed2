"""Refusing an output that would destroy an input, under whatever name either is given."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress

from fastgrid.core.errors import InputError
from fastgrid.formats.io.draft import PARTIAL

Name = str | os.PathLike[str]


def refuse_overwriting(
    target: Name, inputs: Iterable[Name], format: str | None = None, *, in_place: bool = False
) -> None:
    """Raise InputError if writing `target` would replace one of the inputs.

    An input is a file, a folder of puzzles in `format`, or `-`, which like a target of `-` stands for
    the file that the shell has opened. `in_place` lets the target be an input that is no folder.
    """
    target = os.fspath(target)
    final = _identity(target, 1)
    partial = None
    if target != "-":
        partial = _identity((os.path.realpath(target) if os.path.islink(target) else target) + PARTIAL, 1)
    if final is None and partial is None:
        return
    shown = "standard output" if target == "-" else target
    for source in (os.fspath(name) for name in inputs):
        for path in _files(source, format):
            found, name = _identity(path, 0), "standard input" if path == "-" else path
            if found is None:
                continue
            if found == partial:
                raise InputError(f"the output is first written to the input {name}; rename that", shown)
            if found == final and not (in_place and path == source and target != "-"):
                raise InputError(f"the output would overwrite the input {name}; name another file", shown)


def is_an_input(target: str, inputs: Iterable[str]) -> bool:
    """Whether the target is a file that is also among the inputs."""
    return (
        target != "-"
        and (found := _identity(target, 1)) is not None
        and any(_identity(name, 0) == found for name in inputs)
    )


def _identity(path: str, standard: int) -> tuple[int, int] | None:
    """What a regular file is known by. `-` is the descriptor `standard`."""
    try:
        found = os.fstat(standard) if path == "-" else os.stat(path)
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


def _files(source: str, format: str | None) -> Iterator[str]:
    if source == "-" or not os.path.isdir(source):
        yield source
        return
    from fastgrid.formats import manifest
    from fastgrid.formats.reading import files_of

    yield os.path.join(source, manifest.NAME)
    with suppress(InputError):  # which reading the folder will report
        paths = files_of(source, format)
        yield from map(str, paths)
        yield from {str(path.with_name(manifest.NAME)) for path in paths}
