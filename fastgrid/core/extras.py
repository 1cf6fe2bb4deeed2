"""Optional dependencies, and how to install them."""

import shlex
import sys
from importlib.util import find_spec

from fastgrid.core.errors import InputError

EXTRAS = {
    "pdf": ("fpdf2>=2.8", "uharfbuzz>=0.39"),
    "serve": ("fastapi>=0.110", "uvicorn>=0.30,<0.59", "httptools>=0.6", "fastapi-offline>=1.7"),
    "parquet": ("pyarrow>=16",),
    "art": ("fontawesomefree>=6.6,<7", "resvg-py>=0.5"),
    "plot": ("matplotlib>=3.8.4",),
    "dask": ("distributed>=2025.1",),
    "gymnasium": ("gymnasium>=1.1",),
    "reasoning-gym": ("reasoning-gym>=0.1.25",),
}
"""As in pyproject.toml."""

_MODULES = {"pdf": ("fpdf", "uharfbuzz"), "art": ("fontawesomefree", "resvg_py")}


def has_extra(extra: str) -> bool:
    """Whether the pdf or art extra is installed. It imports nothing."""
    return all(map(find_spec, _MODULES[extra]))


def install_command(*extras: str) -> str:
    """Name the packages themselves: asking pip for `.[extra]` would build fastgrid again."""
    return shlex.join(["pip", "install", *(package for extra in extras for package in EXTRAS[extra])])


def missing_extra(job: str, extra: str) -> InputError:
    python = shlex.quote(sys.executable or "python")
    return InputError(f"{job} needs the {extra} extra: run `{python} -m {install_command(extra)}`")
