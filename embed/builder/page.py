"""The page with no server: the server's page, with the npm package as its back end."""

import shutil
from pathlib import Path
from typing import Any

import fastgrid
from fastgrid.core.errors import InputError
from fastgrid.formats.records.jsonl import dumps
from fastgrid.server.declared import kinds_script
from fastgrid.server.limits import Limits

_PAGE = Path(fastgrid.__file__).parent / "server" / "page"
_BACK_END = Path(__file__).parents[1] / "page"
_PACK = "page/pack.json"


def records_of(pack: Path) -> list[dict[str, Any]]:
    """Read a file in any format. Explanations are left out: they are large, and the page makes its own."""
    records = []
    for number, puzzle in enumerate(fastgrid.read(pack), 1):
        if max(puzzle.width, puzzle.height) > Limits.side:
            raise InputError(f"puzzle {number} has a side past the page's limit of {Limits.side}", str(pack))
        records.append({key: value for key, value in puzzle.as_record().items() if key != "steps"})
    if not records:
        raise InputError("it has no puzzles", str(pack))
    return records


def lay_out(folder: Path, package: Path, records: list[dict[str, Any]], name: str) -> None:
    """Write the page around a built npm package. It opens with the records, as a pack of this name."""
    (folder / "engine").mkdir(parents=True, exist_ok=True)
    for source in (*package.glob("*.js"), package / "fastgrid.wasm", package / "LICENSE"):
        shutil.copy(source, folder / "engine")
    for sources in (_PAGE, _BACK_END):
        shutil.copytree(sources, folder / "page", dirs_exist_ok=True)
    (folder / "page" / "index.html").replace(folder / "index.html")
    pack = {"name": name, "url": _PACK} if records else None
    # The extras are Python packages.
    (folder / "page" / "kinds.js").write_text(kinds_script(Limits.side, lambda extra: False, pack), "utf-8")
    if records:
        (folder / _PACK).write_text(dumps(records), "utf-8")
    else:
        (folder / _PACK).unlink(missing_ok=True)
