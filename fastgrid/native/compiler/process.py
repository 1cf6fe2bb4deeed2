"""The compiler's process: Numba makes LLVM code, unoptimised, and LLVM optimises each kernel whole."""

import gc
import pickle
import sys
from importlib import import_module
from typing import Any

import llvmlite.binding as llvm

from fastgrid.native.compiler.entries import argument_type, entry_module
from fastgrid.native.compiler.functions import dispatcher_of
from fastgrid.native.compiler.modules import linked, stop_at_llvm
from fastgrid.native.kernels import Kernel
from fastgrid.native.objects import Target
from fastgrid.native.variants import Variant


def main(wanted: list[tuple[str, str]], target: list[Any]) -> None:
    """Compile variants, given by name and symbol, and write their object code to standard output."""
    gc.set_threshold(100_000)
    stop_at_llvm()
    for name, _ in wanted:
        import_module(name.rpartition(".")[0])
    variants = {variant.name: variant for kernel in Kernel.every for variant in kernel.variants}
    codes = {symbol: _object_code(variants[name], symbol, Target(*target)) for name, symbol in wanted}
    # Under PYTHONUNBUFFERED, `sys.stdout.buffer` loses the rest of a write that Ctrl-Z interrupts.
    with open(sys.stdout.fileno(), "wb", closefd=False) as reply:
        pickle.dump(codes, reply)
    gc.freeze()


def _object_code(variant: Variant, symbol: str, target: Target) -> bytes:
    dispatcher = dispatcher_of(variant.function)
    arguments = tuple(argument_type(text, variant.clue_bits) for text in variant.arguments)
    dispatcher.compile(arguments)
    compiled = dispatcher.overloads[arguments]
    module = linked(entry_module(compiled, symbol), compiled.library)
    for value in (*module.functions, *module.global_variables):
        if value.name != symbol and not value.is_declaration:
            value.linkage = "internal"
    placing = {"reloc": "pic", "codemodel": "small"} if target.for_library else {"jit": True}
    machine = llvm.Target.from_triple(module.triple).create_target_machine(
        target.cpu, target.features, 3, **placing
    )
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False  # as Numba has them
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    code: bytes = machine.emit_object(module)
    return code
