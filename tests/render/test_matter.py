import re

import pytest

import fastgrid as fg
from fastgrid.core.kinds import KINDS, declaration, puzzle_class
from fastgrid.engine.catalogue import catalogue_of
from fastgrid.render.prose import read_prose
from tests.render.reading import printed, stairs, texts, with_meta


def test_the_author_has_a_title_page_a_copyright_page_and_their_own_text(tmp_path):
    (tmp_path / "front.txt").write_text("# Hello\n\n" + "Many {words} <b>here</b>. " * 300, "utf-8")
    (tmp_path / "back.txt").write_text("Thank you, Zoë.", "utf-8")
    options = {"front": tmp_path / "front.txt", "back": tmp_path / "back.txt", "page": "6x9in"}
    text = texts(printed([stairs(5)], title="T", subtitle="Volume 2", author="A. Name", **options))
    assert text[:2] == ["T Volume 2 A. Name", "T Volume 2 Copyright © A. Name All rights reserved."]
    assert re.match(r"3 Contents Hello[ .]+4 How to", text[2]) and text[3].startswith("4 Hello Many")
    assert "".join(text).count("{words}") == "".join(text).count("<b>here</b>.") == 300
    answers = next(at for at, page in enumerate(text) if page.startswith(f"{at + 1} Answers"))
    assert text[answers + 1].endswith("Thank you, Zoë.")
    assert texts(printed([stairs(5)], copyright="© 2027 Us\nISBN 1"))[1] == "© 2027 Us ISBN 1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_text_reads_as_people_type_it(tmp_path, encoding):
    long = "Ein Satz über Rätsel, den der Editor nach sechzig Zeichen umbricht,"
    typed = f"# Grüße\n{long}\ngeht weiter.\n\n\n{long}\n- eins\n- zwei\n#1 bleibt\n"
    (tmp_path / "a.txt").write_text(typed, encoding, newline="\r\n")
    assert read_prose(tmp_path / "a.txt") == [
        (["Grüße"], True),
        ([f"{long} geht weiter."], False),
        ([long, "- eins", "- zwei", "#1 bleibt"], False),
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\3\4" + bytes(range(256)), "not plain text"),
        (b"{\\rtf1 Hello}", "not plain text"),
        (b" \n", "holds no text"),
        (b"a " * 600_000, "past the limit"),
        ("ok\n\U00013000 is a hieroglyph".encode(), "U\\+13000.*line 2 of"),
    ],
    ids=["docx", "rtf", "empty", "long", "letter"],
)
def test_text_that_cannot_be_printed_is_refused(tmp_path, data, words):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(fg.InputError, match=words):
        printed([stairs(5)], front=tmp_path / "a.txt")


def test_a_long_credit_is_printed_whole():
    credit = "Copyright (c) Them. " + "Permission is granted. " * 200 + f"https://a.example/{'path/' * 40}end"
    text = texts(printed([stairs(5, credit=credit)], page="6x9in"))
    assert "".join(credit.split()) in "".join("".join(page.split()[1:]) for page in text)


@pytest.mark.parametrize("kind", KINDS)
def test_a_book_teaches_just_the_techniques_that_it_needs(kind):
    described = catalogue_of(None).sections[f"{kind}_book"]
    for clues, has_what_if in ((declaration(kind).example, False), (declaration(kind).hard_example, True)):
        puzzle = puzzle_class(kind)(**clues)
        used = {link.technique for step in fg.explain(puzzle) for link in (step, *step.chain)}
        text = " ".join(texts(printed([puzzle], title="T")))
        taught = {name for name, entry in described.items() if isinstance(entry, list) and entry[1] in text}
        assert taught == used - {"numbers", "what_if", "suppose", "contradiction"}
        assert ("What if?" in text) == ("Suppose that row" in text) == has_what_if


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", ["Inhalt", "Lösungen", "Schwer", "rot", "Was wäre, wenn?", "Bildnachweis", "Weitere Rätsel"]),
        ("es", ["Índice", "Soluciones", "Difícil", "rojo", "¿Y si…?", "Créditos", "Más puzles"]),
        ("fr", ["Sommaire", "Solutions", "Difficile", "rouge", "Et si ?", "Crédits", "Autres grilles"]),
    ],
)
def test_a_book_has_no_english_left(language, words, tmp_path):
    puzzles = with_meta(fg.generate("nonogram", 10, seed=1, colours=3, difficulty="hard"), credit="X")
    puzzles += with_meta(fg.generate("nurikabe", 7, count=2, seed=1, difficulty="hard"), section="Y")
    book = printed(puzzles, author="Z", language=language, cover=tmp_path / "cover.pdf")
    text = " ".join(texts(book) + texts(type(book)(tmp_path / "cover.pdf")))
    assert all(word in text for word in words)
    assert not re.findall(r"\b(?:the|is|to|and|of|row|puzzles?|answers?|hard|red)\b|[{}]", text, re.I)
