"""`fastgrid check`."""

from typing import TYPE_CHECKING, Any

from fastgrid.cli.options import From, Inputs, Json, Output
from fastgrid.cli.run import label, running
from fastgrid.core.errors import InputError

if TYPE_CHECKING:
    from fastgrid.core.result import Check


def check(inputs: Inputs, as_json: Json = False, output: Output = None, source_format: From = None) -> None:
    """Judge each record's state, or else its solution, by the rules. Exit 1 unless all are solved."""
    with running() as run:
        from fastgrid import single
        from fastgrid.formats.jsonl import dumps

        records = run.records(inputs, source_format)
        with run.output(output) as sink:
            for item in records:
                try:
                    if isinstance(item, InputError):
                        raise item
                    verdict = single.check(item.puzzle)
                except InputError as error:
                    fault = (
                        error
                        if isinstance(item, InputError)
                        else InputError(error.cause, item.source, item.line)
                    )
                    run.reject(fault)
                    if as_json or output:
                        sink.write(dumps({"error": str(fault)}) + "\n")
                    continue
                run.check_failed |= not verdict.solved
                if as_json or output:
                    record = {"id": item.puzzle.id} if "id" in item.puzzle.meta else {}
                    sink.write(dumps(record | _as_json(verdict)) + "\n")
                else:
                    word = (
                        "solved"
                        if verdict.solved
                        else "wrong"
                        if verdict.faults
                        else "unfinished, no rule broken"
                    )
                    sink.write(
                        f"{label(item)}: {word}\n"
                        + "".join(f"  {fault.message}\n" for fault in verdict.faults)
                    )


def _as_json(verdict: "Check") -> dict[str, Any]:
    faults = [
        {"rule": fault.rule, "message": fault.message, "cells": fault.cells} for fault in verdict.faults
    ]
    islands = [{"cell": cell, "progress": progress} for cell, progress in verdict.islands.items()]
    parts: dict[str, Any] = {"rows": verdict.rows, "columns": verdict.columns, "islands": islands}
    parts |= {"row_numbers": verdict.row_numbers, "column_numbers": verdict.column_numbers}
    return {"solved": verdict.solved, "faults": faults} | {key: part for key, part in parts.items() if part}
