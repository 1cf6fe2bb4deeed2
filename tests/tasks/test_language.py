import io
import subprocess
import sys

import numpy as np
import pytest
from engine.oracle import small_puzzles
from nonogram.colour import oracle as colour

import fastgrid as fg
from fastgrid import tasks

CASES = [
    ("nonogram", {}),
    ("nonogram", {"difficulty": "easy"}),
    ("nonogram", {"colours": 3}),
    ("nurikabe", {"difficulty": "easy"}),
    ("nurikabe", {"style": "packed"}),
]
ODD_PALETTE = [
    {"char": ",", "rgb": "#ffffff", "name": 'a "b"\nRow 9: 1'},
    {"char": "1", "rgb": "#000000", "name": "grün"},
    {"char": "0", "rgb": "#ff0000"},
]


def varied():
    yield from (puzzle for kind in ("nonogram", "nurikabe") for puzzle, _ in small_puzzles(kind, 1, 100))
    yield from colour.small_puzzles(1, 100)
    yield fg.Nonogram.from_grid([[1, 2, 0], [0, 0, 0]], palette=ODD_PALETTE)
    yield fg.Nurikabe([[120, 0], [0, -1]])


def test_prompts_are_read_back():
    puzzles = list(varied())
    for puzzle in puzzles:
        (back,) = fg.read(io.StringIO(tasks.prompt(puzzle.as_record())))
        assert back == puzzle and back.palette == puzzle.palette
    talk = "User:\n" + "\nRow 1: 7\n<answer>#.</answer>\n".join(map(tasks.prompt, puzzles))
    assert list(fg.read(io.BytesIO(talk.replace("\n", "\r\n").encode()))) == puzzles


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Row 2: 1\n", "", "the height is 2"),
        ("Row 1:", "Row 3:", "row 1 is due here"),
        ("Row 1: 2", "Row 1: 1 1", "each run must be a length"),
        ("Row 1: 2", "Row 1: two", "each run must be a length"),
        ("Nonogram", "Sudoku", "the kind must be"),
    ],
)
def test_a_spoilt_prompt_is_refused(old, new, cause):
    text = tasks.prompt(fg.Nonogram.from_grid(["##", "#."]))
    with pytest.raises(fg.InputError, match=cause):
        list(fg.read(io.StringIO(text.replace(old, new))))


def test_just_the_answers_that_obey_the_rules_score_1():
    random, right = np.random.default_rng(1), 0
    for puzzle in varied():
        grids = [*fg.solve(puzzle, 3).solutions, *fg.solve(puzzle._replace(givens=None), 3).solutions]
        grids += [np.where(random.random(grid.shape) < 0.1, grid == 0, grid) for grid in grids]
        for grid in [*grids, *random.integers(2, size=(4, *puzzle._shape))]:
            score, solved = tasks.score(puzzle, grid), fg.check(puzzle, grid).solved
            assert score == 1 if solved else 0 <= score < 0.5, (puzzle.as_record(), grid)
            right += solved
    assert right > 300


@pytest.mark.parametrize(("kind", "options"), CASES)
def test_a_reply_is_read_and_the_prompt_is_no_answer(kind, options):
    puzzle = fg.generate(kind, 7, 6, seed=1, **options)[0]
    record = puzzle.as_record()
    reply = "<think>##\n..</think><answer>\n" + "\n".join(record["solution"]) + "\n</answer>"
    assert (tasks.read_answer(record, reply) == puzzle.solution).all()
    assert tasks.score(record | {"solution": ["." * 7] * 6}, reply) == 1
    for nothing in (None, "", 3, tasks.prompt(puzzle), reply.replace("#", "?"), reply[:-14]):
        assert tasks.score(puzzle, nothing) == 0
    with pytest.raises(fg.InputError, match="no grid"):
        tasks.read_answer(puzzle, "I give up")


def packed(clues, size):
    grid = np.zeros((len(clues), size), np.int8)
    for line, clue in zip(grid, clues, strict=True):
        cells = []
        for length, value in (run if isinstance(run, tuple) else (run, 1) for run in clue):
            cells += [0] * (cells[-1:] == [value]) + [value] * length
        line[: len(cells)] = cells
    return grid


@pytest.mark.parametrize("side", [5, 9])
@pytest.mark.parametrize(("kind", "options"), CASES)
def test_credit_takes_work_and_rises_with_it(kind, options, side):
    random, lazy, near = np.random.default_rng(1), [], []
    for puzzle in fg.generate(kind, side, count=60, seed=1, **options):
        values, shape = len(puzzle._chars), puzzle._shape
        grids = [np.zeros(shape), np.ones(shape), random.integers(values, size=shape)]
        if kind == "nonogram":
            grids += [packed(puzzle.rows, side), packed(puzzle.columns, side).T]
        else:
            grids.append(puzzle.clues == 0)
        lazy.append([tasks.score(puzzle, grid) for grid in grids])
        order = random.permutation(side * side).reshape(shape)
        spoilt = (
            np.where(order < wrong, (puzzle.solution + 1) % values, puzzle.solution) for wrong in (1, 2, 4, 8)
        )
        near.append([tasks.score(puzzle, grid) for grid in spoilt])
    assert np.mean(lazy, axis=0).max() <= 0.05
    means = np.mean(near, axis=0)
    assert (np.diff(means) < 0).all() and (side < 9 or means[0] >= 0.2)


def test_importing_loads_only_what_is_asked_for(child_env):
    code = (
        "import sys, fastgrid; assert 'fastgrid.tasks' not in sys.modules; import fastgrid.tasks; "
        "assert not {'gymnasium', 'reasoning_gym', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], env=child_env, check=True)
