"""fastgrid inside other programs."""

import asyncio
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import numpy as np
import pytest
from nonogram.oracle import dominoes

import fastgrid as fg

FORKING = """
import multiprocessing, threading, fastgrid as fg

def work(seed):
    batches = [fg.generate(kind, 8, count=300, seed=seed, jobs=2) for kind in ("nonogram", "nurikabe")]
    return [(fg.solve_many(b, jobs=2).solutions.tolist(), fg.explain(b[0]), fg.grade(b[1])) for b in batches]

def keep_busy():
    while True:
        work(9)

expected = list(map(work, range(4)))
threading.Thread(target=keep_busy, daemon=True).start()
for _ in range(3):
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(work, range(4)) == expected
print("done", flush=True)
import os; os._exit(0)
"""


def python(script, environment, **options):
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=environment,
        capture_output=True,
        text=True,
        timeout=280,
        **options,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_checkout_that_is_not_built_says_so(tmp_path):
    left_out = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(Path(fg.__file__).parent, tmp_path / "fastgrid", ignore=left_out)
    (tmp_path / "setup.py").touch()
    done = subprocess.run(
        [sys.executable, "-c", "import fastgrid"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "is not built: run `pip install -e .` there" in done.stderr


def everything(seed):
    puzzle = fg.generate(("nonogram", "nurikabe")[seed % 2], 9, seed=seed, difficulty="hard")[0]
    loose = fg.Nonogram.from_grid(np.random.default_rng(seed).random((20, 20)) < 0.4)
    solved = [np.array(fg.solve(each).solutions).tolist() for each in (puzzle, loose)]
    return (
        solved,
        fg.explain(puzzle),
        fg.grade(puzzle),
        fg.check(puzzle),
        fg.lines.solve([seed + 1], "?" * 50).tolist(),
    )


def test_importing_loads_neither_numba_nor_the_command_line(child_env):
    script = "import sys, fastgrid as fg; [getattr(fg, name) for name in fg.__all__]; print(*sys.modules)"
    heavy = {"numba", "click", "rich", "fastgrid.cli", "fastapi", "pyarrow", "distributed"}
    assert not heavy.intersection(python(script, child_env))


def test_many_threads_get_what_one_does():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(everything, [*range(16)] * 2)) == list(map(everything, range(16))) * 2


def test_forked_children_of_a_busy_process(child_env):
    assert python(FORKING, child_env) == ["done"]


def test_a_fork_while_another_thread_first_loads_the_solver(child_env):
    script = """
import os, sys, threading, time, fastgrid as fg
puzzle = fg.Nonogram([[1]], [[1]])
threading.Thread(target=fg.solve, args=(puzzle,)).start()
while "fastgrid.nonogram.engine" not in sys.modules:
    time.sleep(0.001)
if os.fork() == 0:
    threading.Timer(60, os._exit, (1,)).start()
    print(fg.solve(puzzle).status, flush=True)
    os._exit(0)
os.wait()
"""
    assert python(script, child_env) == ["unique"]


SLOW_IMPORT = """
import os, signal, sys, threading, time, fastgrid as fg

begun, forked = threading.Event(), threading.Event()
open("slow.py", "w").write("import __main__ as m; m.begun.set(); m.forked.wait({seconds}); WHOLE = True")
sys.path.insert(0, ".")
caller = dict(__name__="{caller}")
exec("def work(): import slow", caller)
threading.Thread(target=caller["work"]).start()
begun.wait()
if os.fork() == 0:
    signal.alarm(20)
    made = fg.generate("nurikabe", 5, count=50, jobs=2)
    print(hasattr(sys.modules["slow"], "WHOLE"), len(made), flush=True)
    os._exit(0)
forked.set()
os.wait()
"""


@pytest.mark.parametrize(
    ("caller", "seconds", "whole"), [("fastgrid.engine", 0.3, True), ("host", 60, False)]
)
def test_a_fork_waits_for_our_plain_imports_and_no_others(child_env, tmp_path, caller, seconds, whole):
    script = SLOW_IMPORT.format(caller=caller, seconds=seconds)
    assert python(script, child_env, cwd=tmp_path) == [str(whole), "50"]


@pytest.mark.parametrize("call", [fg.solve, fg.explain, fg.grade])
def test_the_event_loop_runs_and_cancels_while_an_executor_works(call):
    async def main():
        cancel = threading.Event()
        task = asyncio.ensure_future(asyncio.to_thread(call, dominoes(40), cancel=cancel))
        for _ in range(30):
            await asyncio.sleep(0.01)
        assert not task.done()
        cancel.set()
        return await task

    outcome = asyncio.run(main())
    assert outcome[-1].technique == "stopped" if call is fg.explain else outcome.status == "unknown"


def test_an_install_that_cannot_be_written_with_no_home(tmp_path):
    package = tmp_path / "fastgrid"
    shutil.copytree(Path(fg.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    for folder in [package, *(path for path in package.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()  # a file in the way stops even root
    before = set(tmp_path.rglob("*"))
    script = (
        "import fastgrid as fg; print(fg.__file__, fg.lines.runs('##.#'), len(fg.generate('nurikabe', 5)))"
    )
    printed = python(script, {"PYTHONPATH": str(tmp_path), "HOME": os.devnull}, cwd=tmp_path)
    assert (printed, set(tmp_path.rglob("*"))) == ([str(package / "__init__.py"), "[2,", "1]", "1"], before)


def test_line_kernels_in_a_users_compiled_code():
    @numba.njit
    def both(clue, known):
        return fg.lines.solve(clue, known), fg.lines.overlap(clue, known)

    random, fitted = np.random.default_rng(1), set()
    for size in (1, 9, 62, 63, 130) * 20:
        line = random.integers(0, 2, size)
        known, clue = (
            np.where(random.random(size) < 0.3, line ^ (random.random(size) < 0.1), -1),
            fg.lines.runs(line),
        )
        expected = fg.lines.solve(clue, known), fg.lines.overlap(clue, known)
        for found, wanted in zip(both(np.array([*clue, 0]), known), expected, strict=True):
            assert found is None if wanted is None else found.tolist() == wanted.tolist()
        fitted.add(expected[0] is not None)
    assert fitted == {True, False}
    for clue, known in (([0, 1], [1]), ([-1], [1]), ([1], [2]), ([1], [1] * 1025)):
        with pytest.raises(fg.InputError):
            both(np.array(clue), np.array(known))


@pytest.mark.parametrize(
    ("command", "key"), [("solve", "status"), ("hint", "step"), ("check", "solved"), ("grade", "level")]
)
def test_a_program_gets_each_answer_before_it_asks_again(child_env, command, key):
    good = json.dumps({"clues": [[1, 0, 0], [0, 0, 0], [0, 5, 0]], "state": ["???"] * 3})
    lines = ["nonsense", "{", good, "more nonsense", '{"rows":', "[", good]
    pipes, answers = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE), queue.Queue()
    with subprocess.Popen(
        [sys.executable, "-m", "fastgrid", command, "-", "--json"], env=child_env, text=True, **pipes
    ) as process:
        threading.Thread(target=lambda: [answers.put(line) for line in process.stdout], daemon=True).start()
        try:
            for number, line in enumerate(lines, 1):
                print(line, file=process.stdin, flush=True)
                answer = json.loads(answers.get(timeout=60))
                assert key in answer if line == good else f"line {number}" in answer["error"]
        finally:
            process.stdin.close()
        assert process.wait() == 2


def test_a_bad_first_line_costs_no_other_record(cli, tmp_path):
    text = 'nonsense\n{"clues":[[1,0]]}\n'
    (tmp_path / "puzzles").write_text(text)
    for source in ("-", "puzzles"):
        first, second = map(json.loads, cli("solve", source, "--json", stdin=text).stdout.splitlines())
        assert ("line 1" in first["error"], second["status"]) == (True, "unique")
