import json
import os
import signal
import subprocess
import sys
import time

import pytest
from conftest import COMMAND

import fastgrid as fg

GOOD = '{"kind":"nonogram","id":"a","width":3,"height":2,"rows":[[2],[1,1]],"columns":[[2],[1],[1]]}\n'
TWO = '{"id":"b","rows":[[1],[1]],"columns":[[1],[1]]}\n'
BAD = '{"rows":[[-1]],"columns":[[1]]}\n'
HARD = (
    json.dumps(
        {"rows": [[3], [1], *[[3, 1], [1]] * 24, [1]], "columns": [[1], *[[1], [1, 3]] * 24, [1], [3]]}
    )
    + "\n"
)
ENDLESS = ["generate", "nonogram", "--size", "15", "--count", "1000000000"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")


def records(text):
    assert text.endswith("\n")
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def start(tmp_path, child_env):
    children = []

    def run(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options
        children.append(
            subprocess.Popen(
                [*COMMAND, *arguments],
                cwd=tmp_path,
                env=child_env | {"TERM": "xterm"},
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **pipes,
            )
        )
        return children[-1]

    yield run
    for child in children:
        with child:
            child.kill()


def test_generate_then_check_and_solve(cli, tmp_path):
    made = cli("generate", "nonogram", "--size", "9x6", "--count", 50, "--seed", 4, "-o", "p.jsonl")
    assert (made.returncode, made.stdout, os.listdir(tmp_path)) == (0, "", ["p.jsonl"])
    assert list(fg.read(tmp_path / "p.jsonl")) == list(fg.generate("nonogram", 9, 6, count=50, seed=4))
    assert cli("check", "p.jsonl").returncode == 0
    stored, solved = (
        records((tmp_path / "p.jsonl").read_text()),
        records(cli("solve", "p.jsonl", "--json").stdout),
    )
    assert [(r["id"], r["status"], r["solutions"]) for r in solved] == [
        (p["id"], "unique", [p["solution"]]) for p in stored
    ]
    assert {"fastgrid", "jobs", "wall_seconds", "cpu_seconds", "stats", "known", "complete"} <= solved[
        0
    ].keys()


def test_a_puzzle_is_drawn_for_people(cli):
    assert (
        cli("solve", "-", stdin=GOOD).stdout == "a: unique (by lines)\n     2 1 1\n  2  # # .\n1 1  # . #\n\n"
    )


def test_a_users_text_cannot_drive_the_terminal(cli):
    assert cli("solve", "-", stdin=GOOD.replace('"a"', '"\\u001b[2J"')).stdout.startswith("\\x1b[2J: unique")


def test_a_bad_record_is_reported_and_the_rest_are_solved(cli, tmp_path):
    (tmp_path / "p.jsonl").write_text(GOOD + BAD + TWO)
    done = cli("solve", "p.jsonl", "--json")
    assert done.returncode == 2
    assert "p.jsonl, line 2: a number in the clue of row 1 must be at least 0, not -1" in done.stderr
    assert [r.get("status", "error" in r) for r in records(done.stdout)] == ["unique", True, "multiple"]


def test_a_bad_record_never_replaces_a_file(cli, tmp_path):
    (tmp_path / "out.jsonl").write_text("precious")
    done = cli("solve", "-", "-o", "out.jsonl", stdin=GOOD + BAD)
    assert (done.returncode, (tmp_path / "out.jsonl").read_text()) == (2, "precious")
    assert "out.jsonl.partial" in done.stderr
    assert records((tmp_path / "out.jsonl.partial").read_text())[0]["status"] == "unique"


def test_limits_and_tournament_answers(cli):
    assert records(cli("solve", "-", "--json", "--first", stdin=TWO).stdout)[0]["status"] == "solved"
    assert records(cli("solve", "-", "--json", "--limit", "all", stdin=TWO).stdout)[0]["complete"]
    assert cli("solve", "-", "--to", "tournament", stdin="$7\n2\n1\n1\n2\n").stdout == "$7\n1\t0\n1\t1\n"


def test_exit_codes(cli):
    assert cli("solve", "-", "--timeout", 0.1, stdin=HARD).returncode == 3
    assert cli("solve", "-", "--timeout", 0.1, stdin=HARD + BAD).returncode == 2
    assert cli("solve", "-", stdin='{"rows":[[1]],"columns":[[]]}').returncode == 0
    wrong = cli("check", "-", "--json", stdin=TWO.replace("}", ',"state":["##",".."]}'))
    assert (wrong.returncode, records(wrong.stdout)[0]["rows"]) == (1, ["broken", "broken"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "missing.non"], "missing.non: cannot be opened"),
        (["solve", "-"], "standard input: it is empty"),
        (["solve", "-", "--limit", "0"], "the limit must be"),
        (["generate", "nonogram", "--size", "3by3"], "WIDTHxHEIGHT"),
        (["generate", "nonogram", "--size", "2000"], "past the limit of 1,024"),
        (["generate", "nonogram", "--size", "2", "--count", "1000"], "at most 14"),
        (["generate", "nonogram", "-o", "no/folder.jsonl"], "no/folder.jsonl: cannot be written"),
    ],
)
def test_bad_usage(cli, tmp_path, arguments, cause):
    done = cli(*arguments)
    assert (done.returncode, done.stdout, os.listdir(tmp_path)) == (2, "", [])
    assert cause in done.stderr


def test_bench_times_a_users_file(cli):
    row = records(cli("bench", "-", "--json", stdin=GOOD + TWO).stdout)[0]
    assert (row["puzzles"], row["statuses"]) == (2, {"unique": 1, "multiple": 1})
    assert cli("bench", "-", stdin=TWO.replace("}", ',"status":"unique"}')).returncode == 1


@posix
def test_ctrl_c_leaves_whole_records_and_the_old_file(start, tmp_path):
    (tmp_path / "p.jsonl").write_text("precious")
    child, partial = start(*ENDLESS, "-o", "p.jsonl"), tmp_path / "p.jsonl.partial"
    while not (partial.exists() and partial.stat().st_size):
        assert child.poll() is None
        time.sleep(0.005)
    child.send_signal(signal.SIGINT)
    assert child.wait(60) == 130
    assert (tmp_path / "p.jsonl").read_text() == "precious"
    assert records(partial.read_text()[-100_000:].partition("\n")[2])


@posix
def test_ctrl_c_leaves_whole_records_in_a_pipe_that_is_full(start):
    child = start(*ENDLESS, "-o", "-")
    head = child.stdout.read(100_000)
    child.send_signal(signal.SIGINT)
    assert child.wait(60) == 130
    assert records((head + child.stdout.read()).decode())


@posix
def test_a_closed_pipe_ends_the_run_quietly(start):
    child = start(*ENDLESS, "-o", "-")
    child.stdout.readline()
    child.stdout.close()
    assert child.wait(60) == 0
    assert b"Error" not in child.stderr.read()


@posix
def test_a_full_disk_keeps_whole_records(cli, tmp_path):
    import resource

    cli("generate", "nonogram")
    done = cli(
        *ENDLESS,
        "-o",
        "p.jsonl",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert (done.returncode, os.listdir(tmp_path)) == (2, ["p.jsonl.partial"])
    assert "p.jsonl: cannot be written" in done.stderr
    assert len(records((tmp_path / "p.jsonl.partial").read_text())) > 50


@posix
def test_each_line_of_a_pipe_is_answered_before_the_next(start):
    child = start("solve", "-", "--json")
    for line, key in ((GOOD, "status"), (BAD, "error"), (TWO, "status")):
        child.stdin.write(line.encode())
        child.stdin.flush()
        assert key in json.loads(child.stdout.readline())


@posix
def test_a_long_solve_shows_progress_on_a_terminal(start):
    ours, theirs = os.openpty()
    child = start("solve", "-", stderr=theirs)
    os.close(theirs)
    child.stdin.write(HARD.encode())
    child.stdin.flush()
    shown = b""
    while b"learning clauses" not in shown and b"Kissat" not in shown:
        shown += os.read(ours, 4096)
    child.send_signal(signal.SIGINT)
    assert child.wait(60) == 130
    os.close(ours)


def test_light_work_never_loads_numba(tmp_path, child_env):
    (tmp_path / "p.jsonl").write_text(GOOD)
    code = (
        "import sys, fastgrid as fg, fastgrid.cli.app; assert 'numpy' not in sys.modules;"
        "fg.write(fg.read('p.jsonl'), 'p.non'); print('numba' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=child_env, capture_output=True, text=True
    )
    assert done.stdout == "False\n", done.stderr


@pytest.mark.parametrize(
    "failure",
    ["MemoryError()", "OSError(12, os.strerror(12))", 'RuntimeError("can\'t start new thread")'],
)
def test_out_of_memory_exits_with_3_and_keeps_the_old_file(tmp_path, child_env, failure):
    (tmp_path / "p.jsonl").write_text(GOOD)
    (tmp_path / "old.jsonl").write_text("old")
    code = f"""
import os, fastgrid.cli, fastgrid.tutoring
def fail(*_, **__): raise {failure}
fastgrid.tutoring.explain = fail
fastgrid.cli.main()"""
    command = [sys.executable, "-c", code, "explain", "p.jsonl", "-o", "old.jsonl"]
    done = subprocess.run(command, cwd=tmp_path, env=child_env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (3, "fastgrid: out of memory\n")
    assert (tmp_path / "old.jsonl").read_text() == "old"
