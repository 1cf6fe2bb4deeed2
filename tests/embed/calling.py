"""Calls of the C library through `runner.c`, with the bodies and replies of the routes."""

import json
import subprocess
from pathlib import Path

import numpy as np

import fastgrid as fg

HERE = Path(__file__).parent
KINDS, STATUSES, LEVELS = ["nonogram", "nurikabe"], list(fg.Status), list(fg.Level)
CHOICES = {"noise": 0, "blobs": 1, "natural": 0, "packed": 1} | {level: at for at, level in enumerate(LEVELS)}


def compiled(source, library, program, compiler=("cc",)):
    """Link a program with the static library alone, and return its path."""
    flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pthread", f"-I{library}"]
    subprocess.run([*compiler, *flags, source, library / "libfastgrid.a", "-lm", "-o", program], check=True)
    return program


def run(command, calls):
    """Return what a runner prints for each (call, body, query)."""
    text = "".join(" ".join(map(str, words_of(*call))) + "\n" for call in calls)
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def listed_clues(puzzle):
    if puzzle.kind == "nurikabe":
        return puzzle.clues.ravel().tolist()
    return [int(number) for clue in puzzle.rows + puzzle.columns for number in (len(clue), *np.ravel(clue))]


def words_of(call, body, query):
    yield from (call, query.get("language", "en"), query.get("limit", 2), query.get("budget", 0))
    if call == "generate":
        options = dict(body)
        yield from (KINDS.index(options.pop("kind")), options["width"])
        yield from (options.pop("height", options.pop("width")), options.pop("count", 1))
        yield from (options.pop("seed"), options.pop("start", 0))
        if "pattern" in options:
            options["pattern"] = [at for at, cell in enumerate("".join(options["pattern"])) if cell == "#"]
        pairs = [(name, value) for name, values in options.items() for value in np.ravel(values).tolist()]
        yield len(pairs)
        yield from (f"{name.encode().hex()} {float(CHOICES.get(value, value))!r}" for name, value in pairs)
        return
    puzzle = fg.from_record(body)
    palette = puzzle.palette or ()
    yield from (KINDS.index(puzzle.kind), puzzle.width, puzzle.height, len(palette[1:]))
    for numbers in (listed_clues(puzzle), puzzle.givens, puzzle.state):
        yield from (0,) if numbers is None else (np.size(numbers), *np.ravel(numbers))
    texts = ["".join(colour.char for colour in palette), *(colour.name for colour in palette)]
    yield from (text.encode().hex() if text else "-" for text in texts)


def as_printed(call, body, reply):
    """Return a route's reply in the form in which the runner prints it, less the counts of work."""
    if call == "generate":
        return [
            {
                "index": int(puzzle.id.partition("-")[2]),
                "score": puzzle.meta.get("score", -1),
                "generator": puzzle.meta["generator"].split()[0],
                "clues": listed_clues(puzzle),
                "solution": puzzle.solution.ravel().tolist(),
            }
            for puzzle in map(fg.from_record, reply)
        ]
    puzzle = fg.from_record(body)

    def cells(*grids):
        return [int(cell) for rows in grids for cell in puzzle._grid(rows, "it").flat] if all(grids) else None

    if call == "forced":
        return cells(reply["forced"])
    if call == "grade":
        level, status = LEVELS.index(reply["level"]), STATUSES.index(reply["status"])
        return [reply["score"], level, reply["technique"] or "", reply["guessing"], status]
    if call == "solve":
        return {
            "status": STATUSES.index(reply["status"]),
            "complete": reply["complete"],
            "details": {key: reply[key] for key in ("reason", "fault") if key in reply},
            "known": cells(reply["known"]),
            "solutions": cells(*reply["solutions"]) or None,
        }
    return {key: value for key, value in reply.items() if key != "id"}
