"""Records in place of puzzles."""

import io
import json

import numpy as np
import pytest

import fastgrid as fg

PUZZLES = [
    fg.Nonogram(
        [[2], [1]], [[2], [1]], givens=["#?", "??"], state=["#?", "?."], meta={"id": 1, "note": None}
    ),
    fg.Nonogram.from_grid([[1, 2], [0, 2]], meta={"tags": ["a"]}),
    fg.Nurikabe([[1, 0, 0], [0, 0, 0], [0, 0, 2]], state=[".#?", "???", "???"]),
]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_record_is_the_line_that_is_written_and_reads_back(puzzle):
    fg.write(puzzle, line := io.StringIO())
    assert puzzle.as_record() == json.loads(line.getvalue())
    again = fg.from_record(puzzle.as_record())
    assert again == puzzle and again.as_record() == puzzle.as_record()


def test_changing_a_record_leaves_its_puzzle_alone():
    record = (puzzle := PUZZLES[1]).as_record()
    again = fg.from_record(record)
    for each in (record, again.as_record()):
        each["rows"][0].clear()
        each["tags"].append("b")
    assert again.as_record() == puzzle.as_record() and puzzle.meta["tags"] == ["a"]


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize(
    "call",
    [fg.solve, fg.propagate, fg.check, fg.hint, fg.explain, fg.grade, fg.forced, fg.mend, fg.fingerprint],
)
def test_every_call_takes_a_record(call, puzzle):
    assert repr(call(puzzle.as_record())) == repr(call(puzzle))


@pytest.mark.parametrize(("call", "format"), [(fg.draw, "svg"), (fg.write, "jsonl")])
def test_records_are_drawn_and_written(call, format):
    def output(value):
        call(value, stream := io.StringIO(), format=format)
        return stream.getvalue()

    assert output(PUZZLES[0].as_record()) == output([PUZZLES[0].as_record()]) == output(PUZZLES[0])


def test_a_row_of_a_table_is_a_record():
    record = PUZZLES[1].as_record()
    row = record | {"version": 2.0, "width": np.int16(2), "clues": float("nan"), "givens": None}
    row |= {"palette": json.dumps(record["palette"]), "rows": json.dumps(record["rows"])}
    assert fg.from_record(row | {"solution": np.array([[1, 2], [0, 2]])}).as_record() == record


def test_whole_numbers_may_have_a_point_and_our_keys_may_be_null():
    line = '{"kind":"nonogram","version":null,"clues":null,"rows":[[2.0],[]],'
    line += '"columns":[[1.0],[1]],"width":2.0}\n'
    expected = fg.Nonogram([[2], []], [[1], [1]]).as_record()
    assert [puzzle.as_record() for puzzle in fg.read(io.StringIO(line * 9))] == [expected] * 9
    assert fg.Nonogram([[[1.0, 2.0]]], [[[1, 2]]]).rows == (((1, 2),),)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([], "JSON object"),
        ({}, 'needs a "kind"'),
        ({"kind": "nurikabe"}, 'needs "clues"'),
        ({"clues": [[1]], "version": 3}, "version 3"),
        ({"clues": [[1]], "version": 1.5}, "whole number"),
        ({"rows": [[1.5]], "columns": [[1]]}, "whole number"),
        ({"clues": "[[1"}, "not valid JSON"),
    ],
)
def test_what_is_no_record(value, words):
    with pytest.raises(fg.InputError, match=words):
        fg.from_record(value)
