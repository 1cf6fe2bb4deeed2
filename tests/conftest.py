import os
import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"
COMMAND = [sys.executable, "-m", "fastgrid"]


@pytest.fixture
def shared():
    """The folder of published puzzles beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the published puzzles in ../shared are absent")
    return SHARED


@pytest.fixture
def child_env():
    """An environment in which a child process imports the same fastgrid."""
    import fastgrid

    return os.environ | {"PYTHONPATH": str(Path(fastgrid.__file__).parents[1]), "PYTHONUTF8": "1"}


@pytest.fixture
def cli(tmp_path, child_env):
    """Run the command line in `tmp_path`. No run may print a traceback."""

    def run(*arguments, stdin="", **options):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=child_env,
            timeout=300,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
