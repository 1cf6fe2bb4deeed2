import re

import numpy as np
import pytest
from pypdf import PdfReader

import fastgrid as fg
from fastgrid.core.drawing.words import wrap
from tests.render.reading import printed, stairs, texts, type_sizes, with_meta


def test_large_print_has_no_small_type_anywhere(tmp_path):
    title = "A title so long that it cannot stand on one line of any page at all"
    puzzles = [stairs(14, title=title, level="easy"), stairs(18, title=title, credit="A set")]
    puzzles += [fg.Nurikabe(np.pad([[169]], 6)), *fg.generate("nonogram", 10, seed=1, colours=3)]
    options = {"title": title, "author": "Me", "page": "letter", "cover": tmp_path / "cover.pdf"}
    assert min(type_sizes(printed(puzzles, **options))) < 16
    assert min(type_sizes(printed(puzzles, large_print=True, **options))) == 16
    assert min(type_sizes(PdfReader(tmp_path / "cover.pdf"))) >= 16


@pytest.mark.parametrize(
    ("kind", "page"), [("nonogram", "letter"), ("nonogram", "6x9in"), ("nurikabe", "6x9in")]
)
def test_large_print_names_a_size_that_fits(kind, page):
    def book(side):
        puzzles = fg.generate(
            kind, side, count=3, seed=1, **{"style": "packed"} if kind == "nurikabe" else {}
        )
        return printed(puzzles, large_print=True, page=page, answers=False)

    with pytest.raises(fg.InputError, match=r"in large print.* under 16 pt") as refusal:
        book(30)
    largest = int(re.search(r"largest size that fits is (\d+)x\1", str(refusal.value))[1])
    assert min(type_sizes(book(largest))) >= 16
    with pytest.raises(fg.InputError, match="in large print"):
        book(largest + 3)


def test_a_colour_puzzle_has_a_key_of_the_colours_that_it_uses():
    palette = ["#ffffff", "#e02030", {"rgb": "#0000ff", "name": "Ink"}, "#00aa00"]
    puzzle = fg.Nonogram.from_grid([[1, 2], [2, 2]], palette=palette)
    assert texts(printed([puzzle], answers=False))[0].endswith("red Ink")
    assert texts(printed([puzzle], answers=False, language="es"))[0].endswith("rojo Ink")


def test_a_section_has_its_own_layout_which_its_records_keep(tmp_path):
    section = {"kind": "nurikabe", "size": 5, "count": 4}
    plan = {
        "book": {"per_page": 4},
        "section": [section | {"per_page": 1}, section, section | {"per_page": 2}],
    }
    puzzles = fg.pack(plan, book=tmp_path / "book.pdf")
    text = texts(PdfReader(tmp_path / "book.pdf"))
    assert [page.count("Answer on") for page in text if "Answer on" in page] == [1, 1, 1, 1, 4, 2, 2]
    assert texts(printed(puzzles, per_page=4)) == text
    with pytest.raises(fg.InputError, match=r"puzzle 1 .*puzzles a page"):
        printed([stairs(5, per_page="many")])


def test_answers_are_small_and_on_the_pages_that_the_puzzles_name():
    made = fg.generate("nurikabe", 10, count=40, seed=1, style="packed")
    puzzles = [with_meta([puzzle], title=f"T{at}x")[0] for at, puzzle in enumerate(made)]
    text = ["", *texts(reader := printed(puzzles, page="6x9in", per_page=2))]
    named = [int(page) for page in re.findall(r"Answer on page (\d+)", "".join(text))]
    assert len(reader.pages) <= 20 + 3 and min(type_sizes(reader)) >= 7
    assert len(named) == 40 and all(f"T{at}x" in text[page] for at, page in enumerate(named))


@pytest.mark.parametrize("large_print", [False, True])
def test_a_title_does_not_break_before_its_last_word(large_print):
    words = ["Sailing", "ship", "before", "the", "old", "lighthouse", "at", "Midsummer"]
    names = [" ".join([*words[:count], "END"]) for count in range(1, 9)]
    puzzles = [stairs(4, title=name, section=name) for name in names]
    reader = printed(puzzles, title="Puzzles for Rainy END", page="6x9in", large_print=large_print)
    lines = [line.strip(" .") for page in reader.pages for line in page.extract_text().splitlines()]
    assert sum("END" in line for line in lines) >= 25 and not any(line.startswith("END") for line in lines)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("aaa bbb ccc ddd", ["aaa bbb", "ccc ddd"]),
        ("see https://a.example/b/c", ["see", "https://", "a.example/b/", "c"]),
        ("a" * 14, ["a" * 12, "aa"]),
        ("word " * 20, ["word word", "word word", "word word", "word word..."]),
    ],
)
def test_wrapping(text, lines):
    assert wrap(text, 12, len, 4) == lines
