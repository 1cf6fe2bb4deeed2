"""Lists of clues on one line, and lists amid instructions."""

from contextlib import suppress

import pytest
from formats.samples import read

import fastgrid as fg

ARCH = fg.Nonogram.from_grid(["#.#", "###"])
FORMS = [
    "rows: {}\ncolumns: {}\n",
    "left = [{}]\ntop = [{}]\n",
    "rows:\n{}\ncolumns:\n{}\n",
    'rows = "{}"\ncols = "{}"\n',
]


def along(puzzle, form, within, between):
    lists = (puzzle.rows, puzzle.columns)
    return form.format(*(between.join(within.join(map(str, c)) or "0" for c in clues) for clues in lists))


def count_read(puzzles, *form):
    """Return how many are read. None may be read as another puzzle."""
    count = 0
    for puzzle in puzzles:
        with suppress(fg.InputError):
            assert read(text := along(puzzle, *form)) == [puzzle], text
            count += 1
    return count


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("marks", [(",", " "), (" ", ","), (";", " "), (",", ";"), (", ", "  "), (".", " ")])
def test_either_mark_may_part_the_clues(form, marks):
    puzzles = [p for side in (3, 5, 9) for p in fg.generate("nonogram", side, 6, count=10, seed=1, jobs=1)]
    count = count_read(puzzles, form, *marks)
    assert count > 10 or form != FORMS[0]


def test_published_puzzles_with_commas_within_their_clues(shared):
    puzzles = list(fg.read(shared / "puzzles/nonogram-janko.jsonl"))[::6]
    assert count_read(puzzles, FORMS[0], ",", " ") > 0.95 * len(puzzles)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Answer with 6 digits (row 1 first, then row 2, and so on).\n", ""),
        ("It has 2 rows and 3 columns. Rows 1-2 go down. Columns 1 to 3 go across.\n", ""),
        ("For example, Row 1: 2 1 means two runs.\n", "\n1. Fill the cells.\n2. Start with row 1.\n"),
        ("", "Answer in this form:\nRow 1: ...\nRow 2: <cells>\n"),
        ("", "\n6 digits, please.\n"),
    ],
)
def test_instructions_are_no_clues(before, after):
    clues = "Row 1: 1 1\nRow 2: 3\nColumn 1: 2\nColumn 2: 1\nColumn 3: 2\n"
    assert read(before + clues + after) == [ARCH]


def test_minizinc_in_unary_is_refused():
    text = "rows = [|1, 1, -1, -1|1, -1, -1, -1|];\ncols = [|1, 1|1, -1|-1, -1|-1, -1|];\n"
    with pytest.raises(fg.InputError, match="unary"):
        read(text, "a.dzn")
