"""Each route's body, parameters and reply, declared once: for routing, for queries and for OpenAPI.

A new key of a record is a line of `COMPONENTS`. A new route is a line of `ROUTES`, and the method of that
name in `routes.py`. The tests hold real replies to these, and allow no key that is not declared.
"""

from typing import Any, NamedTuple

from fastgrid.core.declaring import DIFFICULTY, NO_COPIES, STEPS
from fastgrid.core.kinds import KINDS, declaration, options_by_name
from fastgrid.core.palette import MAX_COLOURS
from fastgrid.core.result import Progress, Status
from fastgrid.core.steps import Level
from fastgrid.engine.catalogue import languages
from fastgrid.server.limits import (
    BODY_BYTES,
    BODY_SECONDS,
    CELLS_EXPLAINED,
    CELLS_GENERATED,
    FILE_BYTES,
    PICTURE_BYTES,
    SOLUTIONS,
    Limits,
)

Schema = dict[str, Any]

_TEXT, _WHOLE, _NUMBER, _FLAG = ({"type": name} for name in ("string", "integer", "number", "boolean"))


def _list(items: Schema, description: str = "") -> Schema:
    return {"type": "array", "items": items} | ({"description": description} if description else {})


def _object(*required: str, **properties: Schema) -> Schema:
    return {"type": "object", "properties": properties} | ({"required": list(required)} if required else {})


def _one_of(values: Any) -> Schema:
    return {"type": "string", "enum": [str(value) for value in values]}


def _maybe(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


_GRID = _list(_TEXT, "A string for each row: # filled or sea, . blank or island, ? undecided.")
_CLUES = _list(_list({"anyOf": [_WHOLE, _list(_WHOLE)]}), "A nonogram's runs: lengths, or [length, colour].")
_MARKS = _list(_list(_WHOLE), "Each is [row, column, value], counted from 0.")
_LINES, _TICKS = _list(_one_of(Progress)), _list(_list(_FLAG))

COMPONENTS = {
    "Record": _object(
        kind=_one_of(KINDS), id={}, width=_WHOLE, height=_WHOLE, rows=_CLUES, columns=_CLUES,
        clues=_list(_list(_WHOLE), "A Nurikabe's numbers: 0 for none, -1 for ?."),
        palette=_list(_object("rgb", char=_TEXT, rgb=_TEXT, name=_maybe(_TEXT))),
        givens=_GRID, solution=_GRID, state=_GRID,
        version=_WHOLE, title=_TEXT, author=_TEXT, copyright=_TEXT, description=_TEXT,
        seed=_WHOLE, generator=_TEXT, level=_one_of(Level), score=_NUMBER, steps=_list(_named("Step")),
        changed=_list(_list(_WHOLE), "The [row, column] of each cell that was changed to make it unique."),
        section=_TEXT, credit=_TEXT, subject=_TEXT,
    ),
    "Step": _object(
        technique=_TEXT, text=_TEXT, cells=_MARKS, because=_MARKS, clues=_list(_list({})), params=_object(),
        chain=_list(_named("Step")),
    ),
    "Fault": _object(rule=_TEXT, message=_TEXT, cells=_list(_list(_WHOLE))),
    "Error": _object(
        "error", error=_TEXT, code=_one_of(("stopped", "impossible")),
        formats=_list(_TEXT, "The values of `from` to choose among, for a file of doubtful format."),
    ),
}  # fmt: skip

_RECORD, _PUZZLES = _named("Record"), _object(puzzles=_list(_named("Record")))
_EXAMPLE = {"kind": "nonogram", "rows": [[2], [1, 1]], "columns": [[2], [1], [1]], "state": ["#??", "???"]}
_TIMED = ("timeout",)


class Route(NamedTuple):
    reply: Schema
    query: tuple[str, ...] = ()
    """Names from `_parameters`."""
    body: str | None = "record"
    """A name from `_bodies`. With none, the method is GET."""


ROUTES = {
    "health": Route(_object(running=_WHOLE), body=None),
    "solve": Route(_object(
        id={}, status=_one_of(Status), solutions=_list(_GRID), complete=_FLAG, known=_maybe(_GRID),
        reason=_maybe(_TEXT), fault=_named("Fault"), stats=_object(),
    ), ("limit", "timeout", "language")),
    "check": Route(_object(
        id={}, solved=_FLAG, faults=_list(_named("Fault")),
        rows=_LINES, columns=_LINES, row_numbers=_TICKS, column_numbers=_TICKS,
        islands=_list(_object(cell=_list(_WHOLE), progress=_one_of(Progress))),
    ), ("language",)),
    "hint": Route(_object(id={}, step=_maybe(_named("Step"))), ("timeout", "language")),
    "explain": Route(_object(id={}, steps=_list(_named("Step"))), ("timeout", "language")),
    "grade": Route(_object(
        id={}, score=_NUMBER, level=_one_of(Level), technique=_maybe(_TEXT), guessing=_FLAG,
        status=_one_of(Status), lower_bound=_FLAG,
    ), _TIMED),
    "forced": Route(_object(forced=_maybe(_GRID)), _TIMED),
    "mend": Route(_RECORD, ("givens", "timeout")),
    "generate": Route(_PUZZLES, _TIMED, "order"),
    "read": Route(_PUZZLES, ("name", "from"), "text"),
    "picture": Route(_RECORD, ("longest", "colours", "timeout"), "image"),
}  # fmt: skip
_REFUSALS = {
    "400": "The request is malformed.",
    "403": "The request is from another origin, or names another host.",
    "408": f"The body did not arrive within {BODY_SECONDS} seconds.",
    "413": "The body is too large.",
    "422": "The request is past a limit, cannot be met, or ran out of time with nothing to show.",
    "503": "The server is busy.",
}


def description(limits: Limits) -> str:
    return (
        "Solve and generate Nonogram and Nurikabe puzzles. "
        f"Limits: a body of {BODY_BYTES >> 20} MiB ({PICTURE_BYTES >> 20} MiB for an image, "
        f"{FILE_BYTES >> 20} MiB for a file of puzzles), "
        f"sides of {limits.side:,}, {limits.seconds:g} seconds, {SOLUTIONS} solutions, and "
        f"{limits.count:,} puzzles of {CELLS_GENERATED:,} cells in all "
        f"({CELLS_EXPLAINED:,} with steps)."
    )


def operation(name: str, description: str, limits: Limits) -> Schema:
    route, parameters = ROUTES[name], _parameters(limits)
    responses = {"200": {"description": "The answer.", "content": _json(route.reply)}}
    about: Schema = {"operationId": name, "description": description, "responses": responses}
    if route.body:
        about["parameters"] = [{"name": key, "in": "query", "schema": parameters[key]} for key in route.query]
        about["requestBody"] = {"required": True, "content": _bodies(limits)[route.body]}
        for code, text in _REFUSALS.items():
            responses[code] = {"description": text, "content": _json(_named("Error"))}
    return about


def _counting_to(most: int) -> Schema:
    return _WHOLE | {"minimum": 1, "maximum": most}


def _parameters(limits: Limits) -> dict[str, Schema]:
    return {
        "timeout": _NUMBER | {"default": limits.seconds, "minimum": 0, "maximum": limits.seconds},
        "limit": _counting_to(SOLUTIONS) | {"default": 2},
        "language": _TEXT | {"default": "en", "description": f"One of: {', '.join(languages())}."},
        "givens": _FLAG | {"default": False},
        "name": _TEXT | {"description": "The file's name, for its suffix."},
        "from": _TEXT | {"description": "The file's format, if not the one detected."},
        "longest": _counting_to(limits.side) | {"default": min(30, limits.side)},
        "colours": _counting_to(MAX_COLOURS),
    }


def _bodies(limits: Limits) -> dict[str, Schema]:
    side = _counting_to(limits.side)
    order = _object(
        "kind", "width", kind=_one_of(KINDS), width=side, height=side, seed=_WHOLE,
        count=_WHOLE | {"maximum": limits.count},
        start=_WHOLE, **_generator_options(),
    )  # fmt: skip
    return {
        "record": _json(_RECORD, _EXAMPLE),
        "order": _json(order, {"kind": "nurikabe", "width": 5, "difficulty": "easy"}),
        "text": {"text/plain": {"schema": _TEXT, "example": "##.\n#.#\n"}},
        "image": {"image/*": {"schema": _TEXT | {"format": "binary"}}},
    }


def _generator_options() -> dict[str, Schema]:
    shared = DIFFICULTY, STEPS, NO_COPIES
    schemas = {option.name: option.values.schema() | {"description": option.help} for option in shared}
    schemas["language"] = _TEXT | {"description": f"Of titles and steps. One of: {', '.join(languages())}."}
    for name, by_kind in options_by_name().items():
        each = [
            option.values.schema() | {"description": f"{declaration(kind).title}: {option.help}"}
            for kind, option in by_kind.items()
            if option.values.served
        ]
        if each:
            schemas[name] = each[0] if len(each) == 1 else {"anyOf": each}
    return schemas


def _json(schema: Schema, example: Any = None) -> Schema:
    return {"application/json": {"schema": schema} | ({} if example is None else {"example": example})}
