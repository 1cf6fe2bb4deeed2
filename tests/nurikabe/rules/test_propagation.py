import numpy as np
import pytest

from fastgrid.engine import calls
from fastgrid.nurikabe._engine import Solver
from fastgrid.nurikabe.model import Nurikabe

from .. import oracle

# In the order of `Rule`.
RULES = (
    "finished_island",
    "between_islands",
    "only_way_to_grow",
    "last_cell",
    "only_way_to_a_number",
    "no_pool",
    "sea_must_connect",
    "out_of_reach",
    "just_enough_room",
)


def apply(puzzle, state, rule=None, probing=False):
    solver = Solver(puzzle._numbers, puzzle._shape)
    solver.give(state)
    return solver.propagate(-1 if rule is None else 1 << RULES.index(rule), probing)


EXAMPLES = [
    ("finished_island", ["????", "?2.?", "????"], ["?##?", "#2.#", "?##?"]),
    ("between_islands", ["2?3?", "???2"], ["2#3#", "??#2"]),
    ("only_way_to_grow", ["3??", "##?"], ["3..", "##?"]),
    ("only_way_to_grow", ["x??", "##?"], ["x??", "##?"]),
    ("last_cell", ["2??", "???"], ["2??", "?#?"]),
    ("last_cell", ["???", "?2#", "?#?"], ["#??", "?2#", "?#?"]),
    ("only_way_to_a_number", [".???", "##?5"], ["...?", "##?5"]),
    ("no_pool", ["##?", "#?3"], ["##?", "#.3"]),
    ("sea_must_connect", ["#???", "?2??", ".??#"], ["###?", "?2??", ".??#"]),
    ("sea_must_connect", ["?.??", "3??#"], ["..??", "3??#"]),
    ("sea_must_connect", ["?.??", "3???"], ["?.??", "3???"]),
    ("out_of_reach", ["3???", "????"], ["3??#", "??##"]),
    ("out_of_reach", ["4#??", "????"], ["4###", "???#"]),
    ("just_enough_room", ["4?#?", "??#?"], ["4.#?", "..#?"]),
]


@pytest.mark.parametrize(("rule", "before", "after"), EXAMPLES)
def test_each_rule_makes_its_own_deduction(rule, before, after):
    assert apply(*oracle.drawn(*before), rule).tolist() == oracle.drawn(*after)[1].tolist()


def test_every_rule_has_an_example():
    assert {example[0] for example in EXAMPLES} == set(RULES)


@pytest.mark.parametrize("shape", oracle.TINY_SHAPES)
def test_no_rule_removes_a_solution(shape):
    rng = np.random.default_rng(shape)
    for trial in range(300):
        puzzle = oracle.random_puzzle(rng, *shape, spoil=0.1)
        state = oracle.random_position(rng, puzzle.solution, rng.random() * 0.7, trial % 2)
        solutions = oracle.agreeing(oracle.brute_force(puzzle), state)
        for rule, probing in [*((rule, False) for rule in RULES), (None, False), (None, True)]:
            after = apply(puzzle, state, rule, probing)
            kept = 0 if after is None else len(oracle.agreeing(solutions, after))
            assert kept == len(solutions), (rule, probing, puzzle.clues, state)


@pytest.mark.parametrize("shape", [(12, 12), (5, 63), (5, 64), (4, 130), (90, 5), (40, 40)])
def test_the_rules_keep_a_planted_solution_and_do_not_depend_on_order(shape):
    rng = np.random.default_rng(shape)
    for _ in range(20):
        puzzle = oracle.random_puzzle(rng, *shape, unknown=0.01, spoil=0, land_share=0.3)
        state = oracle.random_position(rng, puzzle.solution, rng.random() * 0.4)
        after = calls.propagate(puzzle, state)
        assert len(oracle.agreeing(puzzle.solution[None], after)) == 1
        assert (calls.propagate(puzzle, after) == after).all()
        turned = calls.propagate(Nurikabe(np.rot90(puzzle.clues)), np.rot90(state).copy())
        assert (turned == np.rot90(after)).all()


@pytest.mark.parametrize("shape", [(3, 3), (2, 5), (1, 6)])
def test_a_full_grid_passes_the_rules_only_if_it_is_a_solution(shape):
    rng = np.random.default_rng(shape)
    for _ in range(8):
        puzzle = oracle.random_puzzle(rng, *shape, unknown=0.5, spoil=0)
        solutions = {grid.tobytes() for grid in oracle.brute_force(puzzle)}
        for cells in np.ndindex((2,) * puzzle.clues.size):
            grid = np.array(cells, np.int8).reshape(shape)
            assert (calls.propagate(puzzle, grid) is not None) == (grid.tobytes() in solutions)
