import io
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

import fastgrid as fg
from fastgrid.core.deadline import Deadline
from fastgrid.nonogram import engine

from ..colour import oracle


@pytest.mark.parametrize(
    ("width", "height", "options"),
    [
        (6, 5, {"colours": 2}),
        (3, 2, {"colours": 5}),
        (12, 9, {"colours": 4, "style": "blobs"}),
        (7, 6, {"colours": 31}),
        (10, 8, {"colours": 3, "density": 0.4}),
        (70, 3, {"colours": 3}),
    ],
)
def test_puzzles_need_only_line_logic_and_show_every_colour(width, height, options):
    batch = fg.generate("nonogram", width, height, 25, seed=1, **options)
    assert len(set(batch)) == 25
    assert set(fg.solve_many(batch).statuses) == {"unique"}
    for puzzle, rows, columns in zip(batch, batch.clues["rows"], batch.clues["columns"], strict=True):
        assert oracle.line_logic(puzzle, np.full((height, width), -1)).tolist() == puzzle.solution.tolist()
        assert set(puzzle.solution.flat) == set(range(options["colours"] + 1))
        assert np.count_nonzero(puzzle.solution) == 32 or "density" not in options
        for padded, clues in ((rows, puzzle.rows), (columns, puzzle.columns)):
            assert tuple(tuple(tuple(run) for run in clue if run[0]) for clue in padded.tolist()) == clues
    bulk, one_by_one = io.StringIO(), io.StringIO()
    fg.write(batch, bulk)
    fg.write(list(batch), one_by_one)
    assert bulk.getvalue() == one_by_one.getvalue()


@pytest.mark.parametrize("options", [{}, {"style": "blobs"}, {"density": 0.45}])
@pytest.mark.parametrize(
    ("width", "height", "colours"), [(3, 4, 5), (1, 9, 2), (9, 8, 31), (25, 25, 4), (13, 20, 3), (66, 3, 2)]
)
def test_simd_and_single_generation_make_the_same_candidates(width, height, colours, options):
    """A few candidates are made one by one."""
    generator = engine.generator(width, height, colours=colours, **options)
    rows, made = generator.candidates(7, 0, 400, Deadline())
    assert made.all()
    for start in range(0, 400, 50):
        assert (generator.candidates(7, start, 50, Deadline())[0] == rows[start:][:50]).all()


def test_a_candidate_depends_only_on_its_number():
    whole = fg.generate("nonogram", 12, count=3000, seed=2, jobs=1, colours=3)
    assert (
        fg.generate("nonogram", 12, count=3000, seed=2, jobs=3, colours=3).solutions == whole.solutions
    ).all()
    assert fg.generate("nonogram", 12, seed=2, start=1234, colours=3)[0] == whole[1234]
    assert whole.generator == "nonogram/1 colours=3"
    assert list(fg.generate("nonogram", 8, count=3, seed=2, colours=1)) == list(
        fg.generate("nonogram", 8, 8, 3, 2)
    )


def test_requests_that_cannot_be_met():
    with pytest.raises(fg.InputError, match="past the limit of 31"):
        fg.generate("nonogram", 10, colours=32)
    with pytest.raises(fg.ImpossibleError, match="4 colours do not fit on the 3 cells"):
        fg.generate("nonogram", 2, colours=4)


def flag():
    image = Image.new("RGBA", (400, 300))
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 40, 220, 220), "#d02030")
    pen.rectangle((200, 150, 370, 270), "#1060d0")
    pen.line((20, 280, 380, 20), "#f0c010", 16)
    return image


def test_a_drawing_keeps_its_own_colours():
    puzzle = fg.picture(flag(), longest=24, colours=5)
    assert [(c.rgb, c.name) for c in puzzle.palette] == [
        ("#ffffff", "white"), ("#d02030", "red"), ("#1060d0", "blue"), ("#f0c010", "yellow")
    ]  # fmt: skip
    assert (puzzle.solution[7, 6], puzzle.solution[14, 19], puzzle.solution[0, 0]) == (1, 2, 0)
    assert len(fg.picture(flag(), longest=24, colours=2).palette) == 3


@pytest.mark.parametrize("options", [{}, {"direct": True}, {"givens": True}])
def test_an_ambiguous_picture_is_mended(options):
    grid = oracle.picture(np.random.default_rng(1), (20, 20), 3, 0.3)
    assert fg.solve(fg.Nonogram.from_grid(grid)).status == "multiple"
    pixels = np.array([(255, 255, 255), (200, 0, 0), (0, 150, 0), (0, 0, 200)], np.uint8)[grid]
    puzzle = fg.picture(Image.fromarray(pixels), colours=3, **options)
    grade = fg.grade(puzzle)
    assert (grade.status, grade.guessing) == ("unique", False)
    assert "direct" not in options or fg.propagate(puzzle).min() >= 0
    shown = np.array([list(bytes.fromhex(colour.rgb[1:])) for colour in puzzle.palette])[puzzle.solution]
    assert np.argwhere((shown != pixels).any(2)).tolist() == puzzle.meta.get("changed", [])
    assert len(puzzle.meta.get("changed", ())) < 40


def test_the_commands_take_colours(cli, tmp_path):
    made = cli("generate", "nonogram", "--size", "6", "--colours", "3", "--seed", "1", "-o", "-").stdout
    record = json.loads(made)
    assert (record["version"], [colour["char"] for colour in record["palette"]]) == (2, list(".#ab"))
    assert json.loads(cli("solve", "-", "--json", stdin=made).stdout)["solutions"] == [record["solution"]]
    assert "# is black, a is red, b is blue" in cli("solve", "-", stdin=made).stdout
    assert cli("check", "-", stdin=made).returncode == 0
    flag().save(tmp_path / "flag.png")
    assert "is red" in cli("picture", "flag.png", "--colours", "3").stdout
