"""`bench --against`."""

import json
import os
import shlex
import sys
from itertools import permutations

import pytest

import fastgrid as fg
from fastgrid.bulk.race.judging import claim_in, judge, truth_of
from fastgrid.bulk.race.processes import ProcessResult, run_process
from fastgrid.bulk.race.racing import Race
from fastgrid.bulk.race.rivals import question_text, rival_of, rivals_of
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


def stand_in(tmp_path, name, source, words):
    (tmp_path / f"{name}.py").write_text("import sys, time\n" + source)
    return f"{name}={shlex.join([sys.executable, '-S', str(tmp_path / f'{name}.py')])} {words}"


def test_the_ranking_is_on_solving_time(cli, tmp_path):
    fg.write(fg.Nonogram.from_grid(["###", "#.."]), tmp_path / "q.jsonl")
    source = """
assert sys.argv[1].endswith(".nin")
time.sleep(0.5 * open(sys.argv[1]).read().startswith("3 2") * (sys.argv[2] == "slow"))
print("UNIQUE DEPTH-2 SOLUTION:\\nXXX\\nX..\\nCells Solved: 6 of 6\\nProcessing Time: 7.500000 sec ")
"""
    own, slow = (
        stand_in(tmp_path, "own", source, "{.nin} quick"),
        stand_in(tmp_path, "slow", source, "{.nin} slow"),
    )
    timed = "--timed", r"own=Processing Time: (\S+)", "--timed", r"slow=Elapsed: (\S+)"
    done = cli("bench", "q.jsonl", "--against", own, "--against", slow, *timed, "--save=race")
    table = done.stdout.splitlines()[-3:]
    assert [row.split()[:2] for row in table] == [["fastgrid", "1"], ["slow", "1"], ["own", "1"]]
    assert ["its own figure" in row for row in table] == [True, False, True] and "of start-up" in table[1]
    assert "--timed found no time in 1 of slow's runs" in done.stderr
    ours, own, slow = map(json.loads, (tmp_path / "race/times.jsonl").read_text().splitlines())
    assert (own["solving"], own["timing"], slow["timing"]) == (7.5, "own", "process")
    assert slow["solving"] == pytest.approx(slow["seconds"] - slow["start_up"], abs=1e-5)
    assert 0 < ours["solving"] < ours["seconds"] / 2 and slow["start_up"] > 0


def test_a_rival_that_prompts_and_doubles_its_marks(tmp_path):
    source = """
assert open(sys.argv[1]).read().split()[:2] == ["2", "7"] and input("Proceed? [y/n]") == "y"
print("y\\nSuccessfully solved (2.5e-05s)\\n\\n11 .. .. .. .. ## ## \\n.. .. .. .. .. .. ## \\n")
"""
    rivals = rivals_of([stand_in(tmp_path, "a", source, "{.numbers}")], [r"a=solved \((\S+)s\)"], "jsonl")
    puzzle = fg.Nurikabe([[11] + [0] * 6, [0] * 7])
    attempt = Race(rivals, True, 60).run(puzzle)["a"]
    assert (attempt.outcome, attempt.solving) == ("solved", 2.5e-05)
    assert question_text(fg.Nurikabe([[1, 1]]), "numbers") == "1 2\n1 1\n"


@pytest.mark.parametrize(
    ("puzzle", "output", "verdict"),
    [
        (ONE, "NO SOLUTION.\nCells Solved: 1 of 4\n", "none"),
        (ONE, "Problem successfully loaded...\n\nInconsistent problem\n", "none"),
        (ONE, "c multiple solutions\nc 10\ns UNSATISFIABLE\n", "none"),
        (ONE, "##\n#.\nNo solution\n", None),
        (ONE, "s UNKNOWN\n", None),
        (fg.Nonogram([[2]], [[1], [1]]), "UNIQUE LINE SOLUTION:\nXX\n", "unique"),
        (fg.Nurikabe([[1, 0], [0, 0]]), "Successfully solved (0s)\n\n 1 ## \n## ## \n", "unique"),
    ],
)
def test_peers_have_their_own_words(puzzle, output, verdict):
    claim = claim_in(output, puzzle)
    assert (claim.verdict, claim.fault) == (verdict, None)


def test_a_sat_solver_is_asked_again_for_uniqueness(tmp_path):
    source = """
from pysat.formula import CNF
from pysat.solvers import Kissat404
cnf = CNF(from_file=sys.argv[1])
assert f"p cnf {cnf.nv} {len(cnf.clauses)}\\n" in open(sys.argv[1]).read()
solver = Kissat404(bootstrap_with=cnf.clauses)
print("c took 1 ms")
print("s SATISFIABLE\\nv", *solver.get_model(), 0) if solver.solve() else print("s UNSATISFIABLE")
"""
    against = stand_in(tmp_path, "sat", source, "{.cnf}").replace(" -S ", " ")
    race = Race(rivals_of([against], [r"sat=took (\S+)"], "jsonl"), False, 60)
    puzzles = fg.Nonogram.from_grid([[1, 2], [2, 0]]), fg.Nurikabe([[2, 0], [0, 0]]), fg.Nurikabe([[3, 0]])
    attempts = [race.run(puzzle)["sat"] for puzzle in puzzles]
    assert [(a.outcome, a.solving) for a in attempts] == [("solved", 0.002)] * 2 + [("solved", 0.001)]


@pytest.mark.parametrize(
    ("output", "seconds"),
    [
        ("t=1\nt=2.5 sec", 2.5),
        ("t=4ms", 0.004),
        ("t=2 µs", 2e-6),
        ("t=nan", None),
        ("t=-1", None),
        ("t=1,5", None),
    ],
)
def test_a_rivals_own_time(output, seconds):
    [rival] = rivals_of([f"a={shlex.quote(sys.executable)}"], [r"a=t=(\S+)"], "jsonl")
    assert rival.own_seconds(ProcessResult(9, 0, "", output)) == seconds


@pytest.mark.parametrize(
    ("words", "timed"),
    [("{.mk}", []), ("{}", ["b=(.)"]), ("{}", ["a=("]), ("{}", ["a=t"]), ("{}", ["a=(.)"] * 2)],
)
def test_a_bad_format_or_pattern_is_refused(words, timed):
    with pytest.raises(fg.InputError):
        rivals_of([f"a={shlex.quote(sys.executable)} {words}"], timed, "jsonl")
