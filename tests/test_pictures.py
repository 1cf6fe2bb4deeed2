import io
import json
import threading

import numpy as np
import pytest
from PIL import Image, ImageDraw

import fastgrid as fg
from fastgrid.core.deadline import Deadline

FLAG = np.array([[1, 1, 1, 1, 0], [1, 1, 0, 0, 0], [1, 0, 0, 0, 0]], np.int8)


def image_of(cells, scale=1):
    return Image.fromarray(np.kron(255 - 255 * np.uint8(cells), np.ones((scale, scale), np.uint8)))


def saved(image, format="PNG", **options):
    data = io.BytesIO()
    image.save(data, format, **options)
    data.seek(0)
    return data


def ring(side=200, pen=5):
    image = Image.new("L", (side, side), "white")
    ImageDraw.Draw(image).ellipse((4, 4, side - 4, side - 4), outline="black", width=pen)
    return image


def needs_no_guess(puzzle):
    """What-ifs on every cell, by the public line logic alone."""
    known = fg.propagate(puzzle)
    while (known < 0).any():
        for row, column in np.argwhere(known < 0):
            trial = known.copy()
            trial[row, column] = 1 - puzzle.solution[row, column]
            if fg.propagate(puzzle, trial) is None:
                known[row, column] = puzzle.solution[row, column]
                known = fg.propagate(puzzle, known)
                break
        else:
            return False
    return np.array_equal(known, puzzle.solution)


def random_cells(seed):
    random = np.random.default_rng(seed)
    cells = random.random((random.integers(2, 13), random.integers(2, 13))) < random.uniform(0.1, 0.6)
    cells[0, :2] = 0, 1
    return cells.astype(np.int8)


@pytest.mark.parametrize("direct", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_a_repair_is_fair_and_lists_what_it_changed(seed, direct):
    cells = random_cells(seed)
    puzzle = fg.picture(image_of(cells), direct=direct)
    assert puzzle == fg.Nonogram.from_grid(puzzle.solution)
    assert puzzle.meta["changed"] == np.argwhere(puzzle.solution != cells).tolist()
    assert fg.solve(puzzle).status == "unique"
    assert np.array_equal(fg.propagate(puzzle), puzzle.solution) if direct else needs_no_guess(puzzle)


@pytest.mark.parametrize("seed", range(25))
def test_givens_keep_the_picture_and_none_is_spare(seed):
    cells = random_cells(seed)
    assert needs_no_guess(fg.picture(image_of(cells), givens=True))
    puzzle = fg.picture(image_of(cells), givens=True, direct=True)
    assert np.array_equal(puzzle.solution, cells)
    assert np.array_equal(fg.propagate(puzzle), cells)
    for row, column in [] if puzzle.givens is None else np.argwhere(puzzle.givens >= 0):
        fewer = puzzle.givens.copy()
        fewer[row, column] = -1
        assert fg.propagate(fg.Nonogram(puzzle.rows, puzzle.columns, givens=fewer)).min() < 0


@pytest.mark.parametrize("width", [62, 63, 65, 130])
def test_lines_longer_than_a_word(width):
    cells = np.random.default_rng(width).random((4, width)) < 0.5
    puzzle = fg.picture(image_of(cells), width, 4, direct=True)
    assert np.array_equal(fg.propagate(puzzle), puzzle.solution)


def test_a_thin_ring_that_no_single_cell_mends():
    puzzle = fg.picture(ring(), 25)
    assert 1 < len(puzzle.meta["changed"]) < 0.05 * 25 * 25
    assert needs_no_guess(puzzle)
    assert fg.picture(ring(), 25) == puzzle


@pytest.mark.parametrize("grey", [(0, 1), (1, 0)])
def test_the_greyest_cell_is_the_one_that_changes(grey):
    levels = np.array([[0, 255], [255, 0]], np.uint8)
    levels[grey] = 140
    assert fg.picture(Image.fromarray(levels), threshold=0.5).meta["changed"] == [list(grey)]


def test_sizes():
    image = image_of(FLAG, 40)
    assert fg.picture(image, 10, 12)._shape == (12, 10)
    assert fg.picture(image, 7)._shape == (7, 7)
    assert fg.picture(image, longest=20)._shape == (12, 20)
    assert fg.picture(image)._shape == (18, 30)
    assert np.array_equal(fg.picture(image_of(FLAG)).solution, FLAG)
    assert np.array_equal(fg.picture(image_of(FLAG), invert=True).solution, 1 - FLAG)


def with_alpha(ink):
    image = Image.new("RGBA", (50, 30), ink)
    image.putalpha(image_of(1 - FLAG, 10))
    return image


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image_of(FLAG, 16).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


def keyed():
    image = Image.fromarray(np.kron(np.uint8(FLAG), np.ones((10, 10), np.uint8)), "P")
    image.putpalette([0, 0, 0, 90, 0, 0])
    return saved(image, "GIF", transparency=0, optimize=False)


@pytest.mark.parametrize(
    "make",
    [
        lambda: saved(with_alpha("black")),
        lambda: saved(with_alpha("white")),
        lambda: saved(with_alpha("yellow").convert("LA")),
        lambda: saved(image_of(FLAG, 16).convert("CMYK"), "JPEG"),
        lambda: saved(image_of(FLAG, 10).convert("1"), "BMP"),
        lambda: saved(Image.fromarray(np.uint16(60000) - np.uint16(50000) * np.uint16(FLAG))),
        lambda: saved(Image.fromarray(np.float32(1 - FLAG)), "TIFF"),
        turned,
        keyed,
    ],
)
def test_every_kind_of_image_gives_the_same_picture(make):
    assert np.array_equal(fg.picture(make(), longest=5).solution, FLAG)


@pytest.mark.parametrize(
    ("image", "options", "words"),
    [
        (Image.new("L", (9, 9), "white"), {}, "blank"),
        (Image.new("RGBA", (9, 9)), {}, "blank"),
        (image_of(np.indices((8, 8)).sum(0) % 2), {"width": 4}, "blank at 4x4"),
        (Image.fromarray(np.uint8([[200, 255]])), {"threshold": 0.5}, "blank at a threshold"),
        (Image.new("1", (10_000, 8_500)), {}, "past the limit"),
        (io.BytesIO(b"hello"), {}, "not an image"),
        (io.BytesIO(saved(ring()).read()[:300]), {}, "cannot be read"),
        ("no-such.png", {}, "no-such.png: .*No such file"),
        (7, {}, "expected an image"),
        (ring(), {"width": 201}, "past the limit of 200"),
        (ring(), {"width": 0}, "at least 1"),
        (ring(), {"width": 9, "longest": 9}, "not both"),
        (ring(), {"threshold": 128}, "between 0 and 1"),
    ],
)
def test_refusals(image, options, words):
    with pytest.raises(fg.InputError, match=words):
        fg.picture(image, **options)


def test_it_can_be_stopped():
    cancel = threading.Event()
    cancel.set()
    for options in ({"cancel": cancel}, {"timeout": 0}):
        with pytest.raises(fg.StoppedError):
            fg.picture(ring(), 30, **options)


def test_the_command_shows_what_changed(cli, tmp_path):
    Image.fromarray(np.uint8([[0, 140], [255, 0]])).save(tmp_path / "a.png")
    done = cli("picture", "a.png", "--threshold", 0.5)
    assert "1 of 4 cells changed" in done.stdout
    assert done.stdout.split()[-6:] == ["2", "#", "+", "1", ".", "#"]


def test_a_folder_goes_on_past_a_bad_image(cli, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("10.png", "2.JPG"):
        image_of(FLAG, 16).save(tmp_path / "in" / name)
    Image.new("L", (9, 9)).save(tmp_path / "in" / "3.png")
    (tmp_path / "in" / "notes.txt").write_text("not an image")
    done = cli("picture", "in", "--longest", 5, "--json")
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == ["2", "10"]
    assert done.returncode == 2
    assert "3.png: the image is blank" in done.stderr


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "1", "I;16"])
def test_a_large_image_is_shrunk_first_and_stays_upright(mode):
    from fastgrid.nonogram.picture.image import in_colour

    small = Image.new("L", (3, 2), 255)
    small.putpixel((0, 0), 0)
    large = small.convert(mode).resize((3000, 2000), Image.Resampling.NEAREST)
    large.getexif()[0x0112] = 6  # to be turned clockwise
    large.info["exif"] = large.getexif().tobytes()
    shrunk = in_colour(large, 400, Deadline())
    assert shrunk.size == (1000, 1500)
    assert (np.asarray(shrunk)[250::500, 250::500, 0] < 128).tolist() == [[0, 1], [0, 0], [0, 0]]
