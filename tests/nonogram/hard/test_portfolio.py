"""Each stage of the hard-puzzle portfolio, alone and forced on, and then all together."""

import io
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

import fastgrid as fg
from fastgrid.core.deadline import Deadline
from fastgrid.nonogram._engine import Search
from fastgrid.nonogram.hard import findings, kissat, portfolio
from fastgrid.nonogram.hard.cnf_kernels import encode, most_literals
from fastgrid.nonogram.hard.learning import Learner
from fastgrid.nonogram.workloads import random_nonograms

from .. import oracle

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def enumerate_with(puzzle, stage):
    found = findings.Findings(puzzle, None, Deadline(), [])
    if puzzle.givens is not None:
        found.known = puzzle.givens
    with suppress(findings.Over):
        stage(found)
    assert found.complete
    return {grid.tobytes() for grid in found.solutions}


def by_the_portfolio(puzzle, jobs):
    """Find every solution, with no search before it."""
    return portfolio.finish(findings.Findings(puzzle, None, Deadline(), []), Search(puzzle), jobs)


def by_learning(found):
    learner = Learner(found)
    for work in range(1, 10**6, 10):
        learner.search(work)


def by_searching_nearby(found):
    learner, random = Learner(found), np.random.default_rng(1)
    while True:
        picture = random.integers(0, 2, found.known.shape, np.int8)
        learner.search_near(picture, random.random(picture.shape), int(random.integers(5)), 10**6)


def by_kissat(found):
    while True:
        kissat.run_kissat(found)


def by_slices_of_search(found):
    search = Search(found.puzzle)
    while not search.news["over"]:
        search.advance(3)
        if (solution := search.solution()) is not None:
            assert found.add(solution)
    found.end(complete=True)


@pytest.mark.parametrize(
    ("stage", "count"),
    [(by_learning, 500), (by_searching_nearby, 300), (by_slices_of_search, 300), (by_kissat, 25)],
)
def test_a_complete_stage_agrees_with_brute_force(stage, count):
    for puzzle in oracle.small_puzzles(3, count, largest=5 if stage is by_kissat else 7):
        assert enumerate_with(puzzle, stage) == oracle.solutions(puzzle), puzzle._arguments()


def test_the_exported_formula_has_just_the_solutions():
    for puzzle in oracle.small_puzzles(5, 150):
        text = io.StringIO()
        fg.write(puzzle, text, format="dimacs")
        formula, cells, found = CNF(from_string=text.getvalue()), puzzle.width * puzzle.height, set()
        assert f"p cnf {encode(puzzle, puzzle.givens, False)[0]} {len(formula.clauses)}\n" in text.getvalue()
        with Cadical195() as solver:
            for clause in formula.clauses:
                solver.add_clause(clause)
            while solver.solve():
                model = solver.get_model()[:cells]
                found.add(bytes(lit > 0 for lit in model))
                solver.add_clause([-lit for lit in model])
        assert found == oracle.solutions(puzzle)


@pytest.mark.parametrize("ink", [0, 0.03, 0.3, 0.5, 1])
def test_a_formula_keeps_to_its_bound_and_holds_its_picture(ink):
    puzzle = fg.Nonogram.from_grid(np.random.default_rng(1).random((5, 150)) < ink)
    known = np.where(np.random.default_rng(2).random((5, 150)) < 0.2, puzzle.solution, -1).astype(np.int8)
    for prune in (False, True):
        assert 0 < len(encode(puzzle, known, prune)[1]) < most_literals(puzzle)
    assert enumerate_with(puzzle._replace(givens=puzzle.solution), by_learning) == {puzzle.solution.tobytes()}


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_stages_together_agree_with_brute_force(monkeypatch, jobs):
    for name in ("_SEARCH", "_SLICES_TO_PROVE", "_ROUNDS_TO_FIND", "_ROUNDS_TOGETHER"):
        monkeypatch.setattr(portfolio, name, 1)
    later, races, race = 0, [], portfolio._race
    monkeypatch.setattr(portfolio, "_race", lambda *arguments: (races.append(1), race(*arguments)))
    for puzzle in [oracle.rooks(5), oracle.dominoes(3), *oracle.small_puzzles(6, 400 if jobs == 1 else 100)]:
        result = by_the_portfolio(puzzle, jobs)
        assert sorted(grid.tobytes() for grid in result.solutions) == sorted(oracle.solutions(puzzle))
        assert result.complete
        later += "belief_steps" in result.stats
    assert (later if jobs == 1 else len(races)) > 5  # which stages get to work in a race is up to chance


def test_tournament_boards_are_solved_the_same_way_every_time():
    for puzzle in random_nonograms(15, 25, 0.45, 0.35, 1):
        first, again = fg.solve(puzzle, limit=1), fg.solve(puzzle, limit=1)
        assert fg.check(puzzle, first.solutions[0]).solved
        assert (first.solutions[0].tolist(), first.stats) == (again.solutions[0].tolist(), again.stats)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_hard_proof(jobs):
    assert fg.solve(oracle.dominoes(9), jobs=jobs).status == "unique"


def test_kissat_finishes_what_the_others_leave(monkeypatch):
    monkeypatch.setattr(portfolio, "_WORK_BEFORE_KISSAT", 1)
    result = fg.solve(oracle.dominoes(10))
    assert result.status == "unique"
    assert result.stats["kissat_calls"] > 0


def test_the_memory_limit_gives_unknown(monkeypatch):
    monkeypatch.setattr(findings, "MEMORY_LIMIT", 1 << 20)
    result = fg.solve(oracle.dominoes(14))
    assert result.status == "unknown"
    assert "the formula could take" in result.reason
    assert "past the memory limit of 1 MiB" in result.reason
    monkeypatch.setattr(findings, "MEMORY_LIMIT", 1 << 14)
    many = fg.solve(oracle.rooks(8), limit=None)
    assert (many.status, many.complete) == ("multiple", False)
    assert "the solutions would pass the memory limit" in many.reason


def workers_of(parent):
    pids = []
    for entry in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            words = entry.read_bytes().split(b"\0")
            if any(word.endswith(b"kissat_worker.py") for word in words) and str(parent).encode() in words:
                pids.append(int(entry.parent.name))
    return pids


def wait_for(condition):
    deadline = time.monotonic() + 200
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


@linux
def test_cancelling_ends_the_worker_while_other_threads_run():
    cancel = threading.Event()
    watcher = threading.Thread(target=lambda: wait_for(lambda: workers_of(os.getpid())) and cancel.set())
    watcher.start()
    result = fg.solve(oracle.dominoes(25), jobs=2, cancel=cancel)
    watcher.join()
    assert (result.status, result.reason, workers_of(os.getpid())) == ("unknown", "cancelled", [])


@linux
@pytest.mark.parametrize("signal_number", [2, 9])
def test_a_script_with_no_main_guard_leaves_no_worker(tmp_path, child_env, signal_number):
    puzzle, script = oracle.dominoes(25), tmp_path / "script.py"
    script.write_text(
        "import signal, fastgrid as fg\nsignal.signal(2, signal.default_int_handler)\n"
        "print('once', flush=True)\n"
        f"fg.solve(fg.Nonogram({puzzle.rows}, {puzzle.columns}), jobs=2)\n"
    )
    with subprocess.Popen(
        [sys.executable, script], env=child_env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        try:
            wait_for(lambda: workers_of(child.pid))
            child.send_signal(signal_number)
            assert child.communicate(timeout=60)[0] == b"once\n"
        finally:
            child.kill()
    assert wait_for(lambda: not workers_of(child.pid))


def test_a_worker_that_dies_gives_unknown(monkeypatch, tmp_path):
    monkeypatch.setattr(kissat, "_WORKER", tmp_path / "missing.py")
    monkeypatch.setattr(portfolio, "_WORK_BEFORE_KISSAT", 1)
    result = fg.solve(oracle.dominoes(10))
    assert result.status == "unknown"
    assert "the SAT worker stopped" in result.reason
