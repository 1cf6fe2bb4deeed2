"""A refusal's advice works, and nothing in `misread` is read as another puzzle."""

import io
import json
import re
import zipfile

import pytest
from PIL import Image

import fastgrid as fg

from .samples import NONOGRAM, NURIKABE, read


def test_the_files_that_were_misread(shared):
    for case in map(json.loads, (shared / "misread/expected.jsonl").read_text().splitlines()):
        path, errors = shared / "misread" / case["file"], []
        puzzles = list(fg.read(path, on_error=errors.append))
        if case["must"] == "refuse":
            assert not puzzles and "holds no puzzle" in errors[0].cause
        elif puzzles or case["must"] == "read":
            assert puzzles == [fg.from_record(case["puzzle"])], path
        else:
            assert "--from" not in errors[0].cause or case["file"] == "trailing-commas.csv"


@pytest.mark.parametrize(
    ("text", "advised"),
    [
        ("2\n2\n\n1\n1\n1\n", True),
        ("1 2 .\n. . .\n", True),
        (",1,1,1\n2,,,\n2,,,\n", True),
        ("Row clues\n2\n2\nColumn clues\n1\n1\n", True),
        ("0 1 0\n1 0 1\n0 1 0\n", True),
        ("#,#,,\n,#,#,\n", True),
        (",2,,2,\n2,,,,\n2,,,,\n", True),
        ("3\n2\n1\n2\n1 1\n3\n", False),
        ("4\n4\n4\n2 1\n3\n1\n3\n2 1\n4\n2 1\n", False),
        ("4\n4\n1 1\n1 1\n3\n2\n1\n2 1\n1 1\n1 2\n", False),
        (" ,2,1\n , ,1\n####\n1\n1\n2\n", False),
        ("2,1,2\n---\n1,1\n3\n", False),
        ("5 3 0 0 7\n6 0 0 1 9\n", False),
        ("rows: 11 | 3\ncols: 2 | 1 | 2\n", False),
    ],
)
def test_a_format_is_advised_only_if_it_reads(text, advised):
    with pytest.raises(fg.InputError) as refusal:
        read(text)
    formats = re.findall(r"--from ([a-z-]+)", refusal.value.cause)
    assert bool(formats) == advised
    assert all(read(text, format=format) for format in formats)


def test_what_is_no_text_gets_its_next_step():
    with zipfile.ZipFile(workbook := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    cases = [(workbook.getvalue(), "save the puzzle's sheet as CSV"), (b"\0\1\2\3" * 9, "not a text file")]
    cases += [('<?xml version="1.0"?>\n<svg></svg>', "fastgrid picture")]
    for format in ("PNG", "JPEG", "GIF", "BMP"):
        Image.linear_gradient("L").save(image := io.BytesIO(), format)
        cases.append((image.getvalue(), "fastgrid picture"))
    for link in ("https://example.org/penpa-edit/#m=solve&p=7VRN", "Mine\nhttps://example.org/penpa/?m=edit"):
        cases.append((link, r"Penpa\+.*puzz.link"))
    for data, step in cases:
        with pytest.raises(fg.InputError, match=step):
            read(data)


def test_a_record_may_give_its_puzzle_as_a_link():
    link = "https://puzz.link/p?nonogram/4/3/111i1112h11"
    (puzzle,) = read(json.dumps({"url": link, "name": "Dots", "source": "https://example.org/a?b"}))
    assert (puzzle, puzzle.meta["name"]) == (NONOGRAM, "Dots")
    assert read('{"puzzles":[{"link":"http://pzv.jp/p.html?nurikabe/4/3/3l.gch"}]}') == [NURIKABE]
    assert read(json.dumps({"url": link, "rows": [[1]], "columns": [[1]]}))[0].width == 1
    with pytest.raises(fg.InputError, match="the width is 3"):
        read(json.dumps({"url": link, "width": 3}))
