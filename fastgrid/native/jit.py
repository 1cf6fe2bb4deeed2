"""Kernels compiled for the CPU at hand, and loaded into this process."""

import os
from functools import cache
from threading import Lock
from typing import Any

import llvmlite.binding as llvm

from fastgrid.core.compile_time import compiling_now
from fastgrid.core.forks import holding_off_forks
from fastgrid.core.notices import notify
from fastgrid.native import store
from fastgrid.native.choice import wants_checks
from fastgrid.native.objects import Target, object_code, symbol_of
from fastgrid.native.variants import Variant

_lock = Lock()
_addresses: dict[str, int] = {}


@cache
def host() -> Target:
    """The CPU at hand, or the one that Numba's own setting names."""
    if named := os.environ.get("NUMBA_CPU_NAME"):
        return Target(named, os.environ.get("NUMBA_CPU_FEATURES", ""), wants_checks(), False)
    return Target(llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten(), wants_checks(), False)


def address(variant: Variant) -> int:
    """Return a variant's entry point."""
    with holding_off_forks(), compiling_now(), _lock:
        symbol, folders = symbol_of(variant, host()), store.user_folders()
        if symbol not in _addresses:
            if (code := store.read(folders, symbol)) is None:
                notify("compiling for this CPU, once; `fastgrid warmup` does it all ahead")
                code = object_code([variant], host(), folders)[symbol]
            _loader().add_object_file(llvm.ObjectFileRef.from_data(code))
            _loader().finalize_object()
            _addresses[symbol] = _loader().get_function_address(symbol)
        return _addresses[symbol]


@cache
def _loader() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
