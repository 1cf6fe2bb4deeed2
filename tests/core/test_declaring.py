"""An option that a kind declares reaches Python, the command line and the server, with nothing else said."""

import importlib.util
import json
from math import nan

import numpy as np
import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

import fastgrid as fg
from fastgrid.core.declaring import Cells, Choice, Flag, ListOf, LocalPath, Number, Option, Values, Whole
from fastgrid.nurikabe import kind
from fastgrid.nurikabe.generate import generator
from fastgrid.server.app import make_app
from fastgrid.server.limits import Limits

ADDED = (
    Option("density", Choice("low", "high"), "the density", "named as a nonogram's, with other values."),
    Option("sizes", ListOf(Whole(1)), "the sizes", "a list."),
    Option("stencil", Cells(), "the stencil", "a grid."),
    Option("motto", Values(), "the motto", "text."),
    Option("library", LocalPath(), "the library", "a path."),
    Option("loud", Flag(), "loud", "a flag.", False),
)
GIVEN = {"density": "low", "sizes": [2, 3], "stencil": ["#.", ".#"], "motto": "hello", "loud": True}
NAME = "density=low loud=True motto=hello sizes=2,3 stencil=#./.#"


@pytest.fixture
def extended(monkeypatch):
    declared = kind.KIND._replace(options=kind.KIND.options + ADDED)
    monkeypatch.setattr(kind, "KIND", declared)
    monkeypatch.setattr(generator, "KIND", declared)
    monkeypatch.setattr(generator.CompiledGenerator, "_pairs", lambda self: [])  # the engine has none of them


def test_python_takes_a_declared_option(extended):
    options = GIVEN | {"sizes": (2, 3), "stencil": np.eye(2, dtype=bool)}
    assert fg.generate("nurikabe", 5, **options).generator.endswith(NAME)


def test_the_command_line_takes_a_declared_option(extended, tmp_path, monkeypatch):
    spec = importlib.util.find_spec("fastgrid.cli.generate")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))  # a copy, with the new flags
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grid").write_text("#.\r\n.#\n")

    def run(words):
        return CliRunner().invoke(module.generate, words.split())

    done = run("nurikabe -o out.jsonl --density low --sizes 2,3 --stencil grid --motto hello --loud")
    assert done.exit_code == 0, done.output
    assert json.loads((tmp_path / "out.jsonl").read_text())["generator"].endswith(NAME)
    for words, cause in (
        ("nonogram --density low", "'low' is not a valid value for the density"),
        ("nonogram --loud", "no option 'loud'"),
        ("nurikabe --sizes 2,0", "each of the sizes must be at least 1"),
        ("nurikabe --stencil absent", "absent: cannot be opened"),
    ):
        done = run(words)
        assert (done.exit_code, cause in done.stderr) == (2, True), done.stderr


def test_the_server_takes_a_declared_option_but_never_a_path(extended):
    client, order = TestClient(make_app(Limits())), {"kind": "nurikabe", "width": 5}
    assert client.post("/generate", json=order | GIVEN).json()["puzzles"][0]["generator"].endswith(NAME)
    refused = client.post("/generate", json=order | {"library": "art"})
    assert (refused.status_code, "does not take library" in refused.text) == (400, True)
    body = client.get("/openapi.json").json()["paths"]["/generate"]["post"]["requestBody"]
    keys = body["content"]["application/json"]["schema"]["properties"]
    assert GIVEN.keys() <= keys.keys() and "library" not in keys
    assert [each["type"] for each in keys["density"]["anyOf"]] == ["number", "string"]


@pytest.mark.parametrize(
    ("values", "bad"),
    [
        (Number(0, 1), [True, "1", nan, -1, 10**400]),
        (Whole(1, 3), [True, 1.0, 0, 4]),
        (Choice("a"), ["b", ["a"]]),
        (Flag(), [1, "true"]),
        (ListOf(Whole(1)), [[], "12", 3, [[1]]]),
        (Cells(), ["#.", [[]], ["#", ".."], [[7]], {}]),
        (LocalPath(), [3]),
    ],
)
def test_bad_values_are_refused_by_name(values, bad):
    for value in bad:
        with pytest.raises(fg.InputError, match="the thing"):
            values.check(value, "the thing")
