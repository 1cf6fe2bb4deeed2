"""The two ways to compile a kernel, and all that may go wrong around the JIT."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fastgrid
from fastgrid.native import choice, store
from fastgrid.nonogram.line.single_kernels import narrow_cells

KERNELS = """
import numpy as np
from fastgrid.native.arenas import arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, kernel
from fastgrid.native.spans import span

OFFSET = 0

@inline
def fields_in(room):
    return take(room, np.int8, 3), take(room, np.int64, 2), take(room, np.int32, 3)

@kernel("int64[]", "int64")
def read(numbers, index):
    room = measuring()
    fields_in(room)
    return fields_in(arena(span(numbers)))[1][index] + OFFSET, words_taken(room)
"""
READ = """
import numpy as np
from own_kernels import read
for index in (-1, 0, 1, 2):
    try:
        print(*read(np.arange(5), index), sep="/")
    except IndexError:
        print("outside")
"""
RUNS = "import fastgrid as fg; print(fg.lines.solve([2, 1], '????').tolist())"
VERSION = "import sys; from fastgrid.cli import main; sys.argv[1:] = ['--version']; main()"


@pytest.fixture
def python(tmp_path, child_env):
    """Run code with an empty cache, and the kernels that a user would get."""
    for name in ("FASTGRID_KERNELS", "NUMBA_BOUNDSCHECK"):
        child_env.pop(name, None)
    child_env |= {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(code, **settings):
        command = [sys.executable, "-c", code]
        done = subprocess.run(command, cwd=tmp_path, env=child_env | settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    return run


def test_fields_follow_each_other_and_an_edited_constant_is_compiled_again(python, tmp_path):
    (tmp_path / "own_kernels.py").write_text(KERNELS)
    assert python(READ, NUMBA_BOUNDSCHECK="1").stdout.split() == ["outside", "1/5", "2/5", "outside"]
    (tmp_path / "own_kernels.py").write_text(KERNELS.replace("OFFSET = 0", "OFFSET = 10"))
    assert python(READ, NUMBA_BOUNDSCHECK="1").stdout.split() == ["outside", "11/5", "12/5", "outside"]


def test_the_prebuilt_kernels_need_no_numba(python):
    if "CPU lacks" in (version := python(VERSION).stdout):
        pytest.skip("the library does not suit this CPU")
    assert "prebuilt" in version
    work = "p = fg.generate('nonogram', 9, difficulty='hard', seed=1)[0]; fg.solve(p); fg.hint(p)"
    done = python(f"import sys, fastgrid as fg; {work}; print({{'numba', 'llvmlite'}} & set(sys.modules))")
    assert (done.stdout, done.stderr) == ("set()\n", "")


def test_the_library_needs_all_of_x86_64_v3():
    haswell, excavator = (0x7FFAFBFF, 0x27AB, 0x21), (0x7ED8320B, 0x1A9, 0x2FABBFFF)
    assert choice.missing_features(haswell) == choice.missing_features(excavator) == []
    assert choice.missing_features((0x7FFAFBFF, 0x27AB, 0x01)) == ["LZCNT"]
    ivy_bridge = 0x7FBAE3FF, 0x281, 0x01
    assert choice.missing_features(ivy_bridge) == ["FMA", "MOVBE", "BMI1", "AVX2", "BMI2", "LZCNT"]


def test_the_jit_compiles_what_is_needed_once_and_again_if_it_is_damaged(python, tmp_path):
    def compiled(**settings):
        done = python(RUNS, FASTGRID_KERNELS="jit", **settings)
        assert done.stdout == "[1, 1, 0, 1]\n"
        return "compiling" in done.stderr

    assert compiled(NUMBA_DISABLE_JIT="1") and not compiled()
    (entry,) = (tmp_path / "cache" / "fastgrid").iterdir()
    os.truncate(entry, entry.stat().st_size // 2)
    assert compiled() and not compiled()
    assert compiled(NUMBA_CACHE_DIR=str(entry))  # no folder can be made there


def test_compiling_does_not_count_against_a_timeout(python):
    code = f"from fastgrid.core.deadline import Deadline; d = Deadline(0.4); {RUNS}; print(d.stopped())"
    assert python(f"import fastgrid.lines; {code}", FASTGRID_KERNELS="jit").stdout.split()[-1] == "None"


def test_a_cache_that_cannot_be_written_is_still_read(tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    assert store.write([tmp_path], "old", b"code")
    monkeypatch.setattr(Path, "write_bytes", full)
    assert not store.write([tmp_path], "new", b"code")
    assert store.read([tmp_path / "absent", tmp_path], "old") == b"code"
    assert os.listdir(tmp_path) == ["old"]
    (tmp_path / "old").write_text("")
    assert store.read([tmp_path], "old") is None


def test_a_library_whose_sources_have_changed_is_not_used(python, tmp_path):
    if "CPU lacks" in python(VERSION).stdout:
        pytest.skip("the library does not suit this CPU")
    copy = shutil.copytree(fastgrid.__path__[0], tmp_path / "fastgrid", ignore=lambda *_: ["__pycache__"])
    assert "prebuilt" in python(VERSION).stdout
    for name in ("native/compiler/spans.py", "nonogram/model.py", "nonogram/explain/techniques.py"):
        text = (copy / name).read_text()
        (copy / name).write_text(text + "# changed\n")
        done = python(VERSION)
        assert "JIT" in done.stdout and done.stderr.count("pip install -e") == 1, name
        (copy / name).write_text(text)


@pytest.mark.parametrize(
    "cells",
    [
        [-1],
        np.zeros(4, np.int16),
        np.zeros(4, np.uint8),
        np.zeros((2, 2), np.int8),
        np.zeros(4, np.int8)[::2],
    ],
)
def test_a_kernel_refuses_an_array_that_it_did_not_declare(cells):
    with pytest.raises(TypeError, match="argument 2"):
        narrow_cells(np.ones(1, np.int32), cells, False, np.empty(9999, np.uint64))
