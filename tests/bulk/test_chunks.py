"""What the batch calls take in place of a list of puzzles."""

import io

import pyarrow
import pytest

import fastgrid as fg


def outcomes(puzzles, answers):
    fg.write(puzzles, text := io.StringIO())
    return (
        list(fg.read(io.StringIO(text.getvalue()))),
        fg.solve_many(puzzles).solutions.tolist(),
        fg.grade_many(puzzles).scores.tolist(),
        fg.check_many(puzzles, answers).tolist(),
        fg.propagate_many(puzzles, [None] * len(answers))[0].tolist(),
    )


@pytest.mark.parametrize("arrow", [False, True])
def test_a_dict_of_columns_with_nulls(arrow):
    puzzles = [*fg.generate("nonogram", 5, count=3, seed=1), *fg.generate("nurikabe", 5, count=2, seed=1)]
    rows, answers = [puzzle.as_record() for puzzle in puzzles], [puzzle.solution for puzzle in puzzles]
    columns = {key: [row.get(key) for row in rows] for key in rows[0] | rows[-1]}
    columns = {key: pyarrow.array(column) for key, column in columns.items()} if arrow else columns
    assert outcomes(columns, answers) == outcomes(rows, answers) == outcomes(puzzles, answers)


@pytest.mark.parametrize(
    "options", [{"kind": "nonogram"}, {"kind": "nonogram", "colours": 2}, {"kind": "nurikabe"}]
)
def test_the_padded_clues_of_a_batch_are_columns(options):
    batch = fg.generate(width=5, height=4, count=4, seed=1, **options)
    assert outcomes(batch.clues, batch.solutions) == outcomes(batch, batch.solutions)
    named = batch.clues | {"id": list("abcd")}
    assert [puzzle.id for puzzle in outcomes(named, batch.solutions)[0]] == named["id"]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({"kind": "nurikabe", "clues": [[1]]}, "put a single record in a list"),
        ({"kind": ["nurikabe"], "clues": [[[1]], [[2]]]}, "one length"),
        ({}, "one length"),
        ({"kind": ["nurikabe"] * 2, "clues": [[[1]], [[-5]]]}, "record 2"),
        ([3], "expected a puzzle"),
        ("file.jsonl", "expected a collection"),
    ],
)
def test_what_is_no_collection(value, words):
    with pytest.raises(fg.InputError, match=words):
        fg.solve_many(value)
