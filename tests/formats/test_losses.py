"""Converting in place loses nothing, and `credit` goes wherever there is a place for it."""

import io
import json

import pytest
from click.testing import CliRunner
from PIL import Image

import fastgrid as fg
from fastgrid.cli.app import app

from .samples import NONOGRAM, NONOGRAMS, NURIKABES, XML, read, written

RECORD = {"rows": NONOGRAM.rows, "columns": NONOGRAM.columns}
PLAIN_XML = XML.replace("<title>Set</title>", "")
CREDIT = "Shapes by <Zoë> & co, CC BY 4.0"


def convert(path, text, *options):
    path.write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["convert", str(path), "-o", str(path), *options])


@pytest.mark.parametrize(
    ("name", "text", "to", "lost"),
    [
        ("a.jsonl", json.dumps(RECORD | {"tags": ["a"]}), "non", "tags"),
        ("a.non", NONOGRAMS["pbnsolve.non"], "nin", "solution"),
        ("a.json", json.dumps({"licence": "MIT", "puzzles": [RECORD]}), "json", "licence"),
        ("a.json", json.dumps({"data": {"id": 7, "levels": [RECORD | {"id": 1}]}}), "jsonl", "id"),
        ("a.json", json.dumps({"cat": RECORD, "dog": RECORD}, indent=1), "json", "cat, dog"),
        ("a.json", json.dumps({"problem": "1 2\n1 -", "level": 3}), "json", "level"),
        ("a.xml", XML, "xml", "<title>"),
        ("a.xml", PLAIN_XML.replace("</puzzleset>", "<note>Last</note></puzzleset>"), "jsonl", "<note>"),
        ("a.xml", PLAIN_XML.replace("<puzzle>", "<puzzle><note>A</note><note>B</note>"), "xml", "<note>"),
        ("a.xml", PLAIN_XML.replace("<puzzle>", "<puzzle><!-- mine -->"), "xml", "a comment"),
        ("a.non", "# drawn at home\n" + NONOGRAMS["a.non"], "non", "the words on line 1"),
        ("a.txt", "Sunday's links\n" + NONOGRAMS["link.txt"], "puzzlink", "the words on line 1"),
    ],
)
def test_a_loss_in_place_is_refused(tmp_path, name, text, to, lost):
    done = convert(path := tmp_path / name, text, "--to", to)
    assert done.exit_code == 2 and f"would lose {lost};" in done.stderr
    assert (list(tmp_path.iterdir()), path.read_text(encoding="utf-8")) == ([path], text)
    elsewhere = ["convert", str(path), "-o", str(tmp_path / "copy"), "--to", to]
    assert CliRunner().invoke(app, elsewhere).exit_code == 0


@pytest.mark.parametrize(
    ("name", "text", "to"),
    [
        ("a.json", json.dumps({"puzzles": [RECORD | {"tags": ["a"]}]}), "json"),
        ("a.xml", PLAIN_XML, "xml"),
        ("a.non", 'title "Two dots"\nby Zoë\n' + NONOGRAMS["pbnsolve.non"], "non"),
        *((name, NONOGRAMS[name], "jsonl") for name in ("a.nin", "link.txt", "tatham.txt", "pzprv3.txt")),
        *((name, NURIKABES[name], "jsonl") for name in ("link.txt", "janko.txt", "numbers.txt")),
    ],
)
def test_with_nothing_to_lose_it_converts_in_place(tmp_path, name, text, to):
    assert convert(path := tmp_path / name, text, "--to", to).exit_code == 0
    assert [(p, p.meta) for p in fg.read(path, format=to)] == [(p, p.meta) for p in read(text, name)]


def test_credit_is_kept():
    puzzle = NONOGRAM._replace(meta={"credit": CREDIT, "note": "Another note"})
    for format in ("jsonl", "json", "non", "nonpack", "xml", "olsak"):
        assert read(written(puzzle, format))[0].meta["credit"] == CREDIT, format
    assert read(written(puzzle, "xml"))[0].meta == puzzle.meta
    assert written(puzzle, "dimacs").startswith(f"c Credit: {CREDIT}\n")
    files = {format: io.BytesIO() for format in ("svg", "png", "gif")}
    for format, file in files.items():
        fg.draw(puzzle, file, format=format)
    assert "<desc>Shapes by &lt;Zoë&gt; &amp; co, CC BY 4.0</desc>" in files["svg"].getvalue().decode()
    assert Image.open(files["png"]).info["Copyright"] == CREDIT
    assert Image.open(files["gif"]).info["comment"].decode() == CREDIT
