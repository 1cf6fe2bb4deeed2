"""The Numba kernels that the engine runs, as one object file for each CPU.

Numba makes LLVM code once, for every target. In one module, the kernels share the functions that they have
in common, which leaves a third of the size that they have apart.
"""

import os
import re
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from embed.builder.cache import cached
from embed.builder.targets import Cpu
from fastgrid.core.kinds import KINDS
from fastgrid.engine.calls import kernels_of
from fastgrid.native.objects import Target, symbol_of
from fastgrid.native.variants import Variant

_SHIFTS = Path(__file__).with_name("shifts.ll")
_SHIFT = re.compile(r"= (shl|lshr)[a-z ]* <8 x i32> (%\S+), (%\S+)$", re.M)
_CALL = r"= call <8 x i32> @lanes_\1(<8 x i32> \2, <8 x i32> \3)"


def _variants_of(kind: str) -> list[Variant]:
    """Return each kernel for int32 clues, and then for int64. One that takes no clues serves as both."""
    names = (name.rpartition(".") for name in kernels_of(kind))
    kernels = [getattr(import_module(module), function) for module, _, function in names]
    return [kernel.variants[end] for kernel in kernels for end in (0, -1)]


_EVERY = list(dict.fromkeys(variant for kind in KINDS for variant in _variants_of(kind)))


def symbols_of(kind: str, cpu: Cpu) -> list[str]:
    return [_symbol(_EVERY.index(variant), cpu) for variant in _variants_of(kind)]


def _symbol(number: int, cpu: Cpu) -> str:
    return f"fastgrid_kernel_{number}_{cpu.name.replace('-', '_')}"


def intermediate(checked: bool) -> Path:
    """Return the unoptimised bitcode. A process can make it only with bounds checks, or only without."""

    def make(path: Path) -> None:
        os.environ.update(NUMBA_OPT="0", NUMBA_BOUNDSCHECK=str(int(checked)))  # Numba reads these on import
        from fastgrid.native.compiler.entries import argument_type, entry_module
        from fastgrid.native.compiler.functions import dispatcher_of
        from fastgrid.native.compiler.modules import linked, stop_at_llvm

        stop_at_llvm()
        whole = llvm.parse_assembly("")
        for number, variant in enumerate(_EVERY):
            dispatcher = dispatcher_of(variant.function)
            arguments = tuple(argument_type(text, variant.clue_bits) for text in variant.arguments)
            dispatcher.compile(arguments)
            compiled = dispatcher.overloads[arguments]
            module = linked(entry_module(compiled, f"entry_{number}"), compiled.library)
            for value in (*module.functions, *module.global_variables):
                if not value.is_declaration and value.linkage.name == "external":
                    value.linkage = "weak_odr"  # so that the copies of a function become one
            whole.link_in(module)
        path.write_bytes(whole.as_bitcode())

    digests = [symbol_of(variant, Target("", "", checked, True)) for variant in _EVERY]
    return cached("kernels.bc", digests, make)


def object_file(bitcode: Path, cpu: Cpu) -> Path:
    def make(path: Path) -> None:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        module = llvm.parse_bitcode(bitcode.read_bytes(), llvm.create_context())
        for value in (*module.functions, *module.global_variables):
            if value.name.startswith("entry_"):
                value.name = _symbol(int(value.name.removeprefix("entry_")), cpu)
                value.linkage, value.visibility = "external", "hidden"
            elif not value.is_declaration:
                value.linkage = "internal"
        is_wasm = cpu.triple.startswith("wasm")
        machine = llvm.Target.from_triple(cpu.triple).create_target_machine(
            cpu.name, cpu.features, cpu.level, "static" if is_wasm else "pic", "small"
        )
        module.triple, module.data_layout = cpu.triple, str(machine.target_data)
        tuning = llvm.create_pipeline_tuning_options(speed_level=cpu.level)
        tuning.loop_vectorization, tuning.slp_vectorization = cpu.level == 3, False
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
        path.write_bytes(machine.emit_object(_with_quick_shifts(module, machine) if is_wasm else module))

    return cached("kernels.o", (bitcode.name, cpu, Path(__file__).read_bytes(), _SHIFTS.read_bytes()), make)


def _with_quick_shifts(module: Any, machine: Any) -> Any:
    """Put the functions of `shifts.ll` in place of the shifts whose lanes have different counts."""

    def rewritten(function: str) -> str:
        spread = set(re.findall(r"(%\S+) = shufflevector .* zeroinitializer$", function, re.M))
        return _SHIFT.sub(lambda found: found[0] if found[3] in spread else found.expand(_CALL), function)

    text = "\ndefine ".join(map(rewritten, str(module).split("\ndefine ")))
    module = llvm.parse_assembly(text + _SHIFTS.read_text(), llvm.create_context())
    inliner = llvm.create_new_module_pass_manager()
    inliner.add_always_inliner_pass()
    inliner.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    return module
