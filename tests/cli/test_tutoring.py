import json
from dataclasses import asdict

from nonogram.oracle import rooks

import fastgrid as fg

RECORDS = """\
{"id":"a","rows":[[2],[1]],"columns":[[2],[1]],"state":["??","?#"]}
not a record
{"id":"b","clues":[[1,0,0],[0,0,0],[0,5,0]],"state":[".#.","##.","..."]}
{"id":"c","rows":[[1],[1]],"columns":[[1],[1]]}
"""


def test_json_mirrors_python_and_goes_on_past_a_bad_record(cli, tmp_path):
    (tmp_path / "p.jsonl").write_text(RECORDS)
    puzzles = list(fg.read(tmp_path / "p.jsonl", on_error=lambda error: None))
    for command, mirror in {
        "explain": lambda puzzle: {"steps": [step.as_dict() for step in fg.explain(puzzle)]},
        "hint": lambda puzzle: {"step": (step := fg.hint(puzzle)) and step.as_dict()},
        "grade": lambda puzzle: asdict(fg.grade(puzzle)),
    }.items():
        done = cli(command, "p.jsonl", "--json")
        lines = list(map(json.loads, done.stdout.splitlines()))
        assert done.returncode == 2 and "p.jsonl, line 2" in lines.pop(1)["error"]
        assert lines == [{"id": puzzle.id, **mirror(puzzle)} for puzzle in puzzles]


def test_text(cli):
    good = RECORDS.replace("not a record\n", "")
    assert cli("hint", "-", stdin=good).stdout.splitlines()[:3] == [
        "a: No solution has row 2, column 2 filled.",
        "b: finished",
        "c: The puzzle is ambiguous: its solutions differ on the 4 cells that are left.",
    ]
    done = cli("explain", "-", stdin=good)
    assert done.returncode == 0 and "   1. Every number is on land.\n" in done.stdout
    assert done.stdout.endswith("1  ? ?\n")
    assert cli("grade", "-", stdin=good).stdout.endswith("needs a guess; it has several solutions\n")


def test_time_running_out(cli, tmp_path):
    fg.write(rooks(300), tmp_path / "p.jsonl")
    done = cli("grade", "p.jsonl", "--timeout", 0.05)
    assert done.returncode == 3 and "at least" in done.stdout


def test_generate(cli):
    arguments = "generate", "nurikabe", "--seed", 1, "--difficulty", "medium", "--steps"
    record = json.loads(cli(*arguments, "--json").stdout)
    text = cli(*arguments).stdout
    assert text.startswith(f"{record['id']}: medium, score {record['score']:.2f}\n")
    assert all(step["text"] in text for step in record["steps"])
