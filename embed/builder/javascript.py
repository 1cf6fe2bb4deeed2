"""The npm package."""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import fastgrid
from embed.builder import tables
from embed.builder.cache import ROOT
from embed.builder.objects import engine_objects
from embed.builder.targets import WEBASSEMBLY

_SOURCES = ROOT / "embed" / "js"
_STACK_BYTES = 2 << 20


def build(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as work:
        exported = '-DFASTGRID_API=__attribute__((visibility("default")))'
        objects = engine_objects(WEBASSEMBLY, Path(work), [exported])
        link = [*WEBASSEMBLY.compiler, exported, f"-I{ROOT / 'embed/c'}", str(_SOURCES / "host.c")]
        # The stack comes first in memory, so that an overflow traps.
        flags = ["-mexec-model=reactor", "-rdynamic", "-s", f"-Wl,-z,stack-size={_STACK_BYTES}"]
        subprocess.run([*link, *objects, *flags, "-o", folder / "fastgrid.wasm"], check=True)
    for source in (
        *_SOURCES.glob("*.js"),
        *_SOURCES.glob("*.d.ts"),
        _SOURCES / "README.md",
        ROOT / "LICENSE",
    ):
        shutil.copy(source, folder)
    (folder / "tables.js").write_text(tables.module())
    package = json.loads((_SOURCES / "package.json").read_text()) | {"version": fastgrid.__version__}
    (folder / "package.json").write_text(json.dumps(package, indent=2) + "\n")
