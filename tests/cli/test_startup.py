"""What a short command leaves unimported. `bench/startup.py` times it."""

import subprocess
import sys

import pytest

import fastgrid as fg

HEAVY = {"numba", "llvmlite", "PIL", "rich", "pysat", "pyarrow", "distributed", "fpdf", "numpy.ma"}
HEAVY_BUT_FOR_SERVING = {"fastapi", "pydantic", "ssl", "asyncio", "hashlib", "numpy.random"}
LISTING = "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules)); "


def imported(code, arguments, **options):
    done = subprocess.run(
        [sys.executable, "-c", LISTING + code, *arguments], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("kind", ["nonogram", "nurikabe"])
@pytest.mark.parametrize(
    "command", ["solve small.jsonl", "hint small.jsonl", "generate {} --difficulty easy"]
)
def test_a_short_command_imports_nothing_heavy(child_env, tmp_path, kind, command):
    fg.write(fg.generate(kind, 7, seed=1), tmp_path / "small.jsonl")
    code = "from fastgrid.cli import main; main()"
    modules = imported(code, command.format(kind).split(), env=child_env, cwd=tmp_path)
    assert f"fastgrid.{kind}.engine" in modules
    needed = {"hashlib"} if "generate" in command else set()  # for the level's own seed
    assert modules & (HEAVY | HEAVY_BUT_FOR_SERVING) <= needed


def test_the_server_is_made_with_nothing_heavy(child_env):
    code = "from fastgrid.server.listening import Limits, make_app; make_app(Limits())"
    assert not imported(code, [], env=child_env) & (HEAVY - {"rich"})
