import re

import numpy as np
import pytest
from pypdf import PdfReader

import fastgrid as fg
from fastgrid.render.pages import Geometry, page_size
from fastgrid.render.print_rules import binding_breaches
from tests.render.reading import printed, stairs, texts

PLAN = '[book]\ntitle = "Dots"\nfront = "front.pdf"\n[[section]]\nkind = "nurikabe"\nsize = 5\ncount = 2\n'


@pytest.mark.parametrize(
    ("paper", "count", "thickness"), [(None, 70, 0.002252), ("cream", 72, 0.0025), ("colour", 2, 0.002252)]
)
def test_the_cover_fits_its_book(tmp_path, paper, count, thickness):
    options = {"title": "Steps", "author": "Me", "page": "6x9in", "per_page": 1, "paper": paper}
    pages = len(printed([stairs(3)] * count, cover=tmp_path / "c.pdf", **options).pages)
    (cover,) = (reader := PdfReader(tmp_path / "c.pdf")).pages
    size = [float(side) / 72 for side in cover.mediabox[2:]]
    assert size == pytest.approx([12.25 + pages * thickness, 9.25], abs=1e-3)
    assert (pages >= 80) == (paper == "cream")
    assert texts(reader)[0].count("Steps") == 2 + (pages >= 80)  # the front, the back, and the spine
    # Nothing on the back reaches down to the barcode.
    data = cover.get_contents().get_data().decode("latin-1")
    places = re.findall(r"([\d.]+) ([\d.]+) Td", data)
    feet = [float(y) for x, y in places if float(x) < 72 * 6]
    feet += [float(y) - float(height) for y, height in re.findall(r"([\d.]+) [\d.]+ -([\d.]+) re", data)]
    assert min(feet) > 72 * (0.125 + 0.25 + 1.2)


def test_the_puzzle_on_the_cover_can_be_chosen(tmp_path):
    puzzles = [fg.Nurikabe(np.pad([[side**2]], side // 2)) for side in (5, 7)]
    for number, clue in ((1, "25"), (2, "49")):
        printed(puzzles, cover=tmp_path / "c.pdf", cover_puzzle=number)
        assert clue in texts(PdfReader(tmp_path / "c.pdf"))[0].split()
    with pytest.raises(fg.InputError, match="the cover's puzzle"):
        printed(puzzles, cover=tmp_path / "c.pdf", cover_puzzle=3)


def test_a_book_for_print_has_no_bookmarks_and_no_metadata(tmp_path):
    plain = printed([stairs(5)], title="T", author="Me")
    assert plain.outline and (plain.metadata.title, plain.metadata.author) == ("T", "Me")
    for option in ({"paper": "white"}, {"cover": tmp_path / "c.pdf"}):
        book = printed([stairs(5)], title="T", author="Me", **option)
        assert not book.outline and not book.metadata and texts(book) == texts(plain)


@pytest.mark.parametrize(
    ("page", "paper", "least", "most"),
    [
        ("6x9in", "white", 24, 828),
        ("4x6in", "cream", 24, 776),
        ("letter", "white", 24, 590),
        ("8.5x8.5in", "cream", 24, 550),
        ("8.25x6in", "white", 24, 800),
        ("8.25x8.25in", "cream", 24, 750),
        ("a4", "white", 24, 780),
        ("a4", "cream", 24, 730),
        ("letter", "colour", 72, 600),
    ],
)
def test_the_page_counts_that_can_be_printed(page, paper, least, most):
    geometry = Geometry(*page_size(page), 0, 0, 0)
    allowed = [pages for pages in range(900) if not list(binding_breaches(geometry, pages, paper))]
    assert allowed == list(range(least, most + 1))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"page": "9x9in"}, "trim size is 9x9 in"),
        ({"page": "5x5.9in"}, "trim size is 5x5.9 in"),
        ({"paper": "colour"}, "not printed at the trim size A4"),
        ({"paper": "cream"}, "would print grey on cream"),
        ({}, "it has 8 pages, and white paper needs at least 24"),
    ],
)
def test_a_breach_is_named(caplog, options, words):
    printed([fg.Nonogram.from_grid([[1, 2]])], title="T", **options)
    assert words in caplog.text


def test_pack_writes_a_cover_and_replaces_none_of_its_inputs(cli, tmp_path):
    (folder := tmp_path / "plans").mkdir()
    (folder / "plan.toml").write_text(PLAN)
    (folder / "front.pdf").write_text("Welcome")
    assert cli("pack", "plans/plan.toml", "-o", "b.pdf", "--cover", "c.pdf", "--language=de").returncode == 0
    assert "Welcome" in texts(PdfReader(tmp_path / "b.pdf"))[3]
    assert "Teil 1" in texts(PdfReader(tmp_path / "b.pdf"))[2]
    assert "2 Rätsel" in texts(PdfReader(tmp_path / "c.pdf"))[0]
    fg.pack(folder / "plan.toml", cover=tmp_path / "alone.pdf", language="de")
    assert (tmp_path / "alone.pdf").read_bytes() == (tmp_path / "c.pdf").read_bytes()
    for cover in ("plans/front.pdf", "b.pdf"):
        assert cli("pack", "plans/plan.toml", "-o", "b.pdf", "--cover", cover).returncode == 2
    assert (folder / "front.pdf").read_text() == "Welcome" and len(PdfReader(tmp_path / "b.pdf").pages) > 1
