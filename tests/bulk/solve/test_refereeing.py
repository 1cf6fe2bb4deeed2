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
    pairs = paired(questions, list(read_answers(str(path), puzzles)))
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
        ('```json\n{"answer":"1110"}\n```\n', "solved missing missing"),
        ("```\n##\n#.\n```\n```\n.#\n##\n```\n", "solved solved missing"),
        ("1110\n0111\n10010\n", "solved solved wrong"),
        ("Row 1: ##\nRow 2: #.\n\n| C1 | C2 |\n|---|---|\n| . | # |\n| # | # |\n", "solved solved missing"),
        ("<think>\n##\n##\n\nNo.</think>\n##\n#.\n", "solved missing missing"),
        ("$1\n11\n10\n$2\n01\n11\n$1\n10\n01\n", "solved solved solved"),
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


def written(tmp_path, records):
    (path := tmp_path / "answers.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.mark.parametrize(
    "comment", ["# my solver, run 2", "# results\n", "// 1", "% x\n" * 12, "Answers of run 2"]
)
@pytest.mark.parametrize(
    "text",
    [
        '{"answer":"1110"}\n# next\n{"answer":"0111"}\n',
        "$1\n1 1\n1 0\n# took 3 ms\n$2\n0 1\n1 1\n",
        "##\n#.\n\n.#\n##\n",
    ],
)
def test_a_comment_is_no_answer(tmp_path, comment, text):
    (tmp_path / "answers.txt").write_text(f"{comment}\n{text}")
    assert verdicts(tmp_path / "answers.txt") == "solved solved missing"


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([None, "11\n11", "I get\n#.\n.#"], "missing wrong solved"),
        ([{"grid": ["##", "#."]}, {"grid": ["##", "##"]}, {"grid": None}], "solved wrong missing"),
        ([[[1, 1], [1, 0]], [[1, 1], [1, 1]], None], "solved wrong missing"),
        ([None] * 3, "missing missing missing"),
        ([0, 1, 2], "wrong wrong wrong"),
    ],
)
def test_a_stored_solution_is_not_the_answer(tmp_path, answers, expected):
    import pyarrow.parquet

    records = [
        puzzle.as_record() | {"answer": answer} for puzzle, answer in zip(PUZZLES, answers, strict=True)
    ]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), tmp_path / "a.parquet")
    assert verdicts(written(tmp_path, records)) == verdicts(tmp_path / "a.parquet") == expected


@pytest.mark.parametrize("key", ["solutions", "solution", "answer"])
@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("unique", "solved solved wrong"),
        ("multiple", "wrong wrong solved"),
        ("none", "wrong wrong wrong"),
        ("solved", "solved solved solved"),
    ],
)
def test_a_claimed_status_must_be_true(tmp_path, key, status, expected):
    records = [{key: [rows] if key == "solutions" else rows, "status": status} for rows in PICTURES.values()]
    assert verdicts(written(tmp_path, records)) == expected


@pytest.mark.parametrize("ids", [["x", "x", "y"], [1, 2, 3], ["x", None, "y"]])
def test_repeated_ids_pair_in_order(tmp_path, ids):
    questions = [puzzle._replace(meta={"id": id}) for puzzle, id in zip(PUZZLES, "xxy", strict=True)]
    records = [{"id": id, "answer": rows} for id, rows in zip(ids, PICTURES.values(), strict=True)]
    assert verdicts(written(tmp_path, records), questions) == "solved solved solved"
