"""The formula's models are exactly a Nurikabe's solutions, by Kissat and by enumeration."""

import io

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195, Kissat404

import fastgrid as fg
from fastgrid.nurikabe.workloads import GIANTS
from nurikabe import oracle


def clauses_of(puzzle):
    fg.write(puzzle, text := io.StringIO(), format="dimacs")
    cnf = CNF(from_string=text.getvalue())
    assert f"p cnf {cnf.nv} {len(cnf.clauses)}\n" in text.getvalue()
    return cnf.clauses


def kissat_verdict(puzzle):
    clauses = clauses_of(puzzle)
    for verdict in ("none", "unique"):
        with Kissat404(bootstrap_with=clauses) as solver:
            if not solver.solve():
                return verdict
            model = solver.get_model()
        assert fg.check(puzzle, f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n").solved
        clauses.append([-literal for literal in model[: puzzle.clues.size]])
    return "multiple"


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (4, 1), (2, 2), (2, 5), (3, 3), (3, 4)])
def test_the_models_are_the_solutions(shape):
    random, grids = np.random.default_rng(shape), oracle.legal_shadings(*shape)[0]
    for _ in range(25):
        clues = random.choice([-1, -1, 1, 2, 3, 4, 5, 7], shape) * (random.random(shape) < 0.2)
        givens = np.where(random.random(shape) < 0.08, random.integers(0, 2, shape), -1)
        allowed = grids[
            ((grids == givens) | (givens < 0)).all(axis=(1, 2)) & ~grids[:, clues != 0].any(axis=1)
        ]
        expected, found = {grid.tobytes() for grid in allowed if oracle.is_solution(clues, grid)}, set()
        with Cadical195(bootstrap_with=clauses_of(fg.Nurikabe(clues, givens=givens))) as solver:
            while solver.solve():
                cells = solver.get_model()[: clues.size]
                found.add(bytes(literal > 0 for literal in cells))
                solver.add_clause([-literal for literal in cells])
        assert found == expected, (clues, givens)


def test_kissat_confirms_our_verdicts():
    random, puzzles = np.random.default_rng(1), list(GIANTS.instances(6, count=4, seed=1, tight=True))
    puzzles.append(fg.Nurikabe(np.diag([0, 0, 0, 0, 75, 0, 0, 0, 0])))  # too large for a plain counter
    for puzzle in fg.generate("nurikabe", 8, 7, count=6, seed=1):
        clues, draws = puzzle.clues, random.random((7, 8))
        hidden = np.where((clues > 0) & (draws < 0.4), -1, clues)
        puzzles += [puzzle, fg.Nurikabe(hidden), fg.Nurikabe(clues + (clues == clues.max()))]
        puzzles.append(fg.Nurikabe(hidden, givens=np.where(draws > 0.8, puzzle.solution, -1)))
    verdicts = list(map(kissat_verdict, puzzles))
    assert verdicts == [fg.solve(puzzle).status for puzzle in puzzles]
    assert set(verdicts) == {"none", "unique", "multiple"}


def test_kissat_confirms_published_puzzles(shared):
    puzzles = [p for p in fg.read(shared / "puzzles/nurikabe-janko.jsonl") if p.clues.size <= 100]
    for puzzle in puzzles[::40] + [p for p in puzzles if p.clues.min() < 0][:2]:
        assert kissat_verdict(puzzle) == fg.solve(puzzle).status, puzzle


def test_a_formula_past_the_limit_is_refused():
    sparse = np.zeros((99, 99), int)
    sparse[::9, ::9] = -1
    for clues in (np.zeros((101, 100), int), sparse):
        with pytest.raises(fg.InputError, match="limit"):
            clauses_of(fg.Nurikabe(clues))
