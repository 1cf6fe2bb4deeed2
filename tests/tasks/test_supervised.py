import numpy as np
import pytest
from engine.oracle import marked, small_puzzles
from nonogram.colour import oracle as colour

import fastgrid as fg
from fastgrid import tasks

from . import oracle

EASY = "empty_line", "full_line", "finished_line", "overlap", "finished_run", "gap_too_small", "crossing"


def graded(kind, options, count=2):
    made = (fg.generate(kind, 8, 7, count, 3, 1, difficulty=level, **options) for level in fg.Level)
    return [puzzle for batch in made for puzzle in batch]


def rows_of(puzzle):
    """Each example of a puzzle beside its step, once it is shown that they are the same."""
    data, state = tasks.examples([puzzle], jobs=1), marked(puzzle, ())
    steps = [step for step in fg.explain(puzzle) if step.cells]
    assert data.technique.tolist() == [step.technique for step in steps]
    for step, before, own, deducible in zip(steps, data.state, data.step, data.deducible, strict=True):
        assert (before == state).all() and (own == marked(puzzle, step.cells)).all()
        assert (deducible[own >= 0] == own[own >= 0]).all() and (deducible[before >= 0] == -1).all()
        state = np.maximum(state, own)
    return list(zip(steps, data.state, data.deducible, strict=True))


@pytest.mark.parametrize("options", [{}, {"colours": 2}, {"colours": 4}])
def test_a_nonogram_has_what_slow_line_logic_decides(options):
    seen = set()
    for puzzle in graded("nonogram", options):
        rows = rows_of(puzzle)
        for at, (step, state, deducible) in enumerate(rows):
            seen.add(step.technique)
            lines, own = oracle.Lines(puzzle, state), marked(puzzle, step.cells)
            if step.technique not in EASY:
                expected = lines.by_what_if() if step.technique == "what_if" else lines.deducible()
                assert (deducible == np.maximum(expected, own)).all(), (puzzle.as_record(), state)
                continue
            # No more than lines show, and no less than any easy step whose grounds are already there.
            assert at % 4 or (deducible == lines.deducible())[deducible >= 0].all()
            for later, _, _ in rows[at:]:
                if later.technique in EASY and all(state[r, c] >= 0 for r, c, _ in later.because):
                    assert all(deducible[r, c] == value for r, c, value in later.cells), later
    assert {"overlap", "all_placements_agree", "what_if"} <= seen


def test_an_easy_step_has_no_cell_that_takes_a_medium_technique():
    fewer = 0
    for puzzle in fg.generate("nonogram", 8, count=3, seed=1, difficulty="medium"):
        for step, state, deducible in rows_of(puzzle):
            fewer += step.technique in EASY and (deducible != oracle.Lines(puzzle, state).deducible()).any()
    assert fewer


def test_a_nurikabe_has_what_its_techniques_decide_one_by_one():
    seen = set()
    for puzzle in graded("nurikabe", {"style": "packed"}, 4):
        for step, state, deducible in rows_of(puzzle)[1:]:
            assert (deducible == oracle.nurikabe_deducible(puzzle, state)).all(), (puzzle.clues, state)
            seen.add(step.technique)
    assert {"no_pool", "sea_must_connect", "what_if"} <= seen


@pytest.mark.parametrize("kind", ["nonogram", "nurikabe", "colour"])
def test_any_puzzle_has_only_cells_on_which_its_solutions_agree(kind):
    puzzles = (
        colour.small_puzzles(2, 150) if kind == "colour" else (p for p, _ in small_puzzles(kind, 2, 150))
    )
    for puzzle in puzzles:
        if (forced := fg.forced(puzzle)) is None:
            with pytest.raises(fg.InputError, match="index 0 has no solution"):
                tasks.examples([puzzle])
            continue
        for _, _, deducible in rows_of(puzzle):
            assert (deducible == forced)[deducible >= 0].all(), puzzle.as_record()


def test_a_search_decides_all_that_is_left():
    puzzle = fg.generate("nonogram", 18, seed=1, guessing=True)[0]
    state, deducible = next(row[1:] for row in rows_of(puzzle) if row[0].technique == "search")
    assert (np.maximum(state, deducible) == puzzle.solution).all()


@pytest.mark.parametrize("options", [{}, {"colours": 2}])
def test_lines_of_several_words(options):
    puzzle = fg.generate("nonogram", 70, 6, seed=1, difficulty="hard", **options)[0]
    for _, _, deducible in rows_of(puzzle):
        assert (deducible == puzzle.solution)[deducible >= 0].all()


def test_any_collection_gives_one_set_of_arrays():
    puzzles = [*fg.generate("nonogram", 6, 4, 40, seed=1), *fg.generate("nurikabe", 5, seed=1)]
    data = tasks.examples([puzzle.as_record() for puzzle in puzzles], jobs=3)
    assert data.state.shape[1:] == (5, 6) and data["step"].dtype == np.int8
    for index in (0, 39, 40):
        own, (height, width) = tasks.examples([puzzles[index]]), puzzles[index]._shape
        assert (data.deducible[data.puzzle == index, :height, :width] == own.deducible).all()
        assert (data.technique[data.puzzle == index] == own.technique).all()
    assert (data.state[data.puzzle < 40, 4] == -1).all()
    pictures = tasks.examples(np.array([puzzle.solution for puzzle in puzzles[:40]]))
    assert (pictures.step == data.step[data.puzzle < 40, :4]).all()
    assert all(len(array) == 0 for array in tasks.examples([]).values())
    with pytest.raises(fg.InputError, match="a collection of puzzles"):
        tasks.examples(tasks.Dataset("nonogram", 5))
