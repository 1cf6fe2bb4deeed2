"""Build every Cython module. FASTGRID_CHECKED=1 builds them with bounds checks and assertions."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("FASTGRID_CHECKED") == "1"

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        define_macros=[] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", None)],
        extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-g0"],
    )
    for source in sorted(Path("fastgrid").rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        nthreads=os.cpu_count(),
        build_dir="build/checked" if CHECKED else "build/fast",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
