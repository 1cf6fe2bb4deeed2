import io
import threading
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFont

import fastgrid as fg
from fastgrid.core.drawing.scene import DIGIT_HEIGHT, HEAVY, scene_of
from fastgrid.core.drawing.words import wrap
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.render import fonts

FLAG = fg.Nonogram.from_grid(["####.", "##...", "#...."])
ISLANDS = Nurikabe([[1, 0, 0], [0, 0, 0], [0, 5, 0]])
SVG = "{http://www.w3.org/2000/svg}"


def drawn(puzzle, format, **options):
    data = io.BytesIO()
    fg.draw(puzzle, data, format=format, **options)
    data.seek(0)
    return data


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def dark_cells(image, shape, cell):
    """Sample each cell near a corner, counting back from the grid's own bottom right."""
    pixels = np.asarray(image.convert("L"))
    right = np.flatnonzero((pixels < 20).sum(0) >= shape[0] * cell)[-1]
    bottom = np.flatnonzero((pixels < 20).sum(1) >= shape[1] * cell)[-1]
    ys, xs = (
        end - cell // 5 - cell * np.arange(n)[::-1] for end, n in zip((bottom, right), shape, strict=True)
    )
    return (pixels[np.ix_(ys, xs)] < 128).astype(int).tolist()


@pytest.mark.parametrize("digit", [0.5, 0.64, 1.0])
def test_long_clues_and_large_numbers_are_never_clipped_or_crowded(digit):
    cells = np.zeros((130, 121), np.int8)
    cells[:, 0] = cells[:, 1] = cells[0] = cells[::2, 4] = cells[6, ::2] = 1
    for puzzle in (fg.Nonogram.from_grid(cells), Nurikabe([[994, 100, -1], [12345, 0, 7]])):
        scene = scene_of(puzzle, None, digit)
        halves = [(len(n.text) * digit * n.size / 2, DIGIT_HEIGHT * n.size / 2) for n in scene.numbers]
        boxes = [
            (n.x - w, n.y - h, n.x + w, n.y + h) for n, (w, h) in zip(scene.numbers, halves, strict=True)
        ]
        assert all(x0 > 0 and y0 > 0 and x1 < scene.width and y1 < scene.height for x0, y0, x1, y1 in boxes)
        rules = [
            (r.x - r.weight / 2, r.y - r.weight / 2, r.to_x + r.weight / 2, r.to_y + r.weight / 2)
            for r in scene.rules
        ]
        for a, b in [*combinations(boxes, 2), *((box, rule) for box in boxes for rule in rules)]:
            assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_clues_stand_in_order_beside_their_lines():
    puzzle = fg.Nonogram.from_grid(["#.##", "....", "#.#.", "#..."])
    scene = scene_of(puzzle, None)
    numbers = sorted(scene.numbers)
    rows = [[n.text for n in numbers if n.x < scene.left and int(n.y - scene.top) == y] for y in range(4)]
    columns = [[n.text for n in numbers if n.y < scene.top and int(n.x - scene.left) == x] for x in range(4)]
    assert rows == [["1", "2"], ["0"], ["1", "1"], ["1"]]
    assert columns == [["1", "2"], ["0"], ["1", "1"], ["1"]]


def test_every_fifth_rule_is_heavy():
    scene = scene_of(fg.Nonogram.from_grid(np.ones((7, 12), bool)), None)
    heavy = [rule for rule in scene.rules if rule.weight == HEAVY]
    assert [round(r.x - scene.left) for r in heavy if r.x == r.to_x] == [0, 5, 10, 12]
    assert [round(r.y - scene.top) for r in heavy if r.y == r.to_y] == [0, 5, 7]


def test_a_png_shows_the_answer_only_when_asked():
    assert not np.any(dark_cells(Image.open(drawn(FLAG, "png", cell=40)), (3, 5), 40))
    assert (
        dark_cells(Image.open(drawn(FLAG, "png", cell=40, solution=True)), (3, 5), 40)
        == FLAG.solution.tolist()
    )
    sea = dark_cells(Image.open(drawn(ISLANDS, "png", cell=40, solution=True)), (3, 3), 40)
    assert sea == [[0, 1, 0], [1, 1, 0], [0, 0, 0]]


def test_a_wrong_stored_answer_is_not_drawn():
    wrong = fg.Nonogram(FLAG.rows, FLAG.columns, solution=np.zeros((3, 5), int))
    assert drawn(wrong, "svg", solution=True).read() == drawn(FLAG, "svg", solution=True).read()


def test_an_ambiguous_answer_is_drawn_with_a_warning(caplog):
    drawn(fg.Nonogram([[1], [1]], [[1], [1]]), "svg", solution=True)
    assert "puzzle 1 (2x2) has more than one solution" in caplog.text


def test_a_title_stays_text():
    title = '<b>&"猫"\x00\ud800'
    assert texts(drawn(ISLANDS, "svg", title=title).read()) == ['<b>&"猫"', "1", "5"]


@pytest.mark.parametrize("puzzle", [FLAG, ISLANDS])
def test_a_gif_has_a_frame_for_each_step_and_ends_solved(puzzle):
    gif = Image.open(drawn(puzzle, "gif", cell=40))
    assert gif.n_frames == len(fg.explain(puzzle)) + 2
    assert not np.any(dark_cells(gif, puzzle._shape, 40))
    gif.seek(gif.n_frames - 1)
    assert dark_cells(gif, puzzle._shape, 40) == fg.solve(puzzle).solutions[0].tolist()


def test_puzzles_and_results_draw_themselves():
    assert texts(ISLANDS._repr_svg_()) == ["1", "5"]
    assert texts(fg.solve(FLAG)._repr_svg_()) == ["unique"]
    both = fg.solve(fg.Nonogram([[1], [1]], [[1], [1]]))._repr_svg_()
    assert " ".join(texts(both)) == "multiple: 2 solutions"
    assert len(ElementTree.fromstring(both).findall(f"{SVG}g")) == 2
    assert "row totals 1" in " ".join(texts(fg.solve(fg.Nonogram([[1]], [[]]))._repr_svg_()))
    assert Nurikabe(np.zeros((256, 256), int))._repr_svg_() is None


def test_wrapping():
    assert wrap("one two three", 7, len, 3) == ["one two", "three"]
    assert wrap("one two three four", 8, len, 2) == ["one two", "three..."]
    assert wrap("abcdefgh", 3, len, 5) == ["abc", "def", "gh"]


def test_a_machine_with_no_fonts_still_draws(monkeypatch):
    monkeypatch.setattr(fonts, "_USUAL", {"absent.ttf": "absent-bold.ttf"})
    monkeypatch.setattr(fonts, "_default", fonts._default.__wrapped__)
    assert fonts.Font(None).at(10).getname() == ImageFont.load_default(10).getname()
    for format in ("png", "gif"):
        assert Image.open(drawn(FLAG, format, title="Flag")).format == format.upper()
    assert b"/FontFile" in drawn([FLAG, ISLANDS], "pdf", title="Flags").read()


@pytest.mark.parametrize(
    ("puzzles", "name", "options", "words"),
    [
        (FLAG, "a.jpg", {}, "one of svg, png, gif, pdf"),
        ([FLAG, FLAG], "a.png", {}, "shows one puzzle"),
        ([], "a.svg", {}, "no puzzles"),
        ("flag", "a.svg", {}, "expected a puzzle"),
        (FLAG, "a.png", {"title": "\U00013000"}, r"has no .*U\+13000.*--font"),
        (FLAG, "a.png", {"font": __file__}, "not a TrueType"),
        (FLAG, "a.png", {"font": "no-such.ttf"}, "No such file"),
        (fg.Nonogram.from_grid(np.eye(20)), "a.png", {"cell": 1000}, "past the limit"),
        (fg.Nonogram([[1]], [[]]), "a.svg", {"solution": True}, "has no solution"),
    ],
)
def test_refusals_leave_no_file(tmp_path, puzzles, name, options, words):
    with pytest.raises(fg.InputError, match=words):
        fg.draw(puzzles, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["png", "gif", "pdf"])
def test_it_can_be_cancelled(format):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(fg.StoppedError):
        drawn(FLAG, format, cancel=cancel)


def test_the_command(cli, tmp_path):
    fg.write([FLAG, FLAG], tmp_path / "two.jsonl")
    assert cli("render", "two.jsonl", "-o", "p{n}.png").returncode == 0
    assert [Image.open(tmp_path / f"p{n}.png").format for n in (1, 2)] == ["PNG", "PNG"]
    assert texts(cli("render", "-", stdin="##\n#.\n").stdout) == ["2", "1", "2", "1"]
