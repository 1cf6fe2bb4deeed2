"""Build the Cython modules, and then the library of Numba kernels, whose sources import some of them.

FASTGRID_CHECKED=1 builds both with bounds checks and assertions.
"""

import compileall
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("FASTGRID_CHECKED") == "1"

modules = cythonize(
    [
        Extension(
            ".".join(source.with_suffix("").parts),
            [source.as_posix()],
            define_macros=[("NPY_NO_DEPRECATED_API", "NPY_2_0_API_VERSION")]
            + ([] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", None)]),
            extra_compile_args=["-O3", "-g0"],
        )
        for source in sorted(Path("fastgrid").rglob("*.pyx"))
    ],
    nthreads=os.cpu_count(),
    build_dir="build/checked" if CHECKED else "build/fast",
    compiler_directives={
        "language_level": 3,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
        "wraparound": False,
        "cdivision": True,
    },
)
library = Extension("fastgrid.native._library", [], libraries=["m"])


class BuildInTwoSteps(build_ext):
    def run(self):
        self.include_dirs.append(np.get_include())
        self.parallel = self.parallel or os.cpu_count()  # an editable install forgets options of `setup`
        everything = self.extensions
        self._build([extension for extension in everything if extension is not library])
        if self.inplace:
            compileall.compile_dir("fastgrid", quiet=1)  # as pip does for a wheel: the first run is quick too
        else:
            self.run_command("build_py")
        with TemporaryDirectory() as folder:
            command = [
                sys.executable,
                "-m",
                "fastgrid.native.building",
                os.path.abspath("build/kernels"),
                folder,
            ]
            subprocess.run(command, cwd="." if self.inplace else self.build_lib, check=True)
            library.sources = [os.path.join(folder, "library.c")]
            library.extra_objects = sorted(map(str, Path(folder).glob("*.o")))
            self._build([library])
        self.extensions, library.sources = everything, []

    def _build(self, extensions):
        self.extensions, compiler = extensions, self.compiler
        super().run()
        self.compiler = compiler  # a run replaces the compiler's name by the compiler


setup(
    ext_modules=[*modules, library],
    cmdclass={"build_ext": BuildInTwoSteps},
)
