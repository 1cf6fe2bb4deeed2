"""Commands and calls on a file's blocks, against the same work on each puzzle."""

import io
import json
import subprocess
import sys
from threading import Event, Timer

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.cli.app import app
from fastgrid.formats.records import answers, jsonl


@pytest.fixture(scope="module")
def puzzles():
    rng, found = np.random.default_rng(3), []
    for number, side in enumerate([7] * 80 + [1, 2, 3, 9] * 5):
        picture = rng.random((side, side + 1)) < 0.5
        states = [None, None, picture, ~picture, np.where(picture, 1, -1)]
        puzzle = fg.Nonogram.from_grid(picture, meta={"id": number} if number % 3 else {})
        found.append(puzzle._replace(state=states[number % 5]))
    found += [fg.Nonogram.from_grid(rng.integers(4, size=(5, 4))) for _ in range(20)]
    found += [fg.Nonogram([[1]], [[]], solution=["#"]), found[0]._replace(givens=found[0].solution)]
    found += fg.generate("nurikabe", 5, count=20, seed=1, jobs=1)
    found += [fg.Nurikabe([[0, 0]], solution=["##"]), fg.Nurikabe([[-1, 0, 0]], solution=[".##"])]
    return [*found, fg.Nurikabe([[2, 2]], solution=[".."])]


@pytest.fixture(scope="module")
def path(puzzles, tmp_path_factory):
    fg.write(puzzles, path := tmp_path_factory.mktemp("streams") / "all.jsonl")
    return path


def lines_of(arguments, path, tmp_path):
    with pytest.raises(SystemExit) as ended:
        app([*arguments.split(), str(path), "-o", str(tmp_path / "out.jsonl")])
    return ended.value.code, (tmp_path / "out.jsonl").read_text().splitlines()


def without_counts(line):
    record = json.loads(line)
    assert jsonl.dumps(record) == line
    record["stats"] = record["stats"]["method"], list(record["stats"])
    return list(record.items())


@pytest.mark.parametrize(
    ("flags", "limit"), [("--jobs 1", 2), ("--jobs 3", 2), ("--first", 1), ("--limit 3", 3)]
)
def test_solve(puzzles, path, tmp_path, flags, limit):
    code, lines = lines_of(f"solve {flags}", path, tmp_path)
    expected = [jsonl.dumps(answers.solved(puzzle, fg.solve(puzzle, limit))) for puzzle in puzzles]
    found = [without_counts(line) for line in lines]
    assert (code, [line[:-4] for line in found]) == (0, [without_counts(line) for line in expected])
    assert {tuple(dict(line[-4:])) for line in found} == {("wall_seconds", "cpu_seconds", "jobs", "fastgrid")}
    shares = [
        dict(line)["wall_seconds"]
        for line in found[:80]
        if dict(line)["stats"][0] == "lines" and dict(line)["solutions"]
    ]
    assert len(set(shares)) == 1 and shares[0] > 0


@pytest.mark.parametrize("jobs", [1, 3])
def test_check_grade_and_convert(puzzles, path, tmp_path, jobs):
    checked = [jsonl.dumps(answers.checked(puzzle, fg.check(puzzle))) for puzzle in puzzles]
    assert lines_of(f"check --jobs {jobs}", path, tmp_path) == (1, checked)
    graded = [jsonl.dumps(answers.graded(puzzle, fg.grade(puzzle))) for puzzle in puzzles]
    assert lines_of(f"grade --jobs {jobs}", path, tmp_path) == (0, graded)
    assert lines_of(f"convert --jobs {jobs}", path, tmp_path) == (0, path.read_text().splitlines())


def test_the_calls_take_what_is_left_of_a_reading(puzzles, path):
    def rest():
        reading = fg.read(path)
        assert next(reading) == puzzles[0]
        return reading

    grids = [puzzle.solution if puzzle.state is None else puzzle.state for puzzle in puzzles]
    for reading, start in ((lambda: fg.read(path), 0), (rest, 1)):
        some = puzzles[start:]
        assert list(fg.solve_many(reading()).statuses) == [fg.solve(puzzle).status for puzzle in some]
        assert list(fg.check_many(reading(), grids[start:])) == [fg.check(puzzle).solved for puzzle in some]
        assert list(fg.grade_many(reading())) == [fg.grade(puzzle) for puzzle in some]
        fg.write(reading(), out := io.StringIO())
        assert out.getvalue() == "".join(jsonl.write(some))


def test_blocks_make_no_puzzle_for_each_record(tmp_path, monkeypatch):
    batch = fg.generate("nonogram", 8, count=300, seed=1, jobs=1)
    fg.write(batch, path := tmp_path / "p.jsonl")
    made, make = [], jsonl.from_record
    monkeypatch.setattr(jsonl, "from_record", lambda record: made.append(1) or make(record))
    assert (fg.solve_many(fg.read(path)).solutions == batch.solutions).all()
    assert fg.check_many(fg.read(path), batch.solutions).all()
    assert (fg.grade_many(fg.read(path)).scores == fg.grade_many(batch).scores).all()
    fg.write(fg.read(path), tmp_path / "copy.jsonl")
    assert (tmp_path / "copy.jsonl").read_bytes() == path.read_bytes()
    assert len(made) < 10


def test_a_bad_record_is_raised_or_passed_on(path):
    lines = path.read_bytes().splitlines(True)
    data, errors = b"".join([*lines[:9], b"{}\n", *lines[9:20]]), []
    with pytest.raises(fg.InputError, match="line 10"):
        fg.solve_many(fg.read(io.BytesIO(data)))
    assert len(fg.solve_many(fg.read(io.BytesIO(data), on_error=errors.append))) == 20
    assert [error.line for error in errors] == [10]


@pytest.mark.parametrize(
    ("kind", "options"), [("nonogram", {}), ("nonogram", {"colours": 3}), ("nurikabe", {})]
)
def test_grade_many_agrees_with_grade(kind, options):
    batch = fg.generate(kind, 7, count=30, seed=2, jobs=1, **options)
    expected = [fg.grade(puzzle) for puzzle in batch]
    for grades in (fg.grade_many(batch, 2), fg.grade_many(list(batch), 1)):
        assert list(grades) == expected and grades[-2:] == expected[-2:]
        assert grades.levels.tolist() == [grade.level for grade in expected]
        assert grades.scores.tolist() == [grade.score for grade in expected]


def test_grade_many_of_lists_nothing_and_a_cancelled_call(puzzles):
    grades = fg.grade_many(puzzles)
    assert list(grades) == [fg.grade(puzzle) for puzzle in puzzles]
    assert grades.levels.tolist() == [grade.level for grade in grades]
    assert len(fg.grade_many([]).levels) == len(fg.grade_many([]).scores) == 0
    (cancel := Event()).set()
    assert [grade.lower_bound for grade in fg.grade_many(puzzles, cancel=cancel)] == [True] * len(puzzles)


@pytest.mark.parametrize("command", ["solve --json --jobs 2", "check --json", "grade --json", "convert"])
def test_a_live_pipe_answers_what_it_has_before_reading_on(path, child_env, command):
    lines = path.read_bytes().splitlines(True)
    arguments = [sys.executable, "-m", "fastgrid", *command.split(), "-"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=child_env) as child:
        (watchdog := Timer(120, child.kill)).start()
        for start, end in ((1, 2), (2, 3), (3, 12), (12, 13)):
            child.stdin.write(b"".join(lines[start:end]))
            child.stdin.flush()
            ids = [json.loads(child.stdout.readline()).get("id") for _ in range(start, end)]
            assert ids == [number if number % 3 else None for number in range(start, end)]
        watchdog.cancel()


@pytest.mark.parametrize("shape", [(1, 8), (7, 9), (8, 16), (17, 15), (63, 63), (64, 8), (9, 64), (9, 7)])
def test_answers_are_judged_alike_at_the_ends_of_words(shape):
    rng = np.random.default_rng(5)
    pictures = rng.random((40, *shape)) < rng.choice([0, 0.1, 0.5, 0.95, 1], (40, 1, 1))
    grids = pictures.copy()
    for grid in grids[10:]:  # flipping a rectangle's corners may keep every clue
        rows, columns = (rng.integers(side) + np.arange(rng.integers(1, 3)) for side in shape)
        grid[np.ix_(rows % shape[0], columns % shape[1])] ^= True
    same = [
        fg.Nonogram.from_grid(a) == fg.Nonogram.from_grid(b) for a, b in zip(pictures, grids, strict=True)
    ]
    assert fg.check_many(pictures, grids).tolist() == same
