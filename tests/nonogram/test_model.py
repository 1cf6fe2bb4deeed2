import pickle
from itertools import groupby

import numpy as np
import pytest

import fastgrid as fg


def test_the_clues_of_a_picture():
    puzzle = fg.Nonogram.from_grid(np.array([[1, 1, 0], [1, 0, 1]], bool))
    assert (puzzle.rows, puzzle.columns) == (((2,), (1, 1)), ((2,), (1,), (1,)))
    assert (puzzle.width, puzzle.height) == (3, 2)
    assert puzzle == fg.Nonogram.from_grid(["##.", "#.#"])


def test_equality_looks_at_clues_and_givens_alone():
    plain = fg.Nonogram([[1], [0]], [np.array([1]), ()])
    named = fg.Nonogram([[1], []], [[1], []], meta={"id": "a"}, solution=["#.", ".."], givens=["??", "??"])
    assert plain == named
    assert hash(plain) == hash(named)
    assert plain != fg.Nonogram([[1], []], [[1], []], givens=["#?", "??"])
    assert plain != fg.Nonogram([[], [1]], [[1], []])


def test_a_pickle_keeps_everything():
    puzzle = fg.Nonogram([[1]], [[1], []], givens=["#?"], solution=["#."], state=["?."], meta={"title": "t"})
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, copy.title, copy.solution.tolist(), copy.state.tolist()) == (
        puzzle,
        "t",
        [[1, 0]],
        [[-1, 0]],
    )


def test_a_puzzle_cannot_be_changed():
    rows, givens = [[1]], np.array([[1]], np.int8)
    puzzle = fg.Nonogram(rows, [[1]], givens=givens)
    rows[0][0] = givens[0, 0] = 0
    assert (puzzle.rows, puzzle.givens.tolist()) == (((1,),), [[1]])
    with pytest.raises(ValueError, match="read-only"):
        puzzle.givens[0, 0] = 0
    with pytest.raises(AttributeError):
        puzzle.rows = ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": [[1], [-2]]}, "row 2 must be at least 0, not -2"),
        ({"columns": [["x"]]}, "column 1 must be a whole number, not 'x'"),
        ({"rows": [[True]]}, "whole number"),
        ({"rows": [[10**30]]}, "past the limit"),
        ({"rows": [1]}, "row 1 must be a list of numbers"),
        ({"rows": None}, "rows must be a list of clues"),
        ({"rows": []}, "at least one row"),
        ({"columns": [[]] * 1025}, "1,025 columns are past the limit of 1,024"),
        ({"givens": [[1, 1]]}, "givens is 2x1, but the puzzle is 1x1"),
        ({"givens": ["x"]}, "holds 'x'"),
        ({"solution": [[1], [1, 0]]}, "differ in length"),
        ({"state": [[0.5]]}, "holds 0.5"),
    ],
)
def test_bad_input(arguments, cause):
    with pytest.raises(fg.InputError, match=cause):
        fg.Nonogram(**{"rows": [[1]], "columns": [[1]], **arguments})


@pytest.mark.parametrize("colours", [1, 2, 31])
@pytest.mark.parametrize("shape", [(1, 1), (1, 70), (9, 2), (13, 13)])
def test_a_pictures_clues_are_its_runs(shape, colours):
    random = np.random.default_rng(colours)
    for ink in (0, 0.5, 1):
        picture = (random.random(shape) < ink) * random.integers(1, colours + 1, shape)
        rows, columns = (
            [[(len([*run]), value) for value, run in groupby(line) if value] for line in lines.tolist()]
            for lines in (picture, picture.T)
        )
        if picture.max() < 2:
            rows, columns = ([[length for length, _ in clue] for clue in clues] for clues in (rows, columns))
        puzzle, listed = fg.Nonogram.from_grid(picture), fg.Nonogram(rows, columns, solution=picture)
        assert puzzle == listed and puzzle.as_record() == listed.as_record()
        assert not (puzzle.solution.flags.writeable or puzzle._packed.flags.writeable)
