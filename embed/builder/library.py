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
    windows, apple = platform.shared.endswith(".dll"), platform.shared.endswith(".dylib")
    exported = "__declspec(dllexport)" if windows else '__attribute__((visibility("default")))'
    if apple:
        naming = [f"-Wl,-install_name,@rpath/{platform.shared}", "-Wl,-dead_strip"]
    else:
        naming = (
            [] if windows else [f"-Wl,-soname,{platform.shared}", "-Wl,--no-undefined", "-Wl,--gc-sections"]
        )
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        objects = [
            path.name for path in engine_objects(platform, work, ["-fPIC", f"-DFASTGRID_API={exported}"])
        ]
        subprocess.run(zig("ar", "rcs", "libfastgrid.a", *objects), check=True, cwd=work)
        link = [*platform.compiler, "-shared", *objects, "-lm", *naming, "-o", platform.shared]
        subprocess.run(link, check=True, cwd=work)
        for made in (work / "libfastgrid.a", work / platform.shared, *work.glob("*.lib")):
            shutil.copy(made, folder)
    for source in ("embed/c/fastgrid.h", "embed/c/example.c", "LICENSE"):
        shutil.copy(ROOT / source, folder)
