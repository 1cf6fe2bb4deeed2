"""The clause-learning core with no puzzle: against brute force, and on formulas whose answer is known."""

from itertools import combinations

import numpy as np
import pytest

from fastgrid import StoppedError
from fastgrid.core.deadline import Deadline, PollLimit
from fastgrid.nonogram.hard._clauses import Clauses

ENDLESS = 1 << 60


def formula(variables, clauses):
    solver = Clauses(variables, 1.0)
    add(solver, clauses)
    return solver


def add(solver, clauses):
    solver.add(np.array([literal for clause in clauses for literal in (*clause, 0)], np.int32), None)


def random_clauses(random, variables, count, lengths):
    picks = (random.choice(variables, random.choice(lengths), replace=False) + 1 for _ in range(count))
    return [(pick * random.choice([-1, 1], len(pick))).tolist() for pick in picks]


def satisfied(models, clauses):
    """Return which rows of an array of models satisfy every clause."""
    truths = [(models[:, np.abs(clause) - 1] == (np.array(clause) > 0)).any(1) for clause in clauses]
    return np.all(truths, axis=0)


def pigeons(count, holes):
    """Each pigeon is in a hole, and no two share one."""
    places = np.arange(1, count * holes + 1).reshape(count, holes)
    apart = [[-one, -other] for hole in places.T.tolist() for one, other in combinations(hole, 2)]
    return places.tolist() + apart


@pytest.mark.parametrize("variables", [4, 7, 11])
def test_it_finds_just_the_models_of_brute_force(variables):
    random, counts = np.random.default_rng(variables), set()
    every = (np.arange(1 << variables)[:, None] >> np.arange(variables) & 1).astype(np.int8)
    for _ in range(60):
        clauses = random_clauses(random, variables, random.integers(2, 5) * variables, [1, *[2, 3, 3, 4] * 5])
        solver, model, found = formula(variables, clauses), np.zeros(variables, np.int8), []
        while solver.search(ENDLESS, model, None):
            found.append(model.tolist())
            add(solver, [np.arange(1, variables + 1) * (1 - 2 * model)])
        assert sorted(found) == sorted(every[satisfied(every, clauses)].tolist()), clauses
        counts.add(min(len(found), 2))
    assert counts == {0, 1, 2}


def test_an_empty_clause_refutes_and_a_tautology_does_not():
    model = np.zeros(2, np.int8)
    assert formula(2, [[1, -1], [2, 2]]).search(ENDLESS, model, None) and model[1] == 1
    assert formula(2, [[1, 2], []]).search(ENDLESS, model, None) is False


def test_a_long_proof_survives_restarts_and_the_deletion_of_clauses():
    solver = formula(72, pigeons(9, 8))
    assert solver.search(ENDLESS, np.zeros(0, np.int8), None) is False
    assert solver.conflicts > 5000


def test_a_planted_model_is_not_lost_to_learning():
    random, conflicts = np.random.default_rng(1), 0
    for _ in range(6):
        planted, model = random.integers(2, size=(1, 200)), np.zeros(200, np.int8)
        clauses = random_clauses(random, 200, 1130, [3])
        # Its opposite is planted too, so that the clauses do not point to either.
        clauses = [each for each in clauses if satisfied(np.vstack((planted, 1 - planted)), [each]).all()]
        solver = formula(200, clauses)
        assert solver.search(ENDLESS, model, None) and satisfied(model[None], clauses)[0]
        conflicts += solver.conflicts
    assert conflicts > 2000


def test_pauses_and_stops_do_not_change_the_answer():
    model, pauses = np.zeros(0, np.int8), 0
    whole, paused, stopped = (formula(72, pigeons(9, 8)) for _ in range(3))
    while (answer := paused.search(20_000, model, None)) is None:
        pauses += 1
    with pytest.raises(StoppedError):
        stopped.search(ENDLESS, model, PollLimit(Deadline(), 1))
    assert answer is whole.search(ENDLESS, model, None) is stopped.search(ENDLESS, model, None) is False
    assert pauses > 10 and paused.conflicts == whole.conflicts
