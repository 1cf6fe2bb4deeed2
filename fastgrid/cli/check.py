"""`fastgrid check`."""

from fastgrid.cli.options import From, Inputs, Json, Output
from fastgrid.cli.run import label, running
from fastgrid.core.errors import InputError


def check(inputs: Inputs, as_json: Json = False, output: Output = None, source_format: From = None) -> None:
    """Judge each record's state, or else its solution, by the rules. Exit 1 unless all are solved."""
    with running() as run:
        from fastgrid import single
        from fastgrid.formats import answers
        from fastgrid.formats.jsonl import dumps

        records = run.records(inputs, source_format, as_json or output == "-")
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
                    sink.write(dumps(answers.checked(item.puzzle, verdict)) + "\n")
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
