"""The page's table of kinds, as a JavaScript module. It is all that the page knows of any kind."""

from collections.abc import Callable, Mapping

from fastgrid.core.extras import has_extra
from fastgrid.core.kinds import KINDS, declaration, puzzle_class
from fastgrid.formats.records.jsonl import dumps


def kinds_script(
    most_side: int, has_extra: Callable[[str], bool] = has_extra, pack: Mapping[str, str] | None = None
) -> str:
    """`pack` has the `name` and `url` of the puzzles that a page with no server opens with."""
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
        }
    exports = {"KINDS": kinds, "MOST_SIDE": most_side, "PACK": pack}
    return "".join(f"export const {name} = {dumps(value)};\n" for name, value in exports.items())
