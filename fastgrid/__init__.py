"""Solve and mass-generate Nonogram and Nurikabe puzzles.

The public names are listed in `__init__.pyi`. Each is imported on first use, so importing this package costs
next to nothing.
"""

import os as _os
from importlib.machinery import PathFinder as _PathFinder

__version__ = "0.3.0"

# In a checkout's folder, Python takes the checkout over an installed copy, though it has no compiled modules.
_checkout, _native = _os.path.dirname(__path__[0]), f"{__path__[0]}/native"
if _os.path.exists(f"{_checkout}/setup.py") and not _PathFinder.find_spec("_calling", [_native]):
    raise ImportError(
        f"fastgrid's checkout in {_checkout} is not built: "
        "run `pip install -e .` there, or start Python in another folder"
    )

import lazy_loader as _lazy_loader

from fastgrid.core import forks as _forks  # its hooks must be in place before anything is imported lazily
from fastgrid.core import moved as _moved

_moved.install()
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
