"""What a build keeps in `build/embed` for the next one."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
_FOLDER = ROOT / "build" / "embed"


def cached(name: str, inputs: object, make: Callable[[Path], object]) -> Path:
    """Return a file that `make` writes, unless it has done so for the same inputs. It is whole or absent."""
    path = _FOLDER / f"{sha256(repr(inputs).encode()).hexdigest()[:32]}-{name}"
    if not path.exists():
        _FOLDER.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=_FOLDER) as aside:
            make(Path(aside, name))
            os.replace(Path(aside, name), path)
    return path
