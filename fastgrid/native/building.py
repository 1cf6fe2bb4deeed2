"""The inputs of the prebuilt library. `setup.py` runs this, and links what it leaves in a folder.

Usage: python -m fastgrid.native.building CACHE FOLDER
"""

import os
import platform
import sys
from pathlib import Path

from fastgrid.native.choice import PACKAGE, digest_of
from fastgrid.native.kernels import Kernel
from fastgrid.native.objects import Target, compiler_sources, import_kernels, object_code, symbol_of

_MODULE = """#include <Python.h>
{declarations}
static struct PyModuleDef definition = {{PyModuleDef_HEAD_INIT, "_library", "The prebuilt kernels.", -1}};

PyMODINIT_FUNC PyInit__library(void) {{
    PyObject *module = PyModule_Create(&definition), *entries = Py_BuildValue("{{{pairs}}}", {entries});
    if (!module || !entries
        || PyModule_AddObjectRef(module, "entries", entries)
        || PyModule_AddObjectRef(module, "checked", Py_{checked})
        || PyModule_AddStringConstant(module, "cpu", "{cpu}")
        || PyModule_AddStringConstant(module, "sources", "{sources}")
        || PyModule_AddStringConstant(module, "digest", "{digest}"))
        Py_CLEAR(module);
    Py_XDECREF(entries);
    return module;
}}
"""


def main(cache: Path, folder: Path) -> None:
    cpu = "x86-64-v3" if platform.machine() == "x86_64" else "generic"
    target = Target(cpu, "", os.environ.get("FASTGRID_CHECKED") == "1", True)
    import_kernels()
    variants = [variant for kernel in Kernel.every for variant in kernel.variants]
    for symbol, code in object_code(variants, target, [cache]).items():
        (folder / f"{symbol}.o").write_bytes(code)
    symbols = {variant.name: symbol_of(variant, target) for variant in variants}
    sources = sorted({*_imported_sources(), *compiler_sources()})
    text = _MODULE.format(
        declarations="".join(
            f"extern int {symbol}(const int64_t*, int64_t*);\n" for symbol in symbols.values()
        ),
        pairs="sN" * len(symbols),
        entries=", ".join(f'"{name}", PyLong_FromVoidPtr({symbol})' for name, symbol in symbols.items()),
        checked=target.checked,
        cpu=cpu,
        sources=" ".join(sources),
        digest=digest_of(sources),
    )
    (folder / "library.c").write_text(text)


def _imported_sources() -> list[str]:
    """A kernel may have taken a constant from any module that was imported with it."""
    files = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
    return [
        os.path.relpath(file, PACKAGE)
        for file in files
        if file.startswith(PACKAGE + os.sep) and file.endswith(".py")
    ]


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
