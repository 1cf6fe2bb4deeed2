"""Files with no format of their own: blocks of clues, spreadsheets and labelled lists."""

import io
import json

import numpy as np
import pytest
from PIL import Image

import fastgrid as fg
from fastgrid.formats.records.jsonl import from_record
from fastgrid.parsing import limits as source

from . import forms
from .samples import NONOGRAM, NONOGRAMS, NURIKABE, SAMPLES, XML, read, written

FLAGS = "--from rows-columns.*--from columns-rows"


@pytest.fixture(scope="module")
def nonograms():
    random = np.random.default_rng(0)
    grids = [random.random(random.integers(4, 9, 2)) < 0.55 for _ in range(12)]
    for at, grid in enumerate(grids):
        grid[1:3, 1:3] = True
        grid[0] &= at % 3 > 0  # empty lines, at one end or both
        grid[-1] &= at % 6 > 0
        grid[-1, -1] |= at % 6 > 0
    return [fg.Nonogram.from_grid(grid) for grid in grids]


@pytest.mark.parametrize("form", forms.BLOCKS)
def test_two_blocks_need_the_order_and_then_are_read(form, nonograms):
    for puzzle in nonograms:
        text = forms.BLOCKS[form](puzzle.rows, puzzle.columns)
        assert read(text, format="rows-columns") == [puzzle], text
        assert read(text, format="columns-rows") == [fg.Nonogram(puzzle.columns, puzzle.rows)]
        with pytest.raises(fg.InputError, match=FLAGS):
            read(text)


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("2 3\n2\n1 1\n2\n1\n1\n", [[2], [1, 1]], [[2], [1], [1]]),
        ("3 2\n2\n1 1\n2\n1\n1\n", [[2], [1, 1]], [[2], [1], [1]]),
        ("2 3\n1 2\n2 1 1\n1 2\n1 1\n1 1\n", [[2], [1, 1]], [[2], [1], [1]]),
        ("2\n1 1\n2\n3\n2\n1\n1\n", [[1, 1], [2]], [[2], [1], [1]]),
        ("3\n3\n1\n\n2\n3\n2\n\n", [[3], [3], [1]], [[2], [3], [2]]),
        ("2\n2\n1\n1\n2\n", [[2], [1]], [[1], [2]]),
        ("4 3\n2 1\n\n1 1\n1 1\n1\n\n1 1\n", NONOGRAM.rows, NONOGRAM.columns),
        ("2\n2\n\n1\n1\n1\n", [[2], [2]], [[1], [1], [1]]),
        ("2 2\n2\n2\n1\n1\n", [[2], [2]], [[1], [1]]),
        (forms.in_fives([[1]] * 7) + "\n" + forms.in_fives([[1]] * 5 + [[2]]), [[1]] * 7, [[1]] * 5 + [[2]]),
    ],
)
def test_sizes_groups_and_unsolvable_blocks(text, rows, columns):
    assert read(text, format="rows-columns") == [fg.Nonogram(rows, columns)]


@pytest.mark.parametrize("form", forms.NONOGRAMS)
def test_a_nonogram_is_read_with_no_flag(form, nonograms):
    for puzzle in nonograms:
        assert read(text := forms.NONOGRAMS[form](puzzle)) == [puzzle], text


@pytest.mark.parametrize("form", forms.NURIKABES)
def test_a_nurikabe_is_read_with_no_flag(form):
    for puzzle in fg.generate("nurikabe", 6, 5, count=8, seed=1, jobs=1):
        text, trimmed = forms.NURIKABES[form](puzzle), fg.Nurikabe(puzzle.clues[:, :-1])
        if form == "sheet" and not puzzle.clues[:, -1].any() and fg.solve(trimmed).status == "unique":
            with pytest.raises(fg.InputError, match="ambiguous whether the empty last column"):
                read(text)
        else:
            assert read(text) == [puzzle], text


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        ("2 3\n1\n1\n0\n1\n1\n", "rows-columns", "ambiguous whether the blocks have 2 and 3 or 3 and 2"),
        ("1\n\n1\n---\n1\n1\n", "rows-columns", "write each empty clue as 0"),
        ("1\n1 l\n1\n\n1\n1\n", "rows-columns", "line 2: 'l' in a clue"),
        ("2\n2\n\n1\n1\n1\n", None, f"totals differ.*{FLAGS}"),
        ("1\t1\n1\n\n2\n\n1\n", None, FLAGS),
        ("1 2 .\n. . .\n", None, "side by side at row 1, column 1; --from numbers"),
        ("3 3 2\n2 0 0\n2 2 0\n", None, "side by side"),
        ("[[1, 2], [0, 0]]", None, "side by side"),
        (",1,1,1\n2,,,\n2,,,\n", None, "totals differ .4 and 3.; --from margins"),
        (",,1,1\n,,,\n1,,,\n1,,,\n", None, "may be a gap or part of the grid"),
        (",1,1,\n1,,,\n1,,,\n", None, "may be padding or part of the grid"),
        ("████░░██\n██░░░░██\n", None, "one character wide or two"),
        (",0,1\n0,on,on\n1,on,off\n", None, "clues or only count the lines"),
        ("[[1 0 ... 0]\n [0 0 ... 2]]", None, "numbers that were left out"),
        ("#X.\n##.\n", None, "ambiguous whether both '#' and 'x' are filled"),
        ("Row clues\n2\n2\nColumn clues\n1\n1\n", None, "totals differ.*--from labelled"),
        ("Row clues\n1\n\n1\nColumn clues\n1\n1\n", None, "line 1: in the rows, blank lines may be"),
        ("Row 1: 1\nRow 3: 1\nColumn 1: 1\nColumn 2: 1\n", None, "line 2: row 2 is due here"),
        ("rows = [[1], [1]]\ncols = [[1], [1]\n", None, "line 2: in the columns, a list is cut short"),
        ("rows = [[1], [-1]]\ncols = [[1], [1]]\n", None, "at least 0"),
        ("horizontal = [[1], [1]]\nvertical = [[2]]\n", None, "ambiguous whether `horizontal`"),
        ("rows = [[1]]\ncols = [[1]]\ngivens = [[0]]\n", None, "givens and colours are not read"),
        ('{"rowHints": [[1]], "rowClues": [[2]], "cols": [[1]]}', None, "ambiguous"),
    ],
)
def test_a_doubtful_file_is_refused(text, format, message):
    with pytest.raises(fg.InputError, match=message):
        read(text, format=format)


@pytest.mark.parametrize("marks", [".#", ("", "X"), (False, True)])
def test_a_square_data_frame_is_not_taken_for_clues_in_margins(marks):
    picture = [[1, 1, 0], [0, 1, 0], [1, 0, 1]]
    text = forms.data_frame([[marks[cell] for cell in row] for row in picture])
    assert read(text) == [fg.Nonogram.from_grid(picture)]


def test_an_implausible_puzzle_is_read_once_its_format_is_known():
    crowded = [fg.Nurikabe([[1, 2, 0], [0, 0, 0]])]
    assert read("1 2 .\n. . .\n", format="numbers") == read("1 2 .\n. . .\n", "a.nurikabe") == crowded
    unequal = [fg.Nonogram([[2], [2]], [[1], [1], [1]])]
    assert read(",1,1,1\n2,,,\n2,,,\n", format="margins") == unequal
    assert read("rows = [[2], [2]]\ncols = [[1], [1], [1]]") == unequal


def test_the_ordinary_files(shared):
    for case in map(json.loads, (shared / "ordinary/expected.jsonl").read_text().splitlines()):
        path, expected, errors = shared / "ordinary" / case["file"], from_record(case["puzzle"]), []
        puzzles = list(fg.read(path, on_error=errors.append))
        if case["must"] == "name the flag":
            assert "--from rows-columns" in errors[0].cause
            puzzles = list(fg.read(path, format=case["from"]))
        assert puzzles == [expected] or (case["must"] == "read or refuse" and errors and not puzzles), path
        assert expected.solution is None or np.array_equal(puzzles[0].solution, expected.solution)


def test_any_number_of_blank_lines_is_skipped():
    gap = "\n" * 70_000
    for name, text, puzzle in SAMPLES[::6]:
        assert read(gap + text + gap, name) == [puzzle], name
    assert read(f"A title{gap}{NONOGRAMS['tatham.txt']}") == [NONOGRAM]
    assert read(gap.join([written(NURIKABE, "numbers")] * 2)) == [NURIKABE] * 2
    with pytest.raises(fg.InputError, match="line 70002: not valid JSON"):
        read('{\n"rows":' + gap + "oops}")


def test_a_tiff_with_white_as_zero():
    ink = np.array([[1, 1, 0], [1, 0, 0]], np.uint16).repeat(8, 0).repeat(8, 1)
    Image.fromarray(ink * 65535).save(file := io.BytesIO(), "TIFF")
    black, white = (b"\x06\x01\x03\x00\x01\x00\x00\x00" + bytes([zero]) for zero in (1, 0))
    puzzle = fg.picture(io.BytesIO(file.getvalue().replace(black, white)), width=3, height=2)
    assert puzzle.solution.tolist() == [[1, 1, 0], [1, 0, 0]]


@pytest.mark.parametrize("format", ["jsonl", "json"])
def test_our_records_have_no_limit(format, monkeypatch):
    monkeypatch.setattr(source, "MAX_RECORD", 1000)
    puzzles = [NONOGRAM._replace(meta={"steps": ["step"] * 1000})] * 2
    assert [puzzle.meta for puzzle in read(written(puzzles, format))] == [puzzles[0].meta] * 2


@pytest.mark.parametrize("format", ["jsonl", "non", "xml"])
def test_any_title_reads_back(format):
    titles = ["a" + "\n" * 3000 + "b", "&#0; \x85"]
    titles += [] if format == "xml" else ["".join(map(chr, range(160)))]
    for title in titles + ["\ud800"] * (format == "jsonl"):
        title += "."
        assert read(written(NONOGRAM._replace(meta={"title": title}), format))[0].title == title


def test_numbers_that_json_lacks_become_strings():
    (puzzle,) = read('{"id":NaN,"far":[1e999],"rows":[[1]],"columns":[[1]]}')
    record = json.loads(written(puzzle, "jsonl"))
    assert (record["id"], record["far"]) == ("NaN", ["Infinity"])


def test_tournament_files_with_no_solution():
    assert [puzzle.id for puzzle in read("$1\n$2\n1\t0\n0\t0\n$3\n")] == ["2"]
    assert read("$1\n") == []
    unsolvable = [fg.Nonogram([[], []], [[1], [1]]), fg.Nonogram([[]], [[]])]
    assert read(written(unsolvable, "tournament")) == unsolvable
    with pytest.raises(fg.InputError, match="line 4: the puzzle has 0 clue lines"):
        read("$1\n2\n2\n$2\n")


def test_a_grid_of_numbers_that_is_full_reads_back():
    puzzles = [fg.Nurikabe([[-1]]), fg.Nurikabe([[-1], [30], [1]]), fg.Nurikabe([[1, 2, 0]])]
    assert [read(written(puzzle, "numbers"))[0] for puzzle in puzzles] == puzzles


def test_xml_with_a_tag_of_many_lines():
    text = XML.replace("<puzzle>", '<puzzle note="' + "a\n" * 50_000 + '">')
    assert read(text) == [NONOGRAM]
    with pytest.raises(fg.InputError, match=r"line 50008: .*hidden-length"):
        read(text.replace(">2<", ">0<"))
