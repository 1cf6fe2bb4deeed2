"""The C library."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from embed.builder.cache import ROOT
from embed.builder.objects import engine_objects
from embed.builder.targets import Platform, zig


def build(folder: Path, platform: Platform) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shared, exported = platform.shared, '__attribute__((visibility("default")))'
    naming = [f"-Wl,-soname,{shared}", "-Wl,--no-undefined", "-Wl,--gc-sections"]
    if shared.endswith(".dll"):
        naming, exported = [], "__declspec(dllexport)"
    elif shared.endswith(".dylib"):
        naming = [f"-Wl,-install_name,@rpath/{shared}", "-Wl,-dead_strip"]
    with TemporaryDirectory() as temporary:
        work, flags = Path(temporary), ["-fPIC", f"-DFASTGRID_API={exported}"]
        objects = [path.name for path in engine_objects(platform, work, flags)]
        subprocess.run(zig("ar", "rcs", "libfastgrid.a", *objects), check=True, cwd=work)
        link = [*platform.compiler, "-shared", *objects, "-lm", *naming, "-o", shared]
        subprocess.run(link, check=True, cwd=work)
        for made in (work / "libfastgrid.a", work / shared):
            shutil.copy(made, folder)
        for imports in work.glob("*.lib"):  # what Windows programs link with, to use the DLL
            shutil.copy(imports, folder / "fastgrid.lib")
    for source in ("embed/c/fastgrid.h", "embed/c/example.c", "LICENSE"):
        shutil.copy(ROOT / source, folder)
