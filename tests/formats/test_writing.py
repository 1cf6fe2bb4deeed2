import gzip
import json

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.formats import table

from .samples import NONOGRAM, NONOGRAMS, NURIKABE, read, written

BOTH = ["jsonl", "json", "puzzlink", "pzprv3"]
TITLES = [
    "Plain",
    'Say "<hi>" & go',
    "猫 Ж é",
    "a &amp; b",
    "12",
    "rows",
    "two\nlines",
    "$1",
    ": colon",
    "begin",
]


def random_puzzle(random, format):
    height, width = random.integers(1, random.choice([4, 12, 40]), 2)
    width = height if format == "tournament" else width
    shape, keeps = (height, width), table.FORMATS[format].keeps
    extras = {"meta": {"title": str(random.choice(TITLES)), "extra": [1, {"a": None}], "seed": 7}}
    cells = random.random(shape) < random.choice([0, 0.05, 0.5, 0.9, 1])
    if keeps("givens", cells) and random.random() < 0.5:
        extras["givens"] = np.where(random.random(shape) < random.choice([0.02, 0.5]), cells, -1)
    state = random.integers(-1, 2, shape)
    state[0, 0] = 0
    if format == "numbers" or (format in BOTH and random.random() < 0.5):
        clues = np.where(random.random(shape) < 0.2, random.choice([-1, 1, 9, 16, 300], shape), 0)
        clues[0, 0] = 0
        clues[:, 1:][clues[:, :-1] != 0] = 0
        return fg.Nurikabe(clues, solution=cells, state=np.where(clues, 0, state), **extras)
    plain = fg.Nonogram.from_grid(cells)
    return fg.Nonogram(plain.rows, plain.columns, solution=cells, state=state, **extras)


@pytest.mark.parametrize("format", [name for name in table.WRITABLE if name in table.READABLE])
def test_what_is_written_reads_back_but_for_what_is_said_to_be_left_out(format):
    random, entry = np.random.default_rng(0), table.FORMATS[format]
    for _ in range(150):
        puzzles = [random_puzzle(random, format) for _ in range(1 if entry.single else random.integers(1, 4))]
        text = written(puzzles, format)
        copies = read(text, "a.nin" if format == "nin" else "no suffix")
        assert copies == puzzles, text
        for puzzle, copy in zip(puzzles, copies, strict=True):
            grids = ("solution", "state")
            lost = [key for key in grids if not np.array_equal(getattr(puzzle, key), getattr(copy, key))]
            lost += [key for key, value in puzzle.meta.items() if copy.meta.get(key) != value]
            assert lost == entry.left_out(puzzle), text


@pytest.mark.parametrize(
    ("format", "name"), [("nin", "a.nin"), ("tatham", "tatham.txt"), ("puzzlink", "link.txt")]
)
def test_exact_text(format, name):
    assert written(NONOGRAM, format) == NONOGRAMS[name]


def test_json_is_one_value():
    assert json.loads(written(NONOGRAM, "json"))["rows"] == [[2, 1], [], [1, 1]]
    assert [record["kind"] for record in json.loads(written([NONOGRAM, NURIKABE], "json"))] == [
        "nonogram",
        "nurikabe",
    ]
    assert json.loads(written([], "json")) == []


@pytest.mark.parametrize(
    ("puzzles", "formats", "message"),
    [
        (NURIKABE, "non nonpack xml nin g tournament tatham", "holds only nonograms"),
        (NONOGRAM, "numbers", "holds only Nurikabe"),
        ([NONOGRAM] * 2, "non nin g pzprv3", "holds one puzzle"),
        (
            fg.Nonogram([[1]], [[1]], givens=["#"]),
            "non xml nin g tournament puzzlink pzprv3",
            "cannot hold givens",
        ),
        (NONOGRAM, "tournament", "only square puzzles"),
        (fg.Nonogram([[1, 1]], [[1], [1]]), "puzzlink pzprv3", "room for 1 numbers in row 1"),
        (fg.Nonogram.from_grid(["#" * 256]), "puzzlink", "up to 255"),
        (NONOGRAM, "mk janko", "must be one of"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(puzzles, formats, message):
    for format in formats.split():
        with pytest.raises(fg.InputError, match=message):
            written(puzzles, format)


def test_convert_says_what_it_left_out(cli, tmp_path):
    (tmp_path / "in.non").write_text('title "Dots"\n' + NONOGRAMS["pbnsolve.non"])
    done = cli("convert", "in.non", "-o", "out.nin.gz")
    assert (done.returncode, done.stderr) == (
        0,
        "fastgrid: nin cannot hold these, so they were left out: solution, title\n",
    )
    assert list(fg.read(tmp_path / "out.nin.gz")) == [NONOGRAM]
    assert cli("convert", "in.non", "-o", "out.xml").stderr == ""
    assert (
        cli("convert", "-", "--from", "nin", "--to", "puzzlink", stdin=NONOGRAMS["a.nin"]).stdout
        == NONOGRAMS["link.txt"]
    )


def test_a_format_may_be_named_with_its_gzip(tmp_path):
    puzzle = fg.Nonogram([[2], [1]], [[2], [1]])
    fg.write(puzzle, tmp_path / "a.gz", format="non.gz")
    assert b"width 2" in gzip.decompress((tmp_path / "a.gz").read_bytes())
    with pytest.raises(fg.InputError, match=r"name a file that ends in \.gz"):
        fg.write(puzzle, tmp_path / "a.non", format="non.gz")
