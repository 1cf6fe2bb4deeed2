import json
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from nonogram.oracle import dominoes, rooks

import fastgrid as fg
from fastgrid.nurikabe._engine import TECHNIQUES

from .oracle import ENDINGS, KINDS, every_level, follows, replay, small_puzzles, varied_nurikabe

UNJUDGED = "given", "search", *ENDINGS


def judge(puzzle, steps):
    """Return the grid that the steps lead to, having checked each."""
    for step in steps:
        assert step.technique in UNJUDGED or follows(puzzle, step), (puzzle, step)
    return replay(puzzle, steps)


@pytest.mark.parametrize("kind", KINDS)
def test_steps_end_at_what_all_solutions_share(kind):
    endings = set()
    for puzzle, solutions in small_puzzles(kind, 1, 400):
        steps = fg.explain(puzzle)
        endings.add(steps[-1].technique)
        if len(solutions) == 0:
            assert steps[-1].technique == "no_solution"
            continue
        differ = (solutions != solutions[0]).any(axis=0)
        assert (judge(puzzle, steps) == np.where(differ, -1, solutions[0])).all()
        assert (steps[-1].technique == "ambiguous") == differ.any()
        if differ.any():
            assert steps[-1].params["differ"] == np.argwhere(differ).tolist()
            one, other = steps[-1].params["solutions"]
            assert one != other and fg.check(puzzle, one).solved and fg.check(puzzle, other).solved
    assert {"ambiguous", "no_solution"} < endings


@pytest.mark.parametrize("kind", KINDS)
def test_every_technique_follows_from_what_it_cites(kind):
    seen = set()
    bare = fg.Nonogram.from_grid(["...", "##."])
    puzzles = (bare, *every_level(kind, 6, 11, 9)) if kind == "nonogram" else varied_nurikabe()
    for puzzle in puzzles:
        steps = fg.explain(puzzle)
        assert (judge(puzzle, steps) == puzzle.solution).all()
        seen |= {step.technique for step in steps}
        assert json.loads(json.dumps([step.as_dict() for step in steps])) == [s.as_dict() for s in steps]
    lines = "empty_line full_line finished_line overlap finished_run gap_too_small out_of_reach"
    wanted = ("numbers", *TECHNIQUES) if kind == "nurikabe" else (*lines.split(), "all_placements_agree")
    assert seen == {*wanted, "what_if"}


def test_the_judge_refuses_a_step_that_cites_too_little():
    steps = fg.explain(puzzle := fg.generate("nurikabe", 10, seed=2, difficulty="medium")[0])
    # The value of the cells without which each cannot follow.
    for technique, needed in (("no_pool", 1), ("only_way_to_grow", 1), ("finished_island", 0)):
        step = next(s for s in steps if s.technique == technique and len(s.because) > 2)
        fewer = tuple(cell for cell in step.because if cell[2] != needed)
        assert follows(puzzle, step) and not follows(puzzle, replace(step, because=fewer)), step
    line = fg.Nonogram.from_grid(["##.", "#.#"])
    assert not follows(line, fg.Step("overlap", "", ((0, 0, 1),), (), (("row", 0),)))


@pytest.mark.parametrize("width", [61, 62, 63, 64, 65, 128, 130])
def test_lines_of_several_words(width):
    for level in ("easy", "medium", "hard"):
        puzzle = fg.generate("nonogram", width, 7, seed=width, difficulty=level)[0]
        steps = fg.explain(puzzle)
        assert (replay(puzzle, steps) == puzzle.solution).all()
        assert all(follows(puzzle, step) for step in steps[::5])


def test_sentences():
    picture = np.zeros((3, 10), int)
    picture[2, 1:9] = 1
    steps = fg.explain(fg.Nonogram.from_grid(picture))
    assert str(steps[0]) == "Row 1: the clue is 0, so every cell is blank."
    picture = np.eye(10, dtype=int)
    picture[2] = [0, 1, 1, 1, 1, 1, 1, 1, 1, 0]
    picture[0, 5] = picture[9, 5] = picture[4, 2] = 1
    step = fg.explain(fg.Nonogram.from_grid(picture))[0]
    assert step.text == "Row 3: the 8 covers columns 3 to 8 wherever it starts."
    assert (step.because, step.clues) == ((), (("row", 2),))
    assert step.params == {"run": 0, "length": 8, "first": 2, "last": 7}
    step = fg.explain(fg.Nurikabe([[2, 0, 2], [0, 0, 0]]))[1]
    assert step.technique == "between_two_numbers" and step.clues == ((0, 0), (0, 2))


def test_search_is_named_where_nothing_else_will_do():
    puzzle = dominoes(5)
    steps = fg.explain(puzzle)
    assert "search" in {step.technique for step in steps}
    assert fg.check(puzzle, judge(puzzle, steps)).solved


@pytest.mark.parametrize("puzzle", [rooks(300), fg.Nurikabe(np.pad([[9000]], 60))], ids=KINDS)
def test_stopping(puzzle):
    cancel = Event()
    cancel.set()
    for stop, reason in ({"timeout": 0.05}, "time ran out"), ({"cancel": cancel}, "cancelled"):
        for step in fg.explain(puzzle, **stop)[-1], fg.hint(puzzle, **stop):
            assert (step.technique, step.params) == ("stopped", {"reason": reason})
        grade = fg.grade(puzzle, **stop)
        assert (grade.lower_bound, grade.status) == (True, "unknown") and grade.score > 0


@pytest.mark.parametrize("call", [fg.explain, fg.hint, fg.grade])
def test_bad_arguments(call):
    with pytest.raises(fg.InputError, match="expected a puzzle"):
        call("puzzle.non")
    with pytest.raises(fg.InputError, match="timeout"):
        call(rooks(2), timeout=-1)
