"""`check --answers`."""

import json

import pytest

import fastgrid as fg
from fastgrid.bulk.solve.refereeing import paired, rule
from fastgrid.formats.answer_files import read_answers
from fastgrid.formats.reading import Located

PICTURES = {"a": ["##", "#."], "b": [".#", "##"], "c": ["#.", ".#"]}
PUZZLES = [fg.Nonogram.from_grid(rows, meta={"id": id}) for id, rows in PICTURES.items()]


def verdicts(path, puzzles=PUZZLES):
    questions = [Located("questions", 1, puzzle) for puzzle in puzzles]
    pairs = paired(questions, list(read_answers(str(path))))
    return " ".join(
        rule(question.puzzle, answer).verdict if question else "extra" for question, answer in pairs
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$1\n1\t1\n1\t0\n$2\n0\t1\n1\t1\n$3\n0\t1\n1\t0\n", "solved solved solved"),
        ("$3\n1 0\n0 1\n$1\n1 1\n1 1\n$4\n1\n", "wrong missing solved extra"),
        ("$1\n$2\n0 1\n$3\n1 0\n0 1\n$3\n1 0\n0 1\n", "missing wrong solved extra"),
        ("##\n#.\n\nPuzzle 2\n01\n11\n", "solved solved missing"),
        (
            '{"id":"b","answer":".#\\n##"}\n{"id":"z","solution":["##","#."]}\n',
            "missing solved missing extra",
        ),
        (
            '{"solutions":[["##","#."],["##","##"]]}\n{oops\n{"solution":[[1,0],[0,1]]}\n',
            "wrong missing solved",
        ),
        ('{"id":"a","status":"none","solutions":[]}\n', "wrong missing missing"),
        ('[[1,1],[1,0]]\n[".#","#?"]\n', "solved wrong missing"),
        ('[\n[[1,1],[1,0]],\n[".#","##"]\n]', "solved solved missing"),
        ("", "missing missing missing"),
    ],
)
def test_answers_pair_by_id_or_in_order(tmp_path, text, expected):
    (tmp_path / "answers.txt").write_text(text)
    assert verdicts(tmp_path / "answers.txt") == expected


@pytest.mark.parametrize("suffix", ["jsonl", "json", "xml", "nonpack", "jsonl.gz"])
def test_an_answer_is_judged_by_the_clues_of_the_question(tmp_path, suffix):
    spoilt = fg.Nonogram.from_grid(["##", "##"], meta={"id": "b"})
    fg.write([PUZZLES[2], spoilt, PUZZLES[0]], path := tmp_path / f"answers.{suffix}")
    assert verdicts(path) == "solved wrong solved"


def test_nurikabe_and_no_solution(tmp_path):
    (tmp_path / "a").write_text("1#2\n##.\n")
    assert verdicts(tmp_path / "a", [fg.Nurikabe([[1, 0, 2], [0, 0, 0]])]) == "solved"
    (tmp_path / "a").write_text("$1\n")
    assert verdicts(tmp_path / "a", [fg.Nonogram([[1]], [[]])]) == "solved"


def test_the_command(cli, tmp_path):
    fg.write(PUZZLES, tmp_path / "q.jsonl")
    cli("solve", "q.jsonl", "-o", "shards")
    assert cli("check", "q.jsonl", "--answers", "shards").returncode == 0
    (tmp_path / "a.txt").write_text("$1\n1\t1\n1\t1\n")
    done = cli("check", "q.jsonl", "--answers", "a.txt", "--json")
    found = [(record["id"], record["verdict"]) for record in map(json.loads, done.stdout.splitlines())]
    assert (done.returncode, found) == (1, [("a", "wrong"), ("b", "missing"), ("c", "missing")])
    assert cli("check", "q.jsonl", "--answers", "a.txt", "-o", "a.txt").returncode == 2
    alone = cli("check", "a.txt")
    assert (alone.returncode, "proves nothing" in alone.stderr) == (0, True)
    assert cli("check", "q.jsonl").stderr == ""
