"""Adding an extra never builds fastgrid again."""

import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from fastgrid.core.extras import EXTRAS, install_command, missing_extra

ROOT = Path(__file__).parents[2]
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]


@pytest.mark.parametrize("extra", sorted((DECLARED.keys() | EXTRAS.keys()) - {"test", "bench"}))
def test_the_message_installs_what_the_extra_declares(extra):
    command = str(missing_extra("this", extra)).split("`")[1]
    assert shlex.split(command) == [sys.executable, "-m", "pip", "install", *DECLARED[extra]]


@pytest.mark.parametrize(
    ("page", "extras"),
    [
        ("README.md", ("pdf", "art", "serve")),
        ("docs/server.md", ("serve",)),
        ("docs/pictures.md", ("art",)),
        ("docs/drawing.md", ("pdf",)),
        ("docs/bulk.md", ("parquet",)),
        ("docs/bulk.md", ("dask",)),
        ("docs/solvers.md", ("plot",)),
        ("docs/tasks.md", ("gymnasium",)),
        ("docs/tasks.md", ("reasoning-gym",)),
    ],
)
def test_the_manual_gives_the_same_command(page, extras):
    assert install_command(*extras) in (ROOT / page).read_text()
