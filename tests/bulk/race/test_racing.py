"""`bench --against`."""

import json
import os
import shlex
import sys
from itertools import permutations

import pytest

import fastgrid as fg
from fastgrid.bulk.race.judging import claim_in, judge, truth_of
from fastgrid.bulk.race.processes import run_process
from fastgrid.bulk.race.racing import question_text, rival_of
from fastgrid.bulk.race.verdicts import verdict_in

ONE, TWO = fg.Nonogram.from_grid(["##", "#."], meta={"id": "one"}), fg.Nonogram([[1], [1]], [[1], [1]])


@pytest.mark.parametrize(
    ("puzzle", "known", "first", "output", "outcome"),
    [
        (ONE, "unique", False, "reading\n1 1\n1 0\nunique\n10\n", "solved"),
        (ONE, "unique", False, "Found a UNIQUE solution:\n##\n#.\n", "solved"),
        (ONE, None, True, "11\n10\n", "solved"),
        (ONE, "unique", False, "##\n#.\n", "unjudged"),
        (ONE, "unique", False, "unique\n", "unjudged"),
        (ONE, None, False, "##\n#.\nunique\n", "unjudged"),
        (ONE, "unique", False, "##\n#.\nmultiple\n", "wrong"),
        (ONE, "unique", True, "none\n", "wrong"),
        (ONE, None, True, "##\n##\n", "wrong"),
        (ONE, None, True, "###\n#..\n", "wrong"),
        (ONE, None, True, "##\n#.\n..\n", "wrong"),
        (TWO, "multiple", False, "#.\n.#\nunique\n", "wrong"),
        (TWO, "multiple", False, "#.\n.#\nnot unique\n", "unjudged"),
        (TWO, None, False, "#.\n.#\n\n.#\n#.\nmultiple\n", "solved"),
        (fg.Nonogram([[1]], [[]]), "none", False, "none\n", "solved"),
        (fg.Nurikabe([[1, 0, 2], [0, 0, 0]]), "unique", False, "1#2\n##.\nunique\n", "solved"),
    ],
)
def test_what_a_solver_prints_is_judged(puzzle, known, first, output, outcome):
    claim = claim_in(output, puzzle)
    assert judge(claim, truth_of([claim], known), first)[0] == outcome


@pytest.mark.skipif(os.name != "posix", reason="process groups")
@pytest.mark.parametrize(("ending", "timeout", "code"), [("sleep 60", 0.3, None), ("exit 7", 60, 7)])
def test_a_run_leaves_no_child(tmp_path, ending, timeout, code):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    ended = run_process(["sh", "-c", f"exec 3>pipe; sleep 60 & {ending}"], timeout, folder=str(tmp_path))
    os.set_blocking(reader, True)
    assert (ended.code, os.read(reader, 1)) == (code, b"")  # the end comes once no process holds it
    os.close(reader)


def test_a_rival_gets_words_and_a_bare_question():
    assert rival_of(f"a b={shlex.quote(sys.executable)} 'x; y' $HOME --in={{}}").words[1:] == [
        "x; y",
        "$HOME",
        "--in={}",
    ]
    assert json.loads(question_text(ONE, "jsonl")).keys() == {"kind", "width", "height", "rows", "columns"}
    for text in ("no name", "a=", "a='open", "a=no-such-program {}"):
        with pytest.raises(fg.InputError):
            rival_of(text)


def test_a_race(cli, tmp_path):
    fg.write([ONE, TWO], tmp_path / "q.jsonl")
    (tmp_path / "fixed.py").write_text(
        'import sys\nopen(sys.argv[1])\nprint("##", "#.", "unique", sep="\\n")'
    )
    python = f"{shlex.quote(sys.executable)} -S"
    rivals = [f"fixed={python} fixed.py {{}}", f"$bad_$={python} -c 'import sys; sys.exit(input())'"]
    against = [word for rival in rivals for word in ("--against", rival)]
    done = cli("bench", "q.jsonl", *against, "--against-format=nin", "--json", "--save=race", "--plot=p.svg")
    rows = [
        (row["solved"], row["wrong"], row["unjudged"]) for row in map(json.loads, done.stdout.splitlines())
    ]
    assert (done.returncode, rows) == (0, [(2, 0, 0), (1, 1, 0), (0, 0, 2)])
    assert "could not be judged: it printed no grid, and exited with 1: 2 2" in done.stderr
    assert list(fg.read(tmp_path / "race/fixed-wrong.jsonl")) == [TWO]
    assert len((tmp_path / "race/times.jsonl").read_text().splitlines()) == 6
    assert "$bad_$" in (tmp_path / "p.svg").read_text()
    assert cli("bench", "race/fixed-wrong.jsonl", *against, "--save=race").returncode == 2


@pytest.mark.parametrize("cells", [".#", "01", (" 0", " 1")])
@pytest.mark.parametrize(
    "stray",
    [
        "12345",
        "1",
        "10",
        "0.001",
        "errors: none",
        "warnings: none.",
        "=====",
        "##########",
        "# 7",
        "3 1 4 1 5",
        "using multiple threads",
        "10\n11",
    ],
)
def test_a_stray_line_does_not_spoil_a_right_answer(stray, cells):
    puzzle = fg.Nonogram.from_grid(["###..", "#..#.", "#####", ".#..."])
    grid = "\n".join("".join(cells[cell] for cell in row) for row in puzzle.solution)
    for parts in permutations([stray, grid, "Status: unique"]):
        claim = claim_in("\n".join(parts), puzzle)
        assert judge(claim, "unique", False) == ("solved", ""), parts


def test_every_grid_is_judged():
    for output in ("##\n##\n\n##\n#.\n", "##\n#.\n##\n##\n", "###\n#..\nthen\n##\n#.\n", "1111\n1110\n"):
        assert judge(claim_in(output + "unique", ONE), "unique", False)[0] == "wrong", output
    assert claim_in("#.\n.#\n" * 500 + "##\n..\n" + ".#\n#.\n" * 500, TWO).fault


@pytest.mark.parametrize(
    ("verdict", "lines"),
    [
        (
            "unique",
            ["UNIQUE LINE SOLUTION:", "The solution is unique.", "p.non: unique (3 ms)", "unique: true"],
        ),
        ("multiple", ["FOUND MULTIPLE SOLUTIONS:", '{"status": "multiple"}', "No unique solution\nmultiple"]),
        ("none", ["Result: none", "solutions: none", "None."]),
        (None, ["No unique solution", "It isn't unique", "non-unique", "unique: false", "unique nodes: 3"]),
        (None, ["errors: none", "other solutions: none", "checking for a unique solution", "unique\nnone"]),
        (None, ["unique solution: no", "A unique solution was not found", "none of the lines is done"]),
    ],
)
def test_a_verdict_is_only_what_is_asserted(verdict, lines):
    assert [verdict_in(line) for line in lines] == [verdict] * len(lines)
