"""The test vectors, which hold Python, C and JavaScript to the same results.

Each line of `vectors.jsonl` has a `call`, its `body` and `query`, and the `reply` of its route, less the
counts of work. When a stream or a sentence changes on purpose, `python -m tests.embed.vectors` rewrites it.
"""

import json
from pathlib import Path

import numpy as np

import fastgrid as fg
from fastgrid.engine.catalogue import languages
from fastgrid.formats.records import answers

PATH = Path(__file__).with_name("vectors.jsonl")
LEVELS = "easy", "medium", "hard", "expert"


def load():
    return [json.loads(line) for line in PATH.read_text("utf-8").splitlines()]


def reply_of(call, body, query):
    """Return Python's reply, as plain JSON values."""
    if call == "generate":
        batch = fg.generate(**{"count": 1} | body | {"seed": int(body["seed"])})
        reply = [puzzle.as_record() | {"seed": body["seed"]} for puzzle in batch]
    else:
        puzzle = fg.from_record(body)
        result = getattr(fg, call)(puzzle, **query)
        if call == "forced":
            reply = {"forced": None if result is None else puzzle._strings(result)}
        else:
            reply = getattr(answers, call.removesuffix("e") + "ed")(puzzle, result)
            reply.pop("stats", None)
    return json.loads(json.dumps(reply))


def _requests():
    nonogram, nurikabe = {"kind": "nonogram", "width": 10}, {"kind": "nurikabe", "width": 7}
    for level in LEVELS:
        yield nonogram | {"difficulty": level}
        yield nonogram | {"difficulty": level, "colours": 3}
        yield nurikabe | {"difficulty": level}
        yield nurikabe | {"difficulty": level, "style": "packed"}
    yield nonogram | {"width": 3, "height": 2, "count": 12}  # these repeat
    yield nonogram | {"width": 15, "count": 3, "start": 2**40, "seed": str(2**64 - 1)}
    yield nonogram | {"width": 70, "height": 9, "style": "blobs"}
    yield nonogram | {"width": 6, "height": 135, "density": 0.7}
    yield nonogram | {"width": 33, "height": 12, "difficulty": "medium"}
    yield nonogram | {"width": 12, "colours": 5, "style": "blobs", "count": 2}
    yield nonogram | {"width": 15, "guessing": True}
    yield nurikabe | {"width": 18, "height": 10}
    yield nurikabe | {"width": 10, "guessing": True}
    yield nurikabe | {"symmetric": True, "mean_island": 3, "count": 2}
    yield nurikabe | {"numbers": [2, 3], "count": 2}
    yield nurikabe | {"width": 4, "pattern": ["#...", "..#.", "....", "#..."]}
    yield nurikabe | {"width": 12, "style": "packed", "max_island": 5}


def _drafts():
    """Puzzles with no solution or several, with givens, and with palettes of their own."""
    yield {"rows": [[1]] * 3, "columns": [[1]] * 3, "state": ["#?#", "?#?", "???"]}
    yield {"rows": [[1]] * 3, "columns": [[1]] * 3, "givens": ["#??", "???", "???"], "state": ["???"] * 3}
    yield {"rows": [[2], [0]], "columns": [[1], []], "state": ["##", "??"]}
    yield {"rows": [[3]], "columns": [[1], [1]], "state": ["??"]}
    palette = ["#fff", {"rgb": "#000", "name": 'a "dark" é'}, {"char": "r", "rgb": "#f00"}]
    lines = [[[1, 1], [1, 2]], [[1, 2], [1, 1]]]
    yield {"id": 7, "palette": palette, "rows": lines, "columns": lines, "state": ["r?", "??"]}
    yield {"palette": palette[:2], "rows": [[[2, 1]]], "columns": [[[1, 1]]] * 2, "state": [".?"]}
    yield {"clues": [[0, 0, 0], [0, -1, 0], [0, 0, 0]], "state": ["##?", "##?", "???"]}
    yield {"clues": [[2, 0], [0, 0]], "state": ["?.", ".?"]}
    yield {"clues": [[1, 1], [0, 0]], "state": ["??", "??"]}
    yield {"clues": [[1, 0, 0], [0, 0, 0], [0, 0, 1]], "state": [".#?", "???", "???"]}


def _cases():
    random = np.random.default_rng(1)
    for seed, request in enumerate(_requests()):
        yield "generate", (request := {"seed": seed} | request), {}
        puzzle = fg.from_record(reply_of("generate", request, {})[0])
        record = {key: value for key, value in puzzle.as_record().items() if isinstance(value, list)}
        del record["solution"]
        yield from ((call, record, {}) for call in ("solve", "grade"))
        if puzzle.solution.size <= 100 and seed % 4 == seed // 4 % 4:  # one of each sort, and of each level
            yield "explain", record, {}
        state = np.where(random.random(puzzle.solution.shape) < 0.3, puzzle.solution, -1).astype(np.int8)
        yield (
            "hint",
            record | {"state": puzzle._strings(state)},
            {"language": random.choice(languages()).item()},
        )
        state[0], state[-1] = puzzle.solution[0] == 0, puzzle.solution[-1]
        yield from ((call, record | {"state": puzzle._strings(state)}, {}) for call in ("check", "hint"))
    for record in _drafts():
        yield from ((call, record, {}) for call in ("solve", "check", "hint", "explain", "grade", "forced"))
        yield "solve", record, {"limit": 1}
        yield from (("check", record, {"language": code}) for code in languages() if code != "en")


if __name__ == "__main__":
    with PATH.open("w", encoding="utf-8") as file:
        for call, body, query in _cases():
            vector = {"call": call, "body": body, "query": query, "reply": reply_of(call, body, query)}
            print(json.dumps(vector, separators=(",", ":"), ensure_ascii=False), file=file)
