"""`fastgrid instances`."""

import os
from collections.abc import Callable, Iterator
from reprlib import repr as short
from typing import Any

import click

from fastgrid.cli.options import OUTPUT, TO
from fastgrid.cli.run import running
from fastgrid.core.declaring import Flag, joined
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import families
from fastgrid.core.options import as_size
from fastgrid.core.puzzle import Puzzle

_FAMILIES = families()
_OPTIONS = {option.name: option for family in _FAMILIES.values() for option in family.options}


def _declared_flags(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS.values()):
        flags = (f"--{name}" for name in (option.name, *option.spellings))
        form: dict[str, Any] = (
            {"is_flag": True} if isinstance(option.values, Flag) else {"metavar": option.values.metavar}
        )
        command = click.option(*flags, option.name, help=option.help, **form)(command)
    return command


@click.command(
    epilog="\b\nFAMILY is one of:\n" + "\n".join(f"  {f.name:<10} {f.help}" for f in _FAMILIES.values())
)
@click.argument("family")
@click.option("--size", default="15", metavar="WIDTHxHEIGHT", help="Or one number for a square.")
@click.option("--count", default=1, help="How many instances.")
@click.option("--seed", type=int, help="Fixes the instances. By default one is drawn and recorded.")
@_declared_flags
@OUTPUT
@TO
def instances(
    family: str,
    size: str,
    count: int,
    seed: int | None,
    output: str | None,
    to: str | None,
    **flags: str | bool | None,
) -> None:
    """Write seeded benchmark puzzles, which grow harder with their size."""
    with running() as run:
        from fastgrid.bulk.writing import format_for, write_to

        if family not in _FAMILIES:
            raise InputError(f"the family must be {joined(_FAMILIES, 'or')}, not {short(family)}")
        options = {
            name: _OPTIONS[name].parse(value) if isinstance(value, str) else value
            for name, value in flags.items()
            if value is not None and value is not False
        }
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed
        made = _FAMILIES[family].instances(*as_size(size), count=count, seed=seed, **options)
        format = format_for(output or "-", to)
        with run.output(output) as sink, run.progress(count, lambda: "puzzles") as bar:

            def counted() -> Iterator[Puzzle]:
                for puzzle in made:
                    yield puzzle
                    bar.done += 1

            write_to(run.writer(sink), counted(), format)
