import re

import numpy as np
import pytest
from PIL import ImageFont
from pypdf import PdfReader

import fastgrid as fg
from fastgrid.core import extras
from fastgrid.core.kinds import KINDS, declaration, puzzle_class
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.render import pages, print_rules
from fastgrid.render.pages import MM
from tests.render.reading import printed, stairs


def points(page):
    """The ends of every rule on a page."""
    return np.array(
        [operands for operands, name in page.get_contents().operations if name in (b"m", b"l")], float
    )


def contents(text):
    lines = re.findall(r"^(\S.*?)[ .]{4,}(\d+)$", text, re.M)
    return {name: int(page) for name, page in lines}


def operands(reader, operator):
    drawn = (page.get_contents() for page in reader.pages)
    return [
        float(values[-1])
        for stream in drawn
        if stream is not None
        for values, name in stream.operations
        if name == operator
    ]


@pytest.mark.parametrize("clue", [1, -1])
def test_the_rules_explain_a_question_mark_only_if_there_is_one(clue):
    text = "".join(page.extract_text() for page in printed([Nurikabe([[clue]])], title="A").pages)
    assert ("question mark" in text) == (clue < 0)


def test_sections_pictures_and_credits():
    puzzles = [
        stairs(5 + at, section="One", title=f"Stair {at}", credit="A set, CC BY 4.0") for at in range(9)
    ]
    puzzles += [stairs(20, section="Two", title="Named"), stairs(4, section="Two", credit="A set, CC BY 4.0")]
    text = ["", *(page.extract_text() for page in printed(puzzles, page="6x9in").pages)]
    places = contents(text[1])
    assert list(places) == [
        "How to solve Nonogram puzzles",
        "Techniques for nonograms",
        "One",
        "Two",
        "Answers",
        "Credits",
    ]
    assert all(name in text[page] for name, page in places.items())
    assert places["One"] % 2 == places["Two"] % 2 == 1
    assert "Puzzles 10 to 11" in text[places["Two"]]
    assert "Puzzles 1 to 9 and 11: A set, CC BY 4.0" in text[places["Credits"]]
    front = "".join(text[: places["Answers"]])
    assert "Stair" not in front and "10. Named" in front
    pages = list(map(int, re.findall(r"Answer on page (\d+)", front)))
    assert len(pages) == 11 and all(f"{at + 1}. Stair {at}" in text[pages[at]] for at in range(9))


def test_by_default_a_book_keeps_the_rules_of_print(caplog):
    giant = Nurikabe(np.pad([[35 * 35]], 17))  # its number is narrowed to fit
    colour = fg.Nonogram.from_grid(np.tri(14, 14, dtype=int) * 2)
    tight = fg.Nonogram.from_grid(np.tri(31, 31))
    reader = printed([stairs(5), tight, colour, Nurikabe(np.pad([[169]], 6))], page="6x9in", title="T")
    assert min(operands(reader, b"w")[1:]) >= 0.75 and min(operands(reader, b"Tf")) >= 7
    assert len(caplog.records) == 1 and "white paper needs at least 24" in caplog.text
    assert min(operands(printed([giant], page="6x9in", min_cell=2), b"Tf")) < 7
    assert "the smallest type is" in caplog.text


def test_a_thick_book_gets_a_wider_gutter_unless_one_is_given(caplog):
    def inside(**options):
        reader = printed(
            [fg.Nonogram([[1]], [[1]] + [[]] * 11)] * 701, page="4x3in", per_page=1, answers=False, **options
        )
        return points(reader.pages[0])[:, 0].min()

    assert inside() >= 0.875 * 72 and not caplog.text
    assert inside(gutter="0.25in") < 0.875 * 72
    assert "701 pages need 0.875 in" in caplog.text
    assert [print_rules.inside_margin(pages) / 72 for pages in (150, 151, 301, 500, 700)] == [
        0.375,
        0.5,
        0.625,
        0.625,
        0.75,
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_the_worked_examples_are_unique_and_of_their_levels(kind):
    grade = fg.grade(puzzle_class(kind)(**declaration(kind).example))
    assert (grade.level, grade.status) == ("easy", "unique")
    grade = fg.grade(puzzle_class(kind)(**declaration(kind).hard_example))
    assert (grade.level, grade.status) == ("hard", "unique")


def test_a_tiny_page_and_a_section_that_the_font_lacks_still_make_a_book(caplog):
    reader = printed([stairs(2, section="\U00013000")], page="2.2x2.4in", gutter=0, title="T")
    assert "U+13000" in caplog.text and "Answers" in "".join(page.extract_text() for page in reader.pages)


def test_a_book_has_its_parts_in_order():
    puzzles = [stairs(6, title=f"Stair {name}", level="easy") for name in "ABCD"]
    puzzles.append(Nurikabe([[1, 0, 0], [0, 0, 0], [0, 5, 0]]))
    reader = printed(puzzles, title="Steps {nb}", per_page=2)
    text = [page.extract_text() for page in reader.pages]
    assert text[0] == "Steps {nb}" == reader.metadata.title
    assert text[1] == "" and len(text) == 12
    assert contents(text[2]) == {
        "How to solve Nonogram puzzles": 4,
        "Techniques for nonograms": 5,
        "How to solve Nurikabe puzzles": 6,
        "Techniques for Nurikabe": 7,
        "Puzzles": 9,
        "Answers": 12,
    }
    assert "runs of filled cells" in text[3] and "1. Row" in text[3]
    assert "sea" in text[5] and "1. The 1 at row 3" in text[5]
    assert all(words in text[9] for words in ("3. Stair C", "4. Stair D", "Easy", "Answer on page 12"))
    assert all(words in text[11] for words in ("Answers", "1. Stair A", "4. Stair D"))
    assert [page.split()[0] for page in text[8:]] == ["9", "10", "11", "12"]
    filled = [sum(name == b"re" for _, name in page.get_contents().operations) for page in reader.pages[8:]]
    assert filled == [0, 0, 0, 4 * 6 + 2]
    assert len(printed(puzzles, per_page=2, answers=False).pages) == 3


@pytest.mark.parametrize(
    ("page", "size"),
    [("A4", (595.28, 841.89)), ("letter", (612, 792)), ("6x9in", (432, 648)), ("127 x 203.2 mm", (360, 576))],
)
def test_the_gutter_changes_sides(page, size):
    reader = printed([stairs(20)] * 2, page=page, per_page=1, margin="0.25in", gutter="0.5in", answers=False)
    assert [float(side) for side in reader.pages[0].mediabox[2:]] == pytest.approx(size, abs=0.01)
    for sheet, (left, right) in zip(reader.pages, [(54, 18), (18, 54)], strict=True):
        assert points(sheet)[:, 0].min() == pytest.approx(left, abs=2)
        assert points(sheet)[:, 0].max() == pytest.approx(size[0] - right, abs=2)


@pytest.mark.parametrize("seed", range(30))
def test_items_keep_their_order_and_stay_apart_on_the_page(seed):
    random = np.random.default_rng(seed)
    sides = random.integers(3, 40, (25, 2)).tolist()
    items = [pages.Item(*size, (3, 3), 5, 13, str(at % 3), "", lambda _: 22) for at, size in enumerate(sides)]
    area = random.uniform(300, 600), random.uniform(400, 800)
    sheets = pages.paginate(items, area, [9, 6, 5, 2, 1], 28)
    assert [slot.item for slots in sheets for slot in slots] == list(range(25))
    for slots in sheets:
        for a in slots:
            assert 5 <= a.cell <= 28
            assert items[a.item].width * a.cell < a.width <= area[0] - a.x + 1e-6
            assert items[a.item].height * a.cell + 22 < a.height <= area[1] - a.y + 1e-6
            assert all(a.x + a.width < b.x or a.y + a.height < b.y for b in slots if b.item > a.item)


def test_it_says_which_puzzle_does_not_fit():
    puzzles = [stairs(5), stairs(60, title="Tower"), stairs(5)]
    with pytest.raises(
        fg.InputError, match=r"puzzle 2 \(Tower, 62x60\) does not fit.* 2\.\d\d mm.* 3\.50 mm"
    ):
        printed(puzzles)
    assert len(printed(puzzles, min_cell=2.5, answers=False).pages) == 3


def test_the_font_that_is_given_is_embedded(tmp_path):
    (tmp_path / "mine.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    for options, name in (({}, ""), ({"font": tmp_path / "mine.ttf"}, "Aileron")):
        for page in printed([stairs(5)], **options).pages:
            (font,) = (entry.get_object() for entry in page["/Resources"]["/Font"].values())
            assert name in font["/BaseFont"]
            assert any(key.startswith("/FontFile") for key in font["/DescendantFonts"][0]["/FontDescriptor"])
    with pytest.raises(fg.InputError, match=r"mine.ttf has no 'Ж' \(U\+0416\), for puzzle 1"):
        printed([stairs(5, title="Жук")], font=tmp_path / "mine.ttf")


def test_titles_in_other_scripts_stay_text():
    try:
        font = ImageFont.truetype("DejaVuSans.ttf").path
    except OSError:
        pytest.skip("the DejaVu Sans font is not installed")
    text = printed([stairs(5, title="Жук Ωμέγα (a)\\")], font=font).pages[0].extract_text()
    assert "ЖукΩμέγα(a)\\" in "".join(text.split())


def test_lengths():
    assert [pages.length(value, "it") for value in ("1in", "2.54 CM", 25.4, "72pt")] == pytest.approx(
        [72] * 4
    )
    assert pages.page_size("a5") == pytest.approx((148 * MM, 210 * MM))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"page": "6x9"}, "a size and its unit"),
        ({"page": "999x9in"}, "past the limit"),
        ({"margin": "4in"}, "less than an inch"),
        ({"gutter": -1}, "the gutter must be a length"),
        ({"per_page": 0}, "at least 1"),
        ({"paper": "glossy"}, "the paper must be"),
        ({"large_print": "no"}, "large_print must be"),
        ({"language": "zz"}, "no catalogue"),
        ({"front": "absent.txt"}, "absent.txt: the text cannot be read"),
        ({"author": "\U00013000"}, "for the book's author"),
        ({"cover": "cover.png"}, "must end in .pdf"),
        ({"solution": True}, "only SVG and PNG"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(fg.InputError, match=words):
        printed([stairs(5)], **options)


def test_a_missing_writer_gives_its_command(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(fg.FastgridError, match="pip install 'fpdf2"):
        printed([stairs(5)])


def test_a_bad_record_never_replaces_a_book(cli, tmp_path):
    fg.write([stairs(5)], tmp_path / "in.jsonl")
    assert (
        cli("render", "in.jsonl", "-o", "book.pdf").stderr,
        len(PdfReader(tmp_path / "book.pdf").pages),
    ) == ("", 2)
    before = (tmp_path / "book.pdf").read_bytes()
    done = cli("render", "in.jsonl", "in.jsonl", "-", "-o", "book.pdf", stdin="{oops}\n")
    assert done.returncode == 2
    assert (tmp_path / "book.pdf").read_bytes() == before
