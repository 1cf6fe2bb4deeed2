"""LLVM modules for what Numba compiles, with none of Numba's own optimising, linking or machine code.

Numba would make machine code for every function together with all that it calls, and none of it is ever run.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen


class _Unlinked(JITCodeLibrary):
    """Holds the code of one function, and knows the libraries of those that it calls."""

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


def stop_at_llvm() -> None:
    """From now on, nothing that Numba compiles in this process can be called."""
    JITCPUCodegen._library_class = _Unlinked
    JITCPUCodegen.set_env = lambda *_: None


def linked(entry: Any, library: Any) -> Any:
    """Return one module with an entry point, a library, and every library that this reaches."""
    module, libraries = llvm.parse_assembly(str(entry)), [library]
    for caller in libraries:
        libraries += [
            called for called in dict.fromkeys(caller._linking_libraries) if called not in libraries
        ]
        module.link_in(caller._final_module, preserve=True)
    return module
