"""The JSON of each answer, which mirrors its Python result. The commands and the server share it."""

from dataclasses import asdict
from typing import Any

from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Check, Result
from fastgrid.core.steps import Grade, Step


def solved(puzzle: Puzzle, result: Result) -> dict[str, Any]:
    return _named(puzzle) | {
        "status": result.status.value,
        "solutions": [puzzle._strings(solution) for solution in result.solutions],
        "complete": result.complete,
        "known": None if result.known is None else puzzle._strings(result.known),
        "reason": result.reason,
        **({"fault": asdict(result.fault)} if result.fault else {}),
        "stats": result.stats,
    }


def checked(puzzle: Puzzle, check: Check) -> dict[str, Any]:
    islands = [{"cell": cell, "progress": progress} for cell, progress in check.islands.items()]
    parts: dict[str, Any] = {"rows": check.rows, "columns": check.columns, "islands": islands}
    parts |= {"row_numbers": check.row_numbers, "column_numbers": check.column_numbers}
    faults = [{"rule": fault.rule, "message": fault.message, "cells": fault.cells} for fault in check.faults]
    verdict = {"solved": check.solved, "faults": faults}
    return _named(puzzle) | verdict | {key: part for key, part in parts.items() if part}


def hinted(puzzle: Puzzle, step: Step | None) -> dict[str, Any]:
    return _named(puzzle) | {"step": None if step is None else step.as_dict()}


def explained(puzzle: Puzzle, steps: list[Step]) -> dict[str, Any]:
    return _named(puzzle) | {"steps": [step.as_dict() for step in steps]}


def graded(puzzle: Puzzle, grade: Grade) -> dict[str, Any]:
    return _named(puzzle) | asdict(grade)


def _named(puzzle: Puzzle) -> dict[str, Any]:
    return {"id": puzzle.id} if "id" in puzzle._meta else {}
