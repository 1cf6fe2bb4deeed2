"""A grid that nothing names is a Nurikabe only on evidence, and padding never enlarges one."""

import json

import pytest
from formats.samples import read

import fastgrid as fg


def sheet(rows, gap=","):
    return "".join(gap.join(str(cell or "") for cell in row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "Level notes\n-----------\nStart with the small ones.\n",
        "Version\n-------\n1.0.0.2\n",
        "Scores\n------\nBob 1 - 0\nAl  2 - 0\n",
        "Changes\n=======\n\n0.2.0\n-----\n- 1 thing\n- another\n",
        "_____\nSign 1\n_____\n",
        "..........\n..........\n",
        "- - - -\n- - - -\n",
        "3.14\n",
        "0,0,2024\n0,0,0\n7,0,0\n",
        "2024-01-05\n2024-01-06\n",
        "Notes\n*****\n",
        "# ---\n# ---\n",
        "x\n",
    ],
)
def test_a_text_that_is_no_puzzle(text):
    with pytest.raises(fg.InputError, match="holds no puzzle"):
        read(text)


@pytest.mark.parametrize(
    "record",
    [
        {"cells": [[0, 0, None], [None, 0, None]]},
        {"image": [[0, 0, ""], ["", 0, ""]]},
        {"cells": [[-1, 0, -1], [0, 0, 0], [-1, 0, -1]]},
        {"cells": [[0, 0, 1], [1, 0, 1]], "palette": ["#d02030", "#2040c0"]},
        {"solution": [[0, 1], [1, 1]], "colors": ["red", "blue"]},
        {"grid": [[0, 2, 0], [1, 0, 3], [0, 2, 0]]},
        {"grid": [[0, 1, 0], [1, 0, 1], [0, 1, 0]]},
        {"grid": [[0, 0], [0, 0]]},
        {"grid": [[1, None, 1], [None, None, None], [1, None, 1]]},
    ],
    ids=str,
)
def test_a_picture_is_not_taken_for_another_puzzle(record):
    for text in (json.dumps(record), "".join(f"{key} = {value}\n" for key, value in record.items())):
        with pytest.raises(fg.InputError):
            read(text)


def test_null_alone_is_blank_and_a_kind_settles_it():
    assert read('{"grid":[[null,1],[1,1]]}') == [fg.Nonogram.from_grid([".#", "##"])]
    assert read('{"board":[[2,null,2],[null,null,null],[null,null,null]]}')[0].clues.sum() == 4
    cells = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    assert read(json.dumps({"kind": "nurikabe", "grid": cells})) == [fg.Nurikabe(cells)]
    assert read(json.dumps({"kind": "nonogram", "grid": cells})) == [fg.Nonogram.from_grid(cells)]


def test_an_underline_is_no_row():
    assert read("Ten\n---\n2.2\n...\n...\n") == [fg.Nurikabe([[2, 0, 2], [0, 0, 0], [0, 0, 0]])]
    assert read("Ell\n---\n#..\n###\n") == [fg.Nonogram.from_grid(["#..", "###"])]
    for text in ("Ten\n---\n2-2\n---\n-1-\n", "Ell\n---\n#--\n###\n"):
        with pytest.raises(fg.InputError, match=r"line 2: .*underlines the title or is a row"):
            read(text)


@pytest.mark.parametrize(("gap", "name"), [(",", "a.csv"), (";", "a.nurikabe"), ("\t", "a.tsv")])
def test_padding_is_refused_and_its_advice_works(gap, name):
    for puzzle in fg.generate("nurikabe", 6, 5, count=8, seed=2, jobs=1):
        rows = puzzle.clues.tolist()
        for padded in ([[*row, 0] for row in rows], [*rows, [0] * 6], [[*row, 0, 0] for row in rows]):
            text = sheet(padded, gap)
            with pytest.raises(fg.InputError, match=r"ambiguous.*--from numbers"):
                read(text, name)
            assert read(text, format="numbers") == [fg.Nurikabe(padded)]
            assert read(f"5 6\n{text}", name) == [puzzle]


def test_an_empty_last_row_is_kept_if_the_puzzle_needs_it():
    puzzles = [p for p in fg.generate("nurikabe", 5, count=60, seed=3, jobs=1) if not p.clues[-1].any()]
    needed = [p for p in puzzles if p.clues[-2].any() and p.clues[:, -1].any()]
    needed = [p for p in needed if fg.solve(fg.Nurikabe(p.clues[:-1])).status != "unique"]
    assert needed
    assert [read(sheet(puzzle.clues))[0] for puzzle in needed] == needed
