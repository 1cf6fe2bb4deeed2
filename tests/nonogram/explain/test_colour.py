import numpy as np
import pytest

import fastgrid as fg

from ..colour import oracle

ORDER = [
    *("empty_line", "full_line", "finished_line", "overlap", "finished_run", "gap_too_small", "crossing"),
    *("out_of_reach", "all_placements_agree", "elimination", "what_if"),
]


def follow(puzzle, grid, step):
    """Check a step by the oracle's line logic, from just what it says it rests on."""
    assert all(grid[row, column] == value for row, column, value in step.because)
    assert all(grid[row, column] == -1 for row, column, _ in step.cells)
    known = np.full_like(grid, -1)
    for row, column, value in step.because:
        known[row, column] = value
    options, outer = oracle.options_of(puzzle, known), None

    def narrow(clue):
        kind, index = clue
        line = options[index] if kind == "row" else options[:, index]
        return oracle.narrowed((puzzle.rows if kind == "row" else puzzle.columns)[index], list(line))

    for link in step.chain:
        if link.technique == "suppose":
            ((row, column, value),), outer = link.cells, options.copy()
            options[row, column], supposed = {value}, [[row, column, value]]
        elif link.technique == "contradiction":
            assert narrow(link.clues[0]) is None
            options = outer
        else:
            left = narrow(link.clues[0]) if link.clues else None
            assert link.clues or link.params["excluded"] == supposed
            for row, column, value in link.params["excluded"]:
                assert not link.clues or value not in left[column if link.clues[0][0] == "row" else row]
                options[row, column] = options[row, column] - {value}
    for row, column, value in step.cells:
        left = options[row, column]
        for clue in () if step.chain else step.clues:
            left = left & narrow(clue)[column if clue[0] == "row" else row]
        assert left == {value}, step


def varied_puzzles():
    yield from oracle.small_puzzles(7, 200)
    for level in fg.Level:
        yield from fg.generate("nonogram", 9, count=6, seed=1, colours=3, difficulty=level)


def test_every_step_follows_from_what_it_cites():
    techniques = set()
    for puzzle in varied_puzzles():
        grid, steps = np.full((puzzle.height, puzzle.width), -1, np.int8), fg.explain(puzzle)
        for step in steps:
            if step.cells and step.technique not in ("given", "search") and len(puzzle.palette) > 2:
                follow(puzzle, grid, step)
            for row, column, value in step.cells:
                grid[row, column] = value
            if len(puzzle.palette) > 2:
                techniques.add(step.technique)
        result = fg.solve(puzzle, limit=None)
        if result.solutions:
            agreed = np.where(
                (np.array(result.solutions) == result.solutions[0]).all(0), result.solutions[0], -1
            )
            assert grid.tolist() == agreed.tolist()
        ending = {"multiple": "ambiguous", "none": "no_solution"}.get(result.status)
        assert ending == (None if steps[-1].cells else steps[-1].technique)
        assert fg.grade(puzzle).status == result.status
    assert techniques >= set(ORDER)


@pytest.mark.parametrize("level", list(fg.Level))
def test_a_level_is_met_whichever_way_up_and_matches_the_steps(level):
    for puzzle in fg.generate("nonogram", 10, 8, count=5, seed=2, colours=3, difficulty=level):
        grade, used = fg.grade(puzzle), {step.technique for step in fg.explain(puzzle)}
        assert (grade.level, grade.score, grade.guessing) == (level, puzzle.meta["score"], False)
        assert grade.technique == max(used, key=ORDER.index)
        assert ("what_if" in used) == (level in ("hard", "expert"))
        assert (ORDER.index(grade.technique) <= ORDER.index("crossing")) == (level == "easy")
        for turned in (puzzle.solution.T, puzzle.solution[::-1], np.rot90(puzzle.solution)):
            assert fg.grade(fg.Nonogram.from_grid(turned)) == grade


@pytest.mark.parametrize("level", list(fg.Level))
def test_one_colour_is_black_and_white(level):
    plain = [*fg.generate("nonogram", 10, count=50, seed=3, difficulty=level)]
    plain += fg.generate("nonogram", 66, 7, seed=3, difficulty=level)
    for number, puzzle in enumerate(plain):
        coloured = fg.Nonogram(puzzle.rows, puzzle.columns, palette=oracle.palette(1))
        assert fg.grade(coloured) == fg.grade(puzzle)
        assert number % 5 or fg.explain(coloured) == fg.explain(puzzle)


@pytest.mark.parametrize(("width", "colours"), [(62, 2), (64, 3), (130, 2), (12, 31)])
def test_long_lines_and_many_colours(width, colours):
    for level in ("easy", "medium") if colours < 31 else ("easy",):
        batch = fg.generate("nonogram", width, 6, seed=1, colours=colours, difficulty=level)
        assert batch.generator.startswith("graded-nonogram/2 ")
        grid = np.full((6, width), -1, np.int8)
        for number, step in enumerate(fg.explain(puzzle := batch[0])):
            if number % 10 == 0:
                follow(puzzle, grid, step)
            for row, column, value in step.cells:
                grid[row, column] = value
        assert grid.tolist() == puzzle.solution.tolist() and fg.grade(puzzle).level == level


def test_hints_name_a_wrong_colour_and_then_finish_the_grid():
    puzzle = fg.generate("nonogram", 6, seed=3, colours=3, difficulty="medium")[0]
    state = np.full((6, 6), -1)
    row, column = np.argwhere(puzzle.solution == 1)[0].tolist()
    state[row, column] = 2
    assert fg.hint(puzzle, state).text == f"No solution has row {row + 1}, column {column + 1} red."
    state[row, column] = -1
    while step := fg.hint(puzzle, state):
        for row, column, value in step.cells:
            state[row, column] = value
    assert state.tolist() == puzzle.solution.tolist()
