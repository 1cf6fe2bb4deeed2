"""Compiling every kernel ahead of its use, for the CPU at hand."""

from fastgrid.core.errors import OutputError
from fastgrid.native import jit, store
from fastgrid.native.kernels import Kernel
from fastgrid.native.objects import import_kernels, object_code


def warm_up() -> None:
    """Fill the JIT's cache."""
    folders = store.user_folders()
    if not store.write(folders, "writable", b""):
        raise OutputError(
            f"cannot keep compiled code in {' or '.join(map(str, folders))}; set NUMBA_CACHE_DIR"
        )
    import_kernels()
    object_code([variant for kernel in Kernel.every for variant in kernel.variants], jit.host(), folders)
