"""Object code for kernels, from a cache or from the compiler. The library and the JIT both get theirs here.

The compiler runs in processes of its own, so that the caller's Numba settings, threads and forks
cannot disturb it, nor it them.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from fastgrid.core.errors import FastgridError
from fastgrid.native import store
from fastgrid.native.choice import PACKAGE, digest_of
from fastgrid.native.variants import Variant

_START = """
import json, sys
order = json.loads(sys.argv[1])
sys.path[:] = order.pop("path")
from fastgrid.native.compiler.process import main
main(**order)
"""


class Target(NamedTuple):
    cpu: str
    features: str
    checked: bool
    """Whether every index is checked against its bounds."""
    for_library: bool


def compiler_sources() -> list[str]:
    return sorted(path.relative_to(PACKAGE).as_posix() for path in Path(PACKAGE).glob("native/compiler/*.py"))


def import_kernels() -> None:
    """Import every module that declares kernels."""
    for path in sorted(Path(PACKAGE).rglob("*_kernels.py")):
        import_module(".".join(("fastgrid", *path.relative_to(PACKAGE).with_suffix("").parts)))


def symbol_of(variant: Variant, target: Target) -> str:
    """Name a variant's entry point, and its place in the cache, by all that its code depends on."""
    return "fastgrid_" + sha256(_setting(target) + variant.fingerprint()).hexdigest()[:32]


def object_code(variants: Iterable[Variant], target: Target, folders: Sequence[Path]) -> dict[str, bytes]:
    """Return each variant's object file, by its symbol."""
    found: dict[str, bytes] = {}
    # Variants of one clue width share most of their functions, so one process takes them all.
    missing: dict[int, list[tuple[str, str]]] = {}
    for variant in variants:
        if code := store.read(folders, symbol := symbol_of(variant, target)):
            found[symbol] = code
        else:
            missing.setdefault(variant.clue_bits, []).append((variant.name, symbol))
    with ExitStack() as stack:
        compilers = [stack.enter_context(_start_compiler(wanted, target)) for wanted in missing.values()]
        for compiler in compilers:
            stack.callback(compiler.kill)
        for compiler in compilers:
            reply, complaint = compiler.communicate()
            if compiler.returncode:
                raise FastgridError(
                    f"the kernels could not be compiled: {complaint.decode(errors='replace')}"
                )
            for symbol, code in pickle.loads(reply).items():
                store.write(folders, symbol, code)
                found[symbol] = code
    return found


@cache
def _setting(target: Target) -> bytes:
    return repr((target, sys.platform, os.uname().machine, digest_of(compiler_sources()))).encode()


def _start_compiler(wanted: list[tuple[str, str]], target: Target) -> "subprocess.Popen[bytes]":
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= {
        "NUMBA_OPT": "0",
        "NUMBA_BOUNDSCHECK": str(int(target.checked)),
        "OPENBLAS_NUM_THREADS": "1",
    }
    order = {"path": [os.path.dirname(PACKAGE), *map(str, sys.path)], "wanted": wanted, "target": target}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _START, json.dumps(order)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment,
    )
