"""Each encoding that the manual names, from files and from pipes."""

import gzip
import io
import json
import subprocess
import sys

import pytest
from formats.samples import NONOGRAMS, read
from PIL import Image

import fastgrid as fg
from fastgrid.core.declaring import Cells
from fastgrid.nonogram.art.folder import FolderArt
from fastgrid.packs import plan_files

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
TITLES = ["é", "Zoë", "Größe", "l’été à Noël", "Año € 5", "Blåbær", "Œuf – “dur”"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_plans_patterns_catalogues_and_credits(tmp_path, encoding):
    (tmp_path / "art").mkdir()
    Image.new("L", (8, 8)).save(tmp_path / "art/square.png")
    texts = {
        "plan.toml": 'title = "l’été à Noël"\r\n',
        "pattern.txt": "#?\r\n?.\r\n",
        "art/credit.txt": "Größe",
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode(encoding))
    assert plan_files.load(str(tmp_path / "plan.toml")) == {"title": "l’été à Noël"}
    assert Cells().parse(str(tmp_path / "pattern.txt")) == ["#?", "?."]
    (path := tmp_path / "own.json").write_bytes('{"nonogram": {"empty_line": "Größe"}}'.encode(encoding))
    assert fg.hint(fg.Nonogram([[]], [[]]), language=path).text == "Größe."
    assert FolderArt(str(tmp_path / "art")).credit == "Größe"


def non(title):
    return f'title "{title}"\n{NONOGRAMS["a.non"]}'


def record(title):
    return json.dumps({"kind": "nurikabe", "clues": [[1]], "title": title}, ensure_ascii=False) + "\n"


class Dribble(io.RawIOBase):
    """A pipe that gives four bytes at a time."""

    def __init__(self, data):
        self.read = lambda size, stream=io.BytesIO(data): stream.read(4)  # noqa: B008


@pytest.mark.parametrize("form", [non, record])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_title_keeps_its_accents(form, encoding):
    for title in TITLES:
        data = form(title).encode(encoding)
        found = [*read(data), *read(gzip.compress(data)), *fg.read(Dribble(data))]
        assert [puzzle.title for puzzle in found] == [title] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_may_come_late(encoding):
    titles = ["x" * 3000] * 60 + ["Zoë"]
    for text in ("====\n".join(map(non, titles)), "".join(map(record, titles))):
        assert [puzzle.title for puzzle in read(text.encode(encoding))] == titles


@pytest.mark.parametrize("form", [non, record])
def test_a_long_line_may_be_cut_within_a_character(form):
    for title in ("猫" * 100_000, "a" + "猫" * 100_000):
        assert read(form(title))[0].title == title


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("form", [non, record])
def test_a_pipe_of_requests(form, encoding, child_env):
    command = [sys.executable, "-m", "fastgrid", "solve", "-", "--json"]
    data = form("Zoë").replace("title", "id").encode(encoding)
    done = subprocess.run(command, input=data, capture_output=True, env=child_env)
    assert json.loads(done.stdout)["id"] == "Zoë"


def test_records_in_utf8_need_no_detector(tmp_path, child_env):
    (tmp_path / "a.jsonl").write_text(record("Zoë") * 20, encoding="utf-8-sig")
    code = "import sys, fastgrid; print(len(list(fastgrid.read('a.jsonl'))), 'chardet' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=tmp_path, env=child_env)
    assert done.stdout.split() == [b"20", b"False"]
