"""`fastgrid check --answers`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from fastgrid.bulk.solve.refereeing import Ruling, paired, rule
from fastgrid.cli.run import label, running
from fastgrid.core.errors import InputError
from fastgrid.formats.answer_files import read_answers
from fastgrid.formats.records import answers
from fastgrid.formats.records.jsonl import dumps
from fastgrid.render.text import printable


def referee(
    inputs: Sequence[str],
    source: str,
    as_json: bool,
    output: str | None,
    source_format: str | None,
    language: str | None,
) -> None:
    with running() as run:
        if source == "-" and "-" in inputs:
            raise InputError("standard input can give the questions or the answers, but not both")
        questions = list(run.records(inputs, source_format))
        given = list(
            read_answers(source, [item.puzzle for item in questions if not isinstance(item, InputError)])
        )
        for item in (*questions, *given):
            if isinstance(item, InputError):
                run.reject(item)
        counts = Counter[str]()
        with run.output(output, [source]) as sink, run.progress(len(questions), lambda: "puzzles") as bar:
            write = run.writer(sink)
            for question, answer in paired(questions, given):
                if question is not None:
                    ruling = rule(question.puzzle, answer, language)
                    name, id = label(question), question.puzzle.id
                    bar.done += 1
                elif answer is not None:
                    place, id = f"{answer.source}, line {answer.line}", answer.id
                    ruling = Ruling("extra", f"no question is left for the answer in {place}")
                    name = printable(place if id is None else id)
                counts[ruling.verdict] += 1
                if as_json or output:
                    record: dict[str, Any] = {} if id is None else {"id": id}
                    record |= {"verdict": ruling.verdict, "solved": ruling.verdict == "solved", "faults": []}
                    record |= (
                        answers.checked(question.puzzle, ruling.check) if question and ruling.check else {}
                    )
                    write(dumps(record | ({"reason": ruling.reason} if ruling.reason else {})) + "\n")
                else:
                    faults = [fault.message for fault in ruling.check.faults] if ruling.check else []
                    lines = [f"{name}: {ruling.verdict}", *faults, printable(ruling.reason)]
                    write("\n  ".join(filter(None, lines)) + "\n")
        if counts:
            run.say(", ".join(f"{count:,} {verdict}" for verdict, count in counts.most_common()))
        run.timed_out = bool(counts["unjudged"])
        run.check_failed = any(counts[verdict] for verdict in ("wrong", "missing", "extra"))
