"""The page's table of kinds, as a JavaScript module. It is all that the page knows of any kind."""

import io
from collections.abc import Iterator
from contextlib import suppress

from fastgrid.bulk.writing import write
from fastgrid.core.errors import InputError
from fastgrid.core.extras import has_extra
from fastgrid.core.kinds import KINDS, declaration, puzzle_class
from fastgrid.formats import table
from fastgrid.formats.records.jsonl import dumps
from fastgrid.server.limits import Limits


def kinds_script(limits: Limits) -> str:
    kinds = {}
    for name in KINDS:
        kind = declaration(name)
        kinds[name] = {
            "title": kind.title,
            "rules": kind.brief_rules,
            "clueKeys": list(puzzle_class(name)._CLUES),
            "cellNames": kind.board.cell_names,
            "penNames": kind.board.pen_names,
            "cluesInCells": kind.board.clues_in_cells,
            "squares": dict(kind.board.squares),
            "menus": {
                option.name: [item for item in option.menu if not item.extra or has_extra(item.extra)]
                for option in kind.options
                if option.menu
            },
            "formats": dict(_formats(name)),
        }
    return f"export const KINDS = {dumps(kinds)};\nexport const MOST_SIDE = {limits.side};\n"


def _formats(kind: str) -> Iterator[tuple[str, str]]:
    """Yield each format that can hold a puzzle of this kind, with its suffix."""
    yield from ((name, f".{name}") for name in ("png", "svg", *["pdf"] * has_extra("pdf")))
    example = puzzle_class(kind)(**declaration(kind).example)
    for name in table.WRITABLE:
        with suppress(InputError):
            write(example, io.BytesIO(), format=name)
            yield name, (*table.FORMATS[name].suffixes, ".txt")[0]
