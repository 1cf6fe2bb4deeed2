import io
import random
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image

import fastgrid as fg

from ..colour import oracle

PICTURE = [[1, 1, 2, 0], [0, 0, 0, 0], [2, 0, 2, 1]]
SAMPLES = {
    "letters.non": "color r #ff0000\ncolor b #0000ff\nwidth 4\nheight 3\nrows\n2r,1b\n0\n1b,1b,1r\n"
    'columns\n1r,1b\n1r\n1b,1b\n1r\ngoal "rrb00000b0br"\n',
    "names.non": "width 4\nheight 3\ncolor red FF0000 #\ncolor Blue 0000FF @\n\nrows\nred 2 blue: 1\n0\n"
    "Blue 1 1 red 1\n\ncolumns\nred 1 blue 1\nred 1\nblue 1, 1\nred 1\n",
    "default.g": "A title\n#d\n 0:  white\n 1:* red  the usual\n b:% #0000ff\n: rows\n2 1b\n\n1b 1b 1\n"
    ": columns\n1 1b\n1\n1b 1b\n1\n: end\n",
    "goal.xml": '<puzzleset><puzzle><color name="red" char="r">f00</color>'
    '<color name="blue" char="b">00F</color>'
    "<solution><image>|rrb.|\n|....|\n|b.br|</image></solution></puzzle></puzzleset>",
}


def written(puzzles, format):
    text = io.StringIO()
    fg.write(puzzles, text, format=format)
    return text.getvalue()


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("save", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_each_dialect_gives_the_picture(name, save):
    (puzzle,) = fg.read(io.BytesIO(save(SAMPLES[name])))
    assert puzzle == fg.Nonogram.from_grid(PICTURE)
    assert [colour.rgb for colour in puzzle.palette] == ["#ffffff", "#ff0000", "#0000ff"]
    assert puzzle.solution is None or puzzle.solution.tolist() == PICTURE


@pytest.mark.parametrize("format", ["jsonl", "json", "xml", "non", "olsak"])
def test_what_is_written_reads_back(format):
    source = np.random.default_rng(1)
    for colours in (2, 3, 5, 26, 27, 31):
        grid = oracle.picture(source, (4, 7), colours, 0.7)
        marks = source.permutation(list("<>&|[]#.01:;,'abcdefghijklmnopqrstuvwXYZ")).tolist()
        names = source.choice(["red", "Red", '<a & "b">', "colour1", "white", "black", None], 32).tolist()
        palette = [fg.Colour(*parts) for parts in zip(marks, oracle.palette(colours), names, strict=False)]
        puzzle = fg.Nonogram.from_grid(grid, palette=palette)._replace(state=np.where(grid % 2, grid, -1))
        (copy,) = fg.read(io.StringIO(written(puzzle, format)))
        assert copy == puzzle
        assert [colour.rgb for colour in copy.palette[1:]] == oracle.palette(colours)[1:]
        assert format == "olsak" or (copy.solution.tolist(), copy.state.tolist()) == (
            grid.tolist(),
            puzzle.state.tolist(),
        )
        assert not format.startswith("json") or copy.palette == puzzle.palette


@pytest.mark.parametrize("format", ["nin", "tatham", "puzzlink", "pzprv3", "tournament"])
def test_a_format_with_no_colours_says_so(format):
    with pytest.raises(fg.InputError, match="cannot hold a colour puzzle"):
        written(fg.Nonogram.from_grid(PICTURE), format)


def test_one_ink_of_any_name_is_black_and_white():
    (puzzle,) = fg.read(io.StringIO("#d\n r:r red\n:\n2r\n:\n1r\n1r\n:\n"))
    assert (puzzle.palette, puzzle.rows) == (None, ((2,),))


def test_too_many_colours_are_refused():
    counts = "".join(f'<count color="c{number}">1</count>' for number in range(32))
    with pytest.raises(fg.InputError, match="line 1: the colours are past the limit of 31"):
        list(fg.read(io.StringIO(f'<puzzle><clues type="rows"><line>{counts}</line></clues></puzzle>')))


@pytest.mark.parametrize("format", ["jsonl", "xml", "non", "olsak", *SAMPLES])
def test_damaged_files_raise_only_our_errors(format):
    text, source, refused = (
        SAMPLES.get(format) or written(fg.Nonogram.from_grid(PICTURE), format),
        random.Random(1),
        0,
    )
    for _ in range(400):
        at, other = source.randrange(len(text)), source.randrange(len(text))
        damaged = text[:at] + text[other : other + source.randrange(4)] + text[at + source.randrange(4) :]
        errors = []
        list(fg.read(io.StringIO(damaged), on_error=errors.append))
        refused += bool(errors)
    assert 40 < refused < 400


def test_drawings_show_the_colours(tmp_path):
    (puzzle,) = fg.read(io.StringIO(SAMPLES["letters.non"]))
    fg.draw(puzzle, tmp_path / "a.svg")
    assert {path.get("fill") for path in ET.parse(tmp_path / "a.svg").iter()} >= {"#ff0000", "#0000ff"}
    for name, options in (("a.png", {"solution": True}), ("a.gif", {})):
        fg.draw(puzzle, tmp_path / name, **options)
        with Image.open(tmp_path / name) as image:
            image.seek(getattr(image, "n_frames", 1) - 1)
            pixels = np.asarray(image.convert("RGB")).reshape(-1, 3).astype(int)
        assert all((abs(pixels - rgb).max(1) < 8).sum() > 2000 for rgb in ((255, 0, 0), (0, 0, 255)))


def test_an_unknown_shade_gets_a_stand_in_and_a_background_white(tmp_path):
    colours = "".join(f'<color name="{name}" char="{name[0]}">?</color>' for name in ("paper", "one", "two"))
    goal = "<solution><image>|ot|</image></solution>"
    puzzle = f'<puzzle backgroundcolor="paper" defaultcolor="one">{colours}{goal}</puzzle>'
    (tmp_path / "a.xml").write_text(f"<puzzleset>{puzzle}</puzzleset>")
    assert [colour.rgb for colour in next(fg.read(tmp_path / "a.xml")).palette] == [
        "#ffffff",
        "#1a1a1a",
        "#d7263d",
    ]
