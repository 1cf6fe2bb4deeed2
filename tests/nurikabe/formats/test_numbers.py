import io

import numpy as np
import pytest

import fastgrid as fg

from .. import oracle

CLUES = [[3, 0, 0, 0], [0, 0, 0, -1], [0, 12, 0, 0]]
LINK = "https://puzz.link/p?nurikabe/4/3/3l.gch"


def read(text, format=None):
    return [puzzle.clues.tolist() for puzzle in fg.read(io.BytesIO(text.encode()), format=format)]


def written(puzzles, format):
    stream = io.StringIO()
    fg.write(puzzles, stream, format=format)
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "3 . . .\n. . . ?\n. 12 . .\n",
        "3 4\n3 0 0 0\n0 0 0 -1\n0 12 0 0",
        "4x3\r\n\r\n 3  -  -  - \r\n -  -  -  ? \r\n\r\n - 12  -  -\r\n\r\n",
        "3...\n...?\n.12..\n",
        "3   \n   ?\n 12  \n",
        "3,,,\n,,,?\n,12,,\n",
        '\ufeffMy puzzle;;;\n"3";;;\n;;;"?"\n;12.0;;\n',
        "3\t\t\t\n\t\t\t?\n\t12\t\t\n",
        "3,4,,,\n3,0,0,0,\n0,0,0,?,\n0,12,0,0,\n,,,,\n",
        "+---+---+\n| 3 |  |  |  |\n|---|---|\n| | | | ? |\n| | 12 | - | |\n",
        "# by me\nPuzzle 7, page 12\n\n3 _ _ _\n\n_ _ _ ?\n\n_ 12 _ _\n\nGood luck\n",
        "% a comment\nnurikabe\nhard\n4 3\n{3}...\n...?\n.c..\n",
        '"3","","",""\n\n"","","","?"\n"","１２","",""\n',
        "Title,,,,\n3,4,,,\n3,,,,\n,,,?,\n,12,,,\n,,,,\n",
        LINK,
        f"My links\n\nthe first: <{LINK}/>\n",
        "pzv.jp/p.html?type=editor&nurikabe_edit/4/3/3l.gc",
        "https://puzz.link/p?nurikabe%2F4%2F3%2F3l.gch&from=mail",
    ],
)
def test_one_puzzle_as_people_save_it(text):
    assert read(text) == [CLUES]


def test_digits_with_nothing_between_them_are_a_cell_each():
    assert read("3000\n0010\n") == [[[3, 0, 0, 0], [0, 0, 1, 0]]]


def test_a_link_is_read_in_place_of_a_path():
    assert list(fg.read(LINK)) == [fg.Nurikabe(CLUES)]
    assert written(fg.Nurikabe(CLUES), "puzzlink") == LINK + "\n"


@pytest.mark.parametrize("format", ["numbers", "puzzlink", "jsonl"])
def test_what_is_written_reads_back(format):
    rng = np.random.default_rng(0)
    puzzles = [oracle.random_puzzle(rng, *rng.integers(1, 9, 2), spoil=0) for _ in range(300)]
    puzzles += [fg.Nurikabe([[n, *[0] * 41]]) for n in (15, 16, 255, 256, 4095, 4096, 8192, 12288, 65536)]
    clues = [puzzle.clues.tolist() for puzzle in puzzles]
    assert read(written(puzzles, format)) == clues
    assert [read(written(puzzle, format))[0] for puzzle in puzzles] == clues


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 . .\n. .\n. . 1\n", "line 2: this row has 2 cells, but the first has 3"),
        ("3 . .\n. x .\n. . 1\n", "line 2: 'x' is not a number"),
        ("3 . . .\n. oops . .\n. . 1 .\n", "line 2: 'oops' is not a number"),
        ("3,,,\nA remark,,,\n,,,\n,,,?\n", "line 2: 'A remark' is not a number"),
        ("3,,\n,-4,\n,,\n", "line 2: '-4' is not a number"),
        ("3 . .\n. . 99999999999\n", "line 2: .* is past the limit"),
        ("3 3\n3 . .\n. . 1\n", "line 1: the size is given as 3 by 3, but there are 2 rows of 3"),
        ("3 . .\n. . 1\n\n2 . .\n. . 1\n", "line 3: a blank line .* may end the grid or not"),
        ("Title,,\n,,\n3,,\n,,1\n", "line 2: this empty row may be a gap below the title"),
        ("#REF!,0,0,0\n0,0,0,1\n0,0,0,0\n0,0,0,0\n", "line 1: '#REF!' is not a number"),
        ("3   1\n\n  2  \n", "line 2: .* if each space is a cell"),
        ("3   1\n  2\n", "line 2: .* if each space is a cell"),
        (". " * 257, "257x1, past the Nurikabe limit"),
        (". " * 100_000, "past the Nurikabe limit"),
        (". .\n" * 100_000, "past the Nurikabe limit"),
        ("https://puzz.link/p?nurikabe/300/2/", "300x2, past the Nurikabe limit"),
        ("https://puzz.link/p?nurikabe/0/2/", "at least one row"),
        ("https://puzz.link/p?nurikabe/2/2/j1", "more cells than its size allows"),
        ("https://puzz.link/p?nurikabe/2/2/1-f", "cannot read the link's cells from '-f' on"),
        ("https://puzz.link/p?nurikabe/2/2/0i", "the number 0"),
        ("https://puzz.link/p?nurikabe/v:/2/2/1i", "a variant"),
        ("https://puzz.link/p?nurikabe", "has no size"),
        ("https://puzz.link/p?slither/2/2/1i", "the link is for 'slither'"),
        (f"{LINK}\nhttps://example.org/puzzle\n", "line 2: .* is not a link like"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(fg.InputError, match=message):
        read(text)


def test_a_bad_grid_does_not_hide_the_next():
    errors = []
    puzzles = fg.read(io.StringIO("2 2\n1 .\n\n2 2\n. 1\n. .\n"), on_error=errors.append)
    assert [puzzle.clues.tolist() for puzzle in puzzles] == [[[0, 1], [0, 0]]]
    assert [error.line for error in errors] == [1]


@pytest.mark.parametrize("format", ["numbers", "puzzlink"])
def test_what_a_format_cannot_hold_is_refused(format):
    with pytest.raises(fg.InputError, match="givens"):
        written(fg.Nurikabe([[1, 0]], givens=["?#"]), format)


@pytest.mark.parametrize(
    ("name", "width", "height", "total"),
    [
        ("nurikabe-text/boxed.txt", 5, 5, 10),
        ("nurikabe-text/commas.csv", 6, 8, 23),
        ("nurikabe-text/letters-braces.txt", 24, 14, 169),
        ("nurikabe-text/spaces.txt", 10, 9, 39),
        ("nurikabe-text/zeros.txt", 7, 7, 20),
        ("janko/puzzlekit-nurikabe.txt", 8, 5, 23),
    ],
)
def test_files_of_other_programs(shared, name, width, height, total):
    (puzzle,) = fg.read(shared / "formats" / name)
    assert (puzzle.width, puzzle.height, puzzle.clues.sum()) == (width, height, total)
