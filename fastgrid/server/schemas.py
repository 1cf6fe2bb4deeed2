"""What the OpenAPI document says of each route."""

from typing import Any

from fastgrid.core.declaring import DIFFICULTY, NO_COPIES, STEPS
from fastgrid.core.kinds import KINDS, declaration, options_by_name
from fastgrid.core.palette import MAX_COLOURS
from fastgrid.core.result import Progress, Status
from fastgrid.core.steps import Level
from fastgrid.server.limits import (
    BODY_BYTES,
    BODY_SECONDS,
    CELLS_EXPLAINED,
    CELLS_GENERATED,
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
        palette=_list(_object("rgb", char=_TEXT, rgb=_TEXT, name=_TEXT)),
        givens=_GRID, solution=_GRID, state=_GRID,
    ),
    "Step": _object(
        technique=_TEXT, text=_TEXT, cells=_MARKS, because=_MARKS, clues=_list(_list({})), params=_object(),
        chain=_list(_named("Step")),
    ),
    "Error": _object("error", error=_TEXT),
}  # fmt: skip

_RECORD, _PUZZLES = _named("Record"), _object(puzzles=_list(_named("Record")))
_REPLIES = {
    "health": _object(running=_WHOLE),
    "solve": _object(
        id={}, status=_one_of(Status), solutions=_list(_GRID), complete=_FLAG, known=_maybe(_GRID),
        reason=_maybe(_TEXT), stats=_object(),
    ),
    "check": _object(
        id={}, solved=_FLAG, faults=_list(_object(rule=_TEXT, message=_TEXT, cells=_list(_list(_WHOLE)))),
        rows=_LINES, columns=_LINES, row_numbers=_TICKS, column_numbers=_TICKS,
        islands=_list(_object(cell=_list(_WHOLE), progress=_one_of(Progress))),
    ),
    "hint": _object(id={}, step=_maybe(_named("Step"))),
    "explain": _object(id={}, steps=_list(_named("Step"))),
    "grade": _object(
        id={}, score=_NUMBER, level=_one_of(Level), technique=_maybe(_TEXT), guessing=_FLAG,
        status=_one_of(Status), lower_bound=_FLAG,
    ),
    "generate": _PUZZLES,
    "read": _PUZZLES,
    "picture": _RECORD,
}  # fmt: skip
_REFUSALS = {
    "400": "The request is malformed.",
    "408": f"The body did not arrive within {BODY_SECONDS} seconds.",
    "413": "The body is too large.",
    "422": "The request is past a limit, cannot be met, or ran out of time with nothing to show.",
    "503": "The server is busy.",
}
_EXAMPLE = {"kind": "nonogram", "rows": [[2], [1, 1]], "columns": [[2], [1], [1]], "state": ["#??", "???"]}

POSTED = tuple(route for route in _REPLIES if route != "health")


def description(limits: Limits) -> str:
    return (
        "Solve and generate Nonogram and Nurikabe puzzles. "
        f"Limits: a body of {BODY_BYTES >> 20} MiB ({PICTURE_BYTES >> 20} MiB for an image), "
        f"sides of {limits.side:,}, {limits.seconds:g} seconds, {SOLUTIONS} solutions, and "
        f"{limits.count:,} puzzles of {CELLS_GENERATED:,} cells in all "
        f"({CELLS_EXPLAINED:,} with steps)."
    )


def replies(route: str) -> Schema:
    refusals = _REFUSALS if route in POSTED else {}
    return {"200": {"description": "The answer.", "content": _json(_REPLIES[route])}} | {
        code: {"description": text, "content": _json(_named("Error"))} for code, text in refusals.items()
    }


def operation(route: str, description: str, limits: Limits) -> Schema:
    """The parameters, body and replies of a route that is posted to."""
    side, colours = (
        _WHOLE | {"minimum": 1, "maximum": limits.side},
        _WHOLE | {"minimum": 1, "maximum": MAX_COLOURS},
    )
    query: dict[str, Schema] = {
        "solve": {"limit": _WHOLE | {"default": 2, "minimum": 1, "maximum": SOLUTIONS}},
        "picture": {"longest": side | {"default": min(30, limits.side)}, "colours": colours},
    }.get(route, {})
    if route not in ("check", "read"):
        query["timeout"] = _NUMBER | {"default": limits.seconds, "minimum": 0, "maximum": limits.seconds}
    order = _object(
        "kind", "width", kind=_one_of(KINDS), width=side, height=side, seed=_WHOLE,
        count=_WHOLE | {"maximum": limits.count},
        start=_WHOLE, **_generator_options(),
    )  # fmt: skip
    content = {
        "generate": _json(order, {"kind": "nurikabe", "width": 5, "difficulty": "easy"}),
        "read": {"text/plain": {"schema": _TEXT, "example": "##.\n#.#\n"}},
        "picture": {"image/*": {"schema": _TEXT | {"format": "binary"}}},
    }.get(route, _json(_RECORD, _EXAMPLE))
    parameters = [{"name": name, "in": "query", "schema": schema} for name, schema in query.items()]
    return {
        "operationId": route,
        "description": description,
        "parameters": parameters,
        "requestBody": {"required": True, "content": content},
        "responses": replies(route),
    }


def _generator_options() -> dict[str, Schema]:
    shared = DIFFICULTY, STEPS, NO_COPIES
    schemas = {option.name: option.values.schema() | {"description": option.help} for option in shared}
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
