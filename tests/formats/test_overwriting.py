"""No command replaces what it reads, and none ends in a traceback on a full disk."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from fastgrid.cli.app import app

RECORD = '{"rows":[[2],[1]],"columns":[[2],[1]]}\n'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.jsonl").write_text(RECORD)


def call(line):
    return CliRunner().invoke(app, line.split())


def refused(line):
    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before, done = contents(), call(line)
    return done.exit_code == 2 and "the input" in done.stderr and contents() == before


@pytest.mark.parametrize("command", ["solve", "check", "hint", "grade", "explain", "render --to svg"])
def test_an_input_is_kept_under_any_name(command):
    os.symlink("p.jsonl", "soft.jsonl")
    os.link("p.jsonl", "hard.jsonl")
    os.symlink(".", "here")
    for name in ("p.jsonl", "./p.jsonl", "soft.jsonl", "hard.jsonl", "here/p.jsonl"):
        assert refused(f"{command} p.jsonl -o {name}"), name
        assert refused(f"{command} {name} -o p.jsonl"), name
    Path("q.jsonl.partial").write_text(RECORD)
    assert refused(f"{command} q.jsonl.partial -o q.jsonl")


@pytest.mark.parametrize("command", ["solve", "convert"])
def test_the_files_of_a_folder_are_kept(command):
    assert call("generate nonogram --size 5 --count 3 -o set").exit_code == 0
    assert refused(f"{command} set -o set/part-000000.jsonl")
    assert refused(f"{command} set --to jsonl -o set/_manifest.json")


def test_what_options_name_is_kept():
    Image.linear_gradient("L").save("a.png")
    Path("1.svg").write_text(RECORD)
    assert refused("picture a.png --to jsonl -o a.png")
    assert refused("picture . --to jsonl -o a.png")
    assert refused("generate nonogram --exclude p.jsonl -o p.jsonl")
    assert refused("render p.jsonl --font a.png -o a.png")
    assert refused("render 1.svg --from jsonl -o {n}.svg")


def test_convert_works_in_place_and_an_old_output_is_replaced():
    assert call("convert p.jsonl -o p.jsonl").exit_code == 0
    assert '"kind"' in Path("p.jsonl").read_text()
    assert [call("solve p.jsonl -o out.jsonl").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("line", ["solve - -o p.jsonl < p.jsonl", "convert p.jsonl >> p.jsonl"])
def test_a_file_that_the_shell_opened_is_kept(line):
    done = subprocess.run(f'"{sys.executable}" -m fastgrid {line}', shell=True, capture_output=True)
    assert (done.returncode, Path("p.jsonl").read_text()) == (2, RECORD)


@pytest.mark.parametrize(
    "line", ["render p.jsonl -o x.pdf", "render p.jsonl -o x.png", "generate nonogram -o set"]
)
def test_a_full_disk_is_reported(line):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "fastgrid", *line.split()],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 2
    assert "cannot be written" in done.stderr and "Traceback" not in done.stderr
    assert not [*Path().glob("x.*"), *Path().rglob("*.partial")]
