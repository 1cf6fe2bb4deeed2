import gzip
import io
import random
import re

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.formats import table
from fastgrid.parsing import limits as source

from .samples import NONOGRAM, NONOGRAMS, NURIKABE, PICTURE, SAMPLES, XML, read

each_sample = pytest.mark.parametrize(
    ("name", "text", "puzzle"), SAMPLES, ids=[f"{puzzle.kind}-{name}" for name, _, puzzle in SAMPLES]
)
SQUARE = fg.Nonogram.from_grid(["##.", "...", "#.."])


@each_sample
def test_a_file_reads_the_same_however_it_is_saved(name, text, puzzle):
    savings = [text.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")]
    savings += [text.replace("\n", end) for end in ("\r\n", "\r", " \n")]
    savings += [gzip.compress(text.encode("utf-16")), text.rstrip("\n"), f"\n\n{text}\n\n"]
    if "xml" not in text and "json" not in name:
        savings += [text.upper() if name != "red.g" else text, f"My puzzle no. 7\n\n{text}"]
    if not name.endswith(("xml", "pbn", "json", ".g")):
        savings += [text.replace(" ", gap) for gap in ("\t", ";", "  ")]
    for data in savings:
        assert read(data, name) == [puzzle], data


@pytest.mark.parametrize(
    "name", ["a.non", "a.nin", "a.mk", "cwd.txt", "pzprv3.txt", "janko.txt", "typed.txt"]
)
def test_blank_rows_mean_nothing_where_empty_clues_are_written(name):
    lines = NONOGRAMS[name].splitlines()
    assert read("\n\n".join(lines), name) == [NONOGRAM]
    for at in range(len(lines)):
        assert read("\n".join([*lines[:at], "", *lines[at:]]), name) == [NONOGRAM]


def test_marks_beat_the_suffix_and_a_named_format_beats_both():
    assert read(NONOGRAMS["a.mk"], "wrong.nin") == read(XML, "wrong.non") == [NONOGRAM]
    assert read(NONOGRAMS["a.nin"], "a.nin", format="puzzlekit") == [
        fg.Nonogram(NONOGRAM.columns, NONOGRAM.rows)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "$1\n1\t1\n1\n\n2\n\n1\n",
        "$1\n1\t1\n1\n\n2\n\n1\n\n",
        "Round 2\n$1\n1 1\n1\n0\n\n2\n0\n1\n",
        "$1\n1\t1\t0\n0\t0\t0\n1\t0\t0\n",
    ],
)
def test_tournament_files(text):
    assert read(text) == [SQUARE]


def test_spreadsheets():
    assert read('"3","","",""\n"","","","?"\n"","12","",""\n') == read("3,-,,\n,,,?\n,12,,\n") == [NURIKABE]
    assert read("3,,,\n,,,?\n,-,,\n")[0].clues.tolist() == [[3, 0, 0, 0], [0, 0, 0, -1], [0, 0, 0, 0]]
    assert read("My dots,,,\n,,,\n" + NONOGRAMS["sheet.csv"]) == [NONOGRAM]
    assert read(NONOGRAMS["a.json"].replace("2", "2.0")) == [NONOGRAM]


def test_what_comes_with_the_clues():
    assert dict(read(XML)[0].meta) == {"author": "© Me"}
    (puzzle,) = read('title "A &amp; B"\nby Zoë\n'.encode("cp1252") + NONOGRAMS["pbnsolve.non"].encode())
    assert dict(puzzle.meta) == {"title": "A & B", "author": "Zoë"}
    assert np.array_equal(puzzle.solution, fg.Nonogram.from_grid(PICTURE).solution)
    assert read("2:1/1/1/1,aAc")[0].givens.tolist() == [[0, 1], [-1, -1]]
    assert read("pzprv3/nurikabe/1/4/2 + # ./")[0].state.tolist() == [[0, 0, 1, -1]]
    assert read('{"rows":[[1]],"columns":[[1],[],[]],"content":[1,-1,0]}')[0].state.tolist() == [[1, 0, -1]]


def test_data_sets_of_other_programs():
    rows = '[["3","-","-","-"],["-","-","-","?"],["-","12","-","-"]]'
    assert read(f'{{"file":"a","data":{{"puzzle":"nurikabe","rows":3,"cols":4,"problem":{rows}}}}}') == [
        NURIKABE
    ]
    problems = r'"a":{"problem":"3 4\n1 1\n1\n0\n1 1\n2 1\n0\n1 1"},'
    problems += r'"b":{"problem":"3 4\n3 - - -\n- - - ?\n- 12 - -"}'
    assert read(f'{{"data":{{{problems}}}}}') == [NONOGRAM, NURIKABE]
    cells = '<cell value="3" x="2" y="0"/><cell value="1" x="0" y="1"/>'
    board = f'<board width="3" height="2"><cells>{cells}</cells></board>'
    board = f'<Legup><puzzle name="Nurikabe">{board}</puzzle></Legup>'
    assert read(board) == [fg.Nurikabe([[0, 0, 3], [1, 0, 0]])]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", NONOGRAMS["a.nin"], "ambiguous .*--from nin.*--from puzzlekit"),
        ("a.json", '{"ver":[[1]],"hor":[[1]]}', 'ambiguous which of "ver" and "hor"'),
        ("a.g", ":\n1\n:\n1\n\n", "line 5: the blank lines at the end may be empty columns or not"),
        ("a.txt", "$1\n1\n\n1\n1\n1\n", r"ambiguous \(3 or 2\)"),
        ("a.txt", "## #\n#  #\n", "line 1: a space may be a blank cell"),
        ("a.non", "width 1\nheight 1\nrows\nred 1\n1\ncolumns\n1\n", "line 4: the colour 'red' has no"),
        ("a.non", "color red #\nwidth 1\n", "line 1: a colour needs"),
        ("a.g", "#d\n r:r red\n:\n1 1b\n:\n1\n1r\n:\n", "line 4: the colour of '1b' is not declared"),
        ("a.txt", NONOGRAMS["janko.txt"].replace("x x", "x b"), "line 6: .*colour"),
        ("a.g", "#t\n:\n1\n:\n1\n:\n", "line 1: triangular"),
        ("a.xml", XML.replace("<puzzle>", '<puzzle type="triddler">'), "line 4: triangular"),
        ("a.xml", XML.replace(">2<", ">0<"), "line 8: .*hidden-length"),
        ("a.txt", "https://puzz.link/p?nonogram/1/1/.1", "hidden-length"),
        ("a.csv", "3,,,\n,,,?\n,NaN,,\n", "line 3: 'NaN' is not a number"),
        ("a.txt", "$" + " " * 500_000 + "!", "not one that fastgrid reads|past the"),
        ("a.txt", "rows" + " " * 500_000 + "x", "not one that fastgrid reads|past the"),
        ("a.txt", "15x15#123", "random seed"),
        ("a.txt", "2x2:1/1/1", "needs 4 clues, but has 3"),
        ("a.txt", "2x2:1/1/1/1,A", "cover 1 of"),
        ("a.txt", "2x2:1/1/1/1,z", "run past"),
        ("a.nin", "2 2\n1\n1\n1\n", "calls for 4 clues, but there are 3"),
        ("a.nin", "2 2\n1\n1\nl\n1\n", "line 4: 'l' in a clue is not a whole number"),
        ("a.nin", "2000 2\n1\n", "line 1: the width is 2000, past the limit of 1,024"),
        ("a.mk", "1 2\n1\n1\n#\n1\n", "the height is 1, but 2 row clues"),
        ("a.txt", "##.#\n.o..\n", "line 2: 'o' is not a cell"),
        ("a.txt", "#o.#\n....\n", "line 1: 'o' is not a cell"),
        ("a.txt", "##.#\n...\n", "line 2: the row has 3 cells"),
        ("a.txt", "pzprv3/akari/1/1/./", "not 'akari'"),
        ("a.txt", "pzprv3\nnurikabe\n2\n2\n1 .\n", "has 1 lines, but the size calls for 2"),
        ("a.txt", NONOGRAMS["janko.txt"].replace("rows 3", "rows 4"), "gives 4 rows, but there are 3"),
        ("a.xml", XML[:200], "not valid XML"),
        ("a.xml", "<puzzleset>" + "<a>" * 99, "nested too deeply"),
        ("a.json", '[\n{"kind":"nurikabe","clues":[[1]]},\n', "line 2: the list is cut short"),
        ("a.jsonl", '{"kind":"nurikabe","version":3}', "version 3"),
        ("a.jsonl", '{"kind":"nurikabe","width":2,"clues":[[1]]}', "the width is 2"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.txt", "Dear diary\n", "not one that fastgrid reads"),
        ("a.txt", "\n \n", "it is empty"),
        ("a.gz", gzip.compress(b"##\n#.\n")[:-9], "cannot"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_name_the_file_and_the_cause(name, text, message):
    with pytest.raises(fg.InputError, match=f"^{re.escape(name)}.*({message})"):
        read(text, name)


def test_xml_loads_no_dtd_and_expands_no_declared_entity(tmp_path):
    (tmp_path / "our.dtd").write_text('<!ENTITY name "from the DTD">')
    text = XML.replace("pbn.dtd", (tmp_path / "our.dtd").as_uri()).replace("&copy; Me", "&name;")
    assert read(text)[0].author == "&name;"
    for value in ('"declared"', f'SYSTEM "{(tmp_path / "our.dtd").as_uri()}"'):
        with pytest.raises(fg.InputError, match="line 2: the XML declares entities"):
            read(XML.replace('SYSTEM "pbn.dtd"', f"[<!ENTITY name {value}>]"))


@pytest.mark.parametrize(
    ("good", "bad", "joint"),
    [
        (NONOGRAMS["a.non"], "width 1\nrows\n", "====\n"),
        (NONOGRAMS["tatham.txt"], "1x1:1\n", ""),
        (NONOGRAMS["link.txt"], "https://puzz.link/p?nonogram\n", ""),
        (NONOGRAMS["janko.txt"], "begin\npuzzle nonogram\nend\n", ""),
        (NONOGRAMS["nested.json"], "{oops\n", ""),
    ],
)
def test_a_bad_record_hides_no_good_one(good, bad, joint):
    errors = []
    assert read(joint.join([good, bad, good]), on_error=errors.append) == [NONOGRAM] * 2
    assert [error.line for error in errors] == [(good + joint).count("\n") + 1]


@pytest.mark.parametrize("format", table.READABLE)
def test_a_record_past_the_limit_is_refused(format):
    with pytest.raises(fg.InputError, match="past the limit"):
        read("<" + "1" * (source.MAX_RECORD + 9), format=format)


def test_a_folder_is_read_in_natural_order(tmp_path):
    (tmp_path / "10.csv").write_text("3,,,\n,,,?\n,12,,\n")
    (tmp_path / "9.NIN.gz").write_bytes(gzip.compress(NONOGRAMS["a.nin"].encode()))
    for name in (".hidden.non", "notes.md", "old.jsonl.partial"):
        (tmp_path / name).write_text("no puzzle")
    assert list(fg.read(tmp_path)) == [NONOGRAM, NURIKABE]


def test_reading_is_lazy():
    stream = io.BytesIO(NONOGRAMS["tatham.txt"].encode() * 100_000)
    assert next(fg.read(stream)) == NONOGRAM
    assert stream.tell() < len(stream.getvalue()) / 4


PIECES = [
    "0",
    "-1",
    "9" * 30,
    "9" * 5000,
    "²",
    "٣",
    "\n",
    " ",
    "\t",
    "\0",
    "é",
    "[]",
    "{}",
    "null",
    "1.5",
    '""',
]
PIECES += list("#$%&,./:;<=>?[]{|}-x")


def damaged(text, chance):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 4)):
        at, size = chance.randrange(len(parts) + 1), chance.choice([0, 1, 1, 1, 3, 20])
        parts[at : at + size] = chance.choice(
            [[], [chance.choice(PIECES)], chance.choices(parts or PIECES, k=2)]
        )
    return "".join(parts)


@each_sample
def test_a_damaged_file_gives_puzzles_or_our_own_errors(name, text, puzzle):
    chance = random.Random(text)
    for _ in range(250):
        data, errors = damaged(text, chance), []
        format = chance.choice([None, None, None, chance.choice(table.READABLE)])
        puzzles = read(data, name, format=format, on_error=errors.append)
        assert puzzles or errors, data
        assert all(error.source == name and len(str(error)) < 400 for error in errors), data
