import subprocess
import sys

SCRIPT = """
import numpy as np
from fastgrid.native.jit import kernel
from fastgrid.native.spans import first, span

@kernel("int64[]", "int64")
def read(numbers, index):
    return first(span(numbers) + 1, 2)[index]

for index in (-1, 0, 1, 2):
    try:
        print(read(np.arange(4), index))
    except IndexError:
        print("outside")
"""


def test_bounds_checks_catch_a_stray_index(tmp_path, child_env):
    (tmp_path / "script.py").write_text(SCRIPT)
    environment = child_env | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True)
    assert done.stdout.split() == [b"outside", b"1", b"2", b"outside"], done.stderr


def test_a_first_run_says_so_and_compiles_only_what_it_needs(cli, tmp_path, child_env):
    child_env["NUMBA_CACHE_DIR"] = str(tmp_path)
    position = '{"rows":[[1]],"columns":[[1],[]],"state":["??"]}'
    assert "compiling" in cli("check", "-", stdin=position).stderr
    assert cli("check", "-", stdin=position).stderr == ""
    assert {index.name.split(".")[0] for index in tmp_path.rglob("*.nbi")} == {"line_kernels"}
