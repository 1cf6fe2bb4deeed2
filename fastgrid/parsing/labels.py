"""What the labels in other people's files mean: `rowHints`, `col_rules`, `Row clues`, `numCols`."""

import re
from functools import lru_cache

SIDES = {"rows": "height", "columns": "width"}
"""The side that counts each list of clues."""

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST = 200

_LINES = dict.fromkeys(("row", "rows", "zeilen", "lignes", "filas", "wiersze"), "rows")
_LINES |= dict.fromkeys(
    ("col", "cols", "column", "columns", "spalten", "colonnes", "columnas", "kolumny"), "columns"
)
_EDGES = {"left": "rows", "side": "rows", "top": "columns", "r": "rows", "c": "columns"}
_AXES = {"horizontal", "vertical", "hor", "ver", "horiz", "vert"}
_CLUES = {"clue", "hint", "rule", "constraint", "block", "run", "number", "sequence", "label", "value"}
_CLUES |= {"data", "info", "spec", "group", "segment", "header", "key", "list", "tip", "def", "restriction"}
_FILLERS = {"the", "for", "of", "each", "are", "is", "const", "let", "var", "int", "final", "static", "val"}
_FILLERS |= {"self", "my", "puzzle", "nonogram", "grid", "board", "and", "here", "letting", "be"}
_COUNTS = {"n", "num", "nb", "count", "no"}
_WHOLE = {"width": "width", "w": "width", "height": "height", "h": "height"}
_WHOLE |= {"ncols": "width", "nrows": "height", "size": "size", "dimensions": "size"}
_WHOLE |= dict.fromkeys(("grid", "board", "puzzle", "cells", "matrix", "nurikabe", "clues"), "grid")
_WHOLE |= dict.fromkeys(("solution", "picture", "image", "goal"), "picture")
_WHOLE |= dict.fromkeys(("givens", "given"), "givens")
_WHOLE |= dict.fromkeys(("palette", "colors", "colours", "colormap", "swatches"), "palette")


def meaning(label: str) -> str | None:
    """Return `rows`, `columns`, `width`, `height`, `size`, `grid`, `picture`, `givens` or `palette`.

    `axis` is a label that people use for either list. Any other label gives None.
    """
    return _meaning(label) if len(label) <= _LONGEST else None


@lru_cache(1024)
def _meaning(label: str) -> str | None:
    every = [word.lower() for word in _WORD.findall(label)]
    words = [word for word in every if word not in _FILLERS] or every[-1:]
    if len(words) == 1 and words[0] in _WHOLE:
        return _WHOLE[words[0]]
    if "palette" in words:
        return "palette"
    if every[:2] == ["number", "of"]:
        words[0] = "num"
    named = [word for word in words if word.removesuffix("s") not in _CLUES and word != "counts"]
    if len(named) == 2 and len(counted := set(named) - _COUNTS) == 1:
        return {"rows": "height", "columns": "width"}.get(_LINES.get(counted.pop(), ""))
    if len(lines := {_LINES[word] for word in named if word in _LINES}) == 1:
        return lines.pop() if all(word in _LINES or word in _AXES for word in named) else None
    if len(named) == 1:
        return "axis" if named[0] in _AXES else _EDGES.get(named[0])
    return None
