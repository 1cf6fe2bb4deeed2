"""`fastgrid bench --against`: the race's table, and the files that it leaves."""

import os
import re
import signal
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from fastgrid import __version__
from fastgrid.bulk.race.judging import OUTCOMES, SOLVED, TIMED_OUT, UNJUDGED, WRONG
from fastgrid.bulk.race.racing import OURS, OWN, PROCESS, Attempt, Race, standings
from fastgrid.bulk.race.rivals import Solver, question_text, rivals_of
from fastgrid.bulk.timing import cpu_name, in_words
from fastgrid.bulk.writing import write
from fastgrid.cli.run import Run, label
from fastgrid.core.errors import InputError
from fastgrid.formats.io.draft import reporting
from fastgrid.formats.io.sink import Sink
from fastgrid.formats.reading import Located
from fastgrid.formats.records.jsonl import dumps
from fastgrid.render.cactus import draw_cactus, plot_format
from fastgrid.render.text import printable

_TIMES = ("total", "median", "p99", "worst")
_SLOWEST = 10
_MOST_NOTES = 5


@dataclass(frozen=True)
class Options:
    against: Sequence[str]
    timed: Sequence[str]
    format: str
    first: bool
    timeout: float
    as_json: bool
    plot: str | None
    save: str | None


class _Trial(NamedTuple):
    """One puzzle, and each solver's attempt at it."""

    item: Located
    attempts: dict[str, Attempt]


def run_race(run: Run, inputs: Sequence[str], source_format: str | None, options: Options) -> None:
    """Whatever can be refused is refused before the first solver runs."""
    if not inputs:
        raise InputError("--against, --timed, --plot and --save need an INPUT of puzzles")
    rivals = rivals_of(options.against, options.timed, options.format)
    names = [OURS, *(rival.name for rival in rivals)]
    if len({_stem(name).lower() for name in names}) < len(names):
        raise InputError(f"each solver needs a name of its own, and ours is {OURS}")
    works = [(source, _questions(run, source, source_format, rivals)) for source in inputs]
    _prepare(run, names, options)
    if os.name == "posix":  # a rival has a session of its own, so it would outlive us
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
    race, trials = Race(rivals, options.first, options.timeout), list[_Trial]()
    with run.output(None) as sink:
        if not options.as_json:
            sink.write(
                f"fastgrid {__version__} on {cpu_name()}: a process for each puzzle, ranked on solving time\n"
            )
        try:
            for source, items in works:
                with run.progress(len(items), lambda: "puzzles") as bar:
                    for item in items:
                        trials.append(_Trial(item, race.run(item.puzzle)))
                        bar.done += 1
                if items:
                    sink.write(_report(source, trials[-len(items) :], options.as_json))
                    for note in _notes(trials[-len(items) :], rivals):
                        run.say(note)
        finally:  # an interrupted race keeps the puzzles that all have run
            if trials:
                _keep(trials, options)
    run.check_failed |= any(trial.attempts[OURS].outcome in (WRONG, UNJUDGED) for trial in trials)
    run.timed_out |= any(trial.attempts[OURS].outcome == TIMED_OUT for trial in trials)


def _questions(run: Run, source: str, source_format: str | None, rivals: list[Solver]) -> list[Located]:
    items = []
    for item in run.records([source], source_format):
        if isinstance(item, InputError):
            run.reject(item)
            continue
        for format, name in {format: rival.name for rival in rivals for format in rival.formats}.items():
            try:
                question_text(item.puzzle, format)
            except InputError as error:
                raise InputError(f"for {name}, {error.cause}", item.source, item.line) from None
        items.append(item)
    return items


def _prepare(run: Run, names: list[str], options: Options) -> None:
    if options.plot:
        plot_format(options.plot)
        run.protect(options.plot)
    if options.save:
        for file in ("times", *(f"{_stem(name)}-{part}" for name in names for part in ("wrong", "slowest"))):
            run.protect(os.path.join(options.save, f"{file}.jsonl"))
        with reporting(options.save):
            os.makedirs(options.save, exist_ok=True)
    if options.plot and not os.path.isdir(os.path.dirname(options.plot) or "."):
        raise InputError("its folder does not exist", options.plot)


def _report(source: str, trials: list[_Trial], as_json: bool) -> str:
    rows = standings({name: [trial.attempts[name] for trial in trials] for name in trials[0].attempts})
    if as_json:
        machine = {"fastgrid": __version__, "cpu": cpu_name()}
        return "".join(
            dumps({"work": source, "solver": name} | row | machine) + "\n" for name, row in rows.items()
        )
    cells = [["solver", *OUTCOMES, *_TIMES, "timed by", "whole process"]]
    for name, row in sorted(rows.items(), key=lambda pair: pair[1]["rank"]):
        counts = (f"{row[outcome.replace(' ', '_')]:,}" for outcome in OUTCOMES)
        less = f"process less {in_words(row.get('start_up', 0))} of start-up"
        how = {OWN: "its own figure", PROCESS: less}.get(row["timing"], f"its own figure, or {less}")
        times = (in_words(row[key]) for key in _TIMES)
        cells.append(
            [
                printable(name),
                *counts,
                *times,
                how if row["timing"] else "the timeout",
                in_words(row["process"]),
            ]
        )
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [f"\n{printable(source)}: {len(trials):,} puzzles"]
    lines += ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells]
    return "\n".join(lines) + "\n"


def _notes(trials: list[_Trial], rivals: list[Solver]) -> list[str]:
    """Say which times are in doubt, where a solver was wrong, and what could not be judged."""
    notes, counts = [], Counter[tuple[str, str]]()
    for rival in rivals:
        runs = (trial.attempts[rival.name] for trial in trials)
        measured = [(run.solving, run.start_up.spread) for run in runs if run.start_up]
        if rival.timed and measured:
            notes.append(f"--timed found no time in {len(measured):,} of {rival.name}'s runs")
        if 2 * sum(solving < spread for solving, spread in measured) > len(trials):
            notes.append(
                f"most of {rival.name}'s times are within the noise of its start-up; "
                "--timed or harder puzzles would tell more"
            )
    for item, attempts in trials:
        for name, attempt in attempts.items():
            if attempt.outcome in (WRONG, UNJUDGED):
                words = "is wrong" if attempt.outcome == WRONG else "could not be judged"
                counts[name, words] += 1
                if counts[name, words] <= _MOST_NOTES:
                    notes.append(f"{label(item)}: {name} {words}: {attempt.reason}")
    more = ((*key, count - _MOST_NOTES) for key, count in counts.items() if count > _MOST_NOTES)
    return notes + [f"{name} {words} on {count:,} more" for name, words, count in more]


def _keep(trials: list[_Trial], options: Options) -> None:
    names = list(trials[0].attempts)
    if options.save:
        with Sink(os.path.join(options.save, "times.jsonl")) as sink:
            for item, attempts in trials:
                sink.write("".join(dumps(_entry(item, *pair)) + "\n" for pair in attempts.items()))
        for name in names:
            slowest = sorted(trials, key=lambda trial: -trial.attempts[name].solving)[:_SLOWEST]
            wrong = [trial for trial in trials if trial.attempts[name].outcome == WRONG]
            for part, chosen in (("wrong", wrong), ("slowest", slowest)):
                path = os.path.join(options.save, f"{_stem(name)}-{part}.jsonl")
                if chosen:
                    write([trial.item.puzzle for trial in chosen], path)
                else:
                    with reporting(path), suppress(FileNotFoundError):
                        os.unlink(path)  # an earlier race's
    if options.plot:
        tried = {printable(name): [trial.attempts[name] for trial in trials] for name in names}
        draw_cactus(
            {name: [one.solving for one in part if one.outcome == SOLVED] for name, part in tried.items()},
            options.plot,
        )


def _entry(item: Located, name: str, attempt: Attempt) -> dict[str, Any]:
    place = {"source": item.source, "line": item.line, "id": item.puzzle.id, "solver": name}
    return place | {
        "seconds": round(attempt.seconds, 6),
        "solving": round(attempt.solving, 9),
        "timing": attempt.timing,
        "start_up": attempt.start_up and round(attempt.start_up.seconds, 6),
        "outcome": attempt.outcome,
        "reason": attempt.reason,
    }


def _stem(name: str) -> str:
    """A solver's name, as part of a file's."""
    return re.sub(r"^\.|[^\w.+-]", "_", name)[:60]
