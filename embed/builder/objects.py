"""The engine's object files for one platform: the C that Cython writes, and Numba's kernels."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import Cython
import numpy as np
from Cython.Build.Dependencies import create_dependency_tree
from Cython.Compiler.Main import CompilationOptions, Context, default_options

from embed.builder import kernels, tables
from embed.builder.cache import ROOT, cached
from embed.builder.targets import Platform
from fastgrid.core.kinds import KINDS

_LIBRARY = "embed/c/library.pyx"
_UNITS = [*(f"fastgrid/{kind}/_engine.pyx" for kind in KINDS), _LIBRARY]
_FLAGS = [
    *("-fwrapv", "-ffp-contract=off"),  # so that every target computes the same numbers
    *("-ffunction-sections", "-fdata-sections", "-fvisibility=hidden"),
    *("-DNDEBUG", "-DCYTHON_WITHOUT_ASSERTIONS", "-DNPY_NO_DEPRECATED_API=NPY_2_0_API_VERSION"),
    *(f"-I{folder}" for folder in (ROOT / "embed/c", sysconfig.get_path("include"), np.get_include())),
]


def engine_objects(platform: Platform, work: Path, flags: Sequence[str]) -> list[Path]:
    """Write the object files to a folder of the caller's, and return them."""
    symbols = {kind: [kernels.symbols_of(kind, cpu) for cpu in platform.cpus] for kind in KINDS}
    (work / "tables.h").write_text(tables.header(symbols))

    def compiled(unit: str) -> Path:
        command = [*platform.compiler, *_FLAGS, *flags, "-c", str(_translated(unit))]
        headers = (
            [work / "tables.h", *ROOT.glob("embed/c/*.h")]
            if unit == _LIBRARY
            else [ROOT / "embed/c/Python.h"]
        )
        inputs = command, sorted(header.read_bytes() for header in headers)
        return cached(
            "unit.o", inputs, lambda path: subprocess.run([*command, f"-I{work}", "-o", path], check=True)
        )

    with ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1)) as pool:
        units = pool.map(compiled, _UNITS)
        bitcode = kernels.intermediate(platform.is_checked)
        made = [*(kernels.object_file(bitcode, cpu) for cpu in platform.cpus), *units]
    return [Path(shutil.copy(path, work / f"fastgrid_{number}.o")) for number, path in enumerate(made)]


def _translated(unit: str) -> Path:
    """Return the C of a Cython module."""
    directives = "boundscheck=False,initializedcheck=False,wraparound=False,cdivision=True"
    module = unit.removesuffix(".pyx").replace("/", ".")
    arguments = ["-m", "cython", "-3", "-I.", "-X", directives, "--module-name", module, unit]

    def make(path: Path) -> None:
        subprocess.run([sys.executable, *arguments, "-o", path], check=True, cwd=ROOT)
        # This flag is the one global of a module that is not static.
        path.write_text(re.sub(r"(?m)^(extern )?(int __pyx_module_is_main_)", r"static \2", path.read_text()))

    context = Context([str(ROOT)], {}, options=CompilationOptions(default_options))
    sources = create_dependency_tree(context).all_dependencies(str(ROOT / unit))
    return cached(
        "unit.c", (Cython.__version__, arguments, sorted(Path(each).read_bytes() for each in sources)), make
    )
