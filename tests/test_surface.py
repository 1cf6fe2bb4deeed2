"""Everything that programs may rely on is listed in `surface.txt`. A release may only add to it."""

import dataclasses
import enum
import inspect
import json
from pathlib import Path

import click

import fastgrid as fg
from fastgrid import tasks
from fastgrid.cli.app import COMMANDS, app
from fastgrid.formats import table
from fastgrid.server.app import make_app
from fastgrid.server.limits import Limits

MADE_BY_CALLERS = fg.Nonogram, fg.Nurikabe, fg.Colour


def call(name, function):
    signature = inspect.signature(function)
    parts = [part.replace(annotation=part.empty) for part in signature.parameters.values()]
    return f"{name}{inspect.Signature(parts)}"


def python_names():
    names = {name: getattr(fg, name) for name in fg.__all__ if name != "lines"}
    for name, value in (
        names | {f"lines.{name}": getattr(fg.lines, name) for name in fg.lines.__all__}
    ).items():
        if not inspect.isclass(value) or value in MADE_BY_CALLERS:
            yield call(name, value)
        if inspect.isclass(value) and issubclass(value, enum.Enum):
            yield f"{name}: {' '.join(value)}"
        elif inspect.isclass(value) and issubclass(value, Exception):
            yield f"{name}: {' '.join(base.__name__ for base in value.__bases__)}"
        elif inspect.isclass(value):
            own = {
                key for base in value.__mro__ if base.__module__.startswith("fastgrid") for key in vars(base)
            }
            own |= (
                {field.name for field in dataclasses.fields(value)}
                if dataclasses.is_dataclass(value)
                else set()
            )
            yield f"{name}: {' '.join(sorted(key for key in own if not key.startswith('_')))}"
    yield call("Nonogram.from_grid", fg.Nonogram.from_grid)
    yield from (call(f"tasks.{name}", getattr(tasks, name)) for name in tasks.__all__ if name != "Examples")
    yield f"tasks.Examples: {' '.join(tasks.Examples.__annotations__)}"


def commands():
    for name in COMMANDS:
        command = app.get_command(click.Context(app), name)
        flags = [flag for part in command.params for flag in part.opts + part.secondary_opts]
        yield " ".join(["fastgrid", name, *flags])
    yield f"read: {' '.join(sorted(table.READABLE))}"
    yield f"written: {' '.join(sorted(table.WRITABLE))}"


def routes():
    for path, methods in make_app(Limits()).openapi()["paths"].items():
        for method, operation in methods.items():
            query = [part["name"] for part in operation.get("parameters", ())]
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            yield " ".join([method.upper(), path, *query, *body.get("schema", {}).get("properties", ())])


def record_keys(cli):
    made = ""
    for kind, *options in (("nonogram", "--colours=2"), ("nurikabe", "--difficulty=easy", "--steps")):
        made += (line := cli("generate", kind, *options, "--size=5", "--seed=1", "--json").stdout)
        yield f"{kind} record: {' '.join(json.loads(line))}"
    shown = cli("generate", "nonogram", "--style=pictures", "--json").stdout
    yield f"picture record: {' '.join(json.loads(shown))}"
    yield f"step: {' '.join(json.loads(line)['steps'][0])}"
    for command in ("solve", "check", "hint", "explain", "grade"):
        answers = map(json.loads, cli(command, "-", "--json", stdin=made).stdout.splitlines())
        yield f"{command} --json: {' '.join(dict.fromkeys(key for answer in answers for key in answer))}"


def test_the_public_surface_is_as_listed(cli):
    listed = Path(__file__).with_name("surface.txt").read_text().splitlines()
    assert [*python_names(), *commands(), *routes(), *record_keys(cli)] == listed
