"""The systems that the engine can be built for."""

import platform
import sys
from typing import NamedTuple, Self

import click

_PROCESSORS = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}
# By a word of a triple: Zig's name for the system, LLVM's, and the shared library's file.
_SYSTEMS = {
    "musl": ("linux-musl", "unknown-linux-musl", "libfastgrid.so"),
    "linux": ("linux-gnu.2.17", "unknown-linux-gnu", "libfastgrid.so"),
    "windows": ("windows-gnu", "w64-windows-gnu", "fastgrid.dll"),
    "macos": ("macos.11.0", "apple-macosx11.0", "libfastgrid.dylib"),
}
_SPELLINGS = {"darwin": "macos", "mingw32": "windows"}

HOST = f"{platform.machine().lower()}-{sys.platform}"


class Cpu(NamedTuple):
    """What the kernels are compiled for, in LLVM's words."""

    triple: str
    name: str
    features: str = ""
    level: int = 3
    """Of optimisation. Only at 3 are loops vectorised."""


class Platform(NamedTuple):
    compiler: tuple[str, ...]
    """The command that compiles and links C for it."""
    cpus: tuple[Cpu, ...]
    """One that stands for any, and then perhaps one with AVX2. The library chooses when it runs."""
    shared: str = ""
    is_checked: bool = False

    def checked(self) -> Self:
        """The same with bounds checks. Zig has no AddressSanitizer, so this takes the system's compiler."""
        compiler = ("cc", "-O1", "-g", "-fsanitize=address")
        return self._replace(compiler=compiler, cpus=(self.cpus[0]._replace(level=2),), is_checked=True)


def zig(*arguments: str) -> tuple[str, ...]:
    return sys.executable, "-m", "ziglang", *arguments


def platform_named(triple: str) -> Platform:
    """Take a triple as Zig, LLVM or Rust spells it."""
    first, *words = (_SPELLINGS.get(word, word) for word in triple.lower().split("-"))
    processor, system = _PROCESSORS.get(first), next((name for name in _SYSTEMS if name in words), None)
    if processor is None or system is None or {"android", "msvc"} & set(words):
        raise click.BadParameter(
            f"{triple!r} is not x86_64 or aarch64, with -linux-gnu, -linux-musl, -windows-gnu or -macos",
            param_hint="--target",
        )
    for_zig, for_llvm, shared = _SYSTEMS[system]
    names = ("x86-64", "x86-64-v3") if processor == "x86_64" else ("generic",)
    compiler = zig("cc", f"--target={processor}-{for_zig}", "-mcpu=baseline", "-O3", "-g0")
    return Platform(compiler, tuple(Cpu(f"{processor}-{for_llvm}", name) for name in names), shared)


_FEATURES = "simd128", "bulk-memory", "sign-ext", "nontrapping-fptoint"

WEBASSEMBLY = Platform(
    zig("cc", "--target=wasm32-wasi", "-O2", "-g0", *(f"-m{feature}" for feature in _FEATURES)),
    (Cpu("wasm32-unknown-wasi", "generic", ",".join(f"+{name}" for name in _FEATURES), 2),),
)
