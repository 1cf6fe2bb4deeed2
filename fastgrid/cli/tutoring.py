"""`fastgrid explain`, `fastgrid hint` and `fastgrid grade`."""

from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from fastgrid.cli.answering import Answer, answer_each
from fastgrid.cli.options import FROM, INPUTS, INPUTS_HELP, JOBS, JSON, LANGUAGE, OUTPUT, TIMEOUT

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle
    from fastgrid.core.steps import Step


@click.command(epilog=INPUTS_HELP)
@INPUTS
@TIMEOUT
@LANGUAGE
@JSON
@OUTPUT
@FROM
def explain(language: str | None, **arguments: Any) -> None:
    """Solve puzzles in steps that a person can follow, easiest first."""
    answer_each(partial(_explain, language=language), **arguments)


@click.command(epilog=INPUTS_HELP)
@INPUTS
@TIMEOUT
@LANGUAGE
@JSON
@OUTPUT
@FROM
def hint(language: str | None, **arguments: Any) -> None:
    """Show a mistake in each record's state, or else the easiest next step."""
    answer_each(partial(_hint, language=language), **arguments)


@click.command(epilog=INPUTS_HELP)
@INPUTS
@TIMEOUT
@JOBS
@JSON
@OUTPUT
@FROM
def grade(**arguments: Any) -> None:
    """Say how hard puzzles are for a person."""
    from fastgrid.bulk.solve.streaming import grade_block

    stop = Event()
    answer_each(partial(_grade, cancel=stop), quick=grade_block, stop=stop, **arguments)


def _explain(puzzle: "Puzzle", timeout: float | None, language: str | None) -> Answer:
    from fastgrid import tutoring
    from fastgrid.formats.records import answers

    steps = tutoring.explain(puzzle, timeout=timeout, language=language)
    lines = [f"{len(steps):,} step{'' if len(steps) == 1 else 's'}"]
    lines += [f"{number:4}. {_as_text(puzzle, step)}" for number, step in enumerate(steps, 1)]
    stopped = any(step.technique == "stopped" for step in steps)
    return Answer(answers.explained(puzzle, steps), "\n".join(lines), stopped)


def _hint(puzzle: "Puzzle", timeout: float | None, language: str | None) -> Answer:
    from fastgrid import tutoring
    from fastgrid.formats.records import answers

    step = tutoring.hint(puzzle, timeout=timeout, language=language)
    if step is None:
        return Answer(answers.hinted(puzzle, None), "finished", False)
    return Answer(answers.hinted(puzzle, step), _as_text(puzzle, step), step.technique == "stopped")


def _grade(puzzle: "Puzzle", timeout: float | None, cancel: Event) -> Answer:
    from fastgrid import tutoring
    from fastgrid.formats.records import answers

    found = tutoring.grade(puzzle, timeout=timeout, cancel=cancel)
    text = f"{'at least ' if found.lower_bound else ''}{found.level}, score {found.score:.2f}"
    if found.technique is not None:
        text += f", hardest technique: {found.technique.replace('_', ' ')}"
    text += "; needs a guess" if found.guessing else ""
    remark = {"multiple": "; it has several solutions", "unknown": "; time ran out"}.get(found.status, "")
    text = "no solution" if found.status == "none" else text + remark
    return Answer(answers.graded(puzzle, found), text, found.lower_bound)


def _as_text(puzzle: "Puzzle", step: "Step") -> str:
    from fastgrid.core.drawing.terminal import ASCII
    from fastgrid.render.text import draw

    lines = [step.text, *(link.text for link in step.chain)]
    if step.technique == "ambiguous":
        grid = puzzle._grid(step.params["solutions"][0], "the solution")
        for row, column in step.params["differ"]:
            grid[row, column] = -1
        lines += draw(puzzle, grid, ASCII).splitlines()
    return "\n        ".join(lines)
