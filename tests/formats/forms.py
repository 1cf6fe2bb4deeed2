"""Ways in which people save a puzzle by hand or from a script. Each is a function from a puzzle to text."""

import json
from itertools import zip_longest


def lines(clues, gap=" "):
    return "".join((gap.join(map(str, clue)) or "0") + "\n" for clue in clues)


def lists(clues):
    return [list(clue) for clue in clues]


def padded(clues, filler=0):
    most = max(1, *map(len, clues))
    return [[filler] * (most - len(clue)) + list(clue) for clue in clues]


def sheet(rows, gap=","):
    return "".join(gap.join(map(str, row)) + "\n" for row in rows)


def numbered(clues, form, start=1):
    return "".join(form.format(at, text) + "\n" for at, text in enumerate(lines(clues).splitlines(), start))


def number_per_cell(puzzle, empty=(), gap=",", blank=""):
    left = padded([clue or empty for clue in puzzle.rows], blank)
    top = zip(*padded([clue or empty for clue in puzzle.columns], blank), strict=True)
    above = [[blank] * len(left[0]) + list(level) for level in top]
    return sheet(above + [clue + [blank] * puzzle.width for clue in left], gap)


def aligned_outwards(puzzle):
    left = [
        list(clue) for clue in zip(*zip_longest(*(c or [0] for c in puzzle.rows), fillvalue=""), strict=True)
    ]
    top = zip_longest(*(clue or [0] for clue in puzzle.columns), fillvalue="")
    return "My puzzle\n" + sheet([[""] * len(left[0]) + list(level) for level in top] + left, ";")


def clue_per_cell(puzzle, gap=" "):
    rows, columns = (
        [f'"{text}"' for text in lines(clues, gap).splitlines()] for clues in (puzzle.rows, puzzle.columns)
    )
    return sheet([["", *columns]] + [[clue] + [""] * puzzle.width for clue in rows])


def minizinc(name, clues):
    table = padded(clues)
    body = sheet([[*row, ""] for row in table]).rstrip(",\n")
    return (
        f"{name}s = {len(clues)};\n{name}_rule_len = {len(table[0])}; % the longest\n"
        f"{name}_rules = array2d(1..{name}s, 1..{name}_rule_len,\n [\n{body}\n ]);\n\n"
    )


def yaml(clues):
    return "".join("- " + ("- " + "\n  - ".join(map(str, clue)) if clue else "[]") + "\n" for clue in clues)


def bars(clues):
    return "[| " + " | ".join(", ".join(map(str, row)) for row in padded(clues)) + " |]"


def in_fives(clues):
    return "\n".join(lines(clues[at : at + 5]) for at in range(0, len(clues), 5))


BLOCKS = {
    "blank line": lambda a, b: f"{lines(a)}\n{lines(b)}",
    "tabs": lambda a, b: lines(a, "\t") + "\n" + lines(b, "\t") + "\n",
    "commas and a rule": lambda a, b: f"{lines(a, ',')}---\n{lines(b, ',')}",
    "hash": lambda a, b: f"{lines(a)}#\n{lines(b)}",
    "word": lambda a, b: f"Puzzle 12\n\n{lines(a)}\nSEPARATOR\n\n{lines(b)}",
    "size": lambda a, b: f"{len(a)} {len(b)}\n{lines(a)}\n{lines(b)}",
    "other size": lambda a, b: f"{len(b)}x{len(a)}\n{lines(a)}*\n{lines(b)}",
    "brackets": lambda a, b: f"{lists(a)}\n{lists(b)}\n",
    "a line each": lambda a, b: "".join(",".join(lines(c).splitlines()) + "\n" for c in (a, b)),
    "padded": lambda a, b: f"{sheet(padded(a), ' ')}\n{sheet(padded(b), ' ')}",
}
"""From the first block's clues and the second's."""

NONOGRAMS = {
    "number per cell": number_per_cell,
    "number per cell, with 0": lambda p: number_per_cell(p, (0,), "\t"),
    "dotted margins": lambda p: number_per_cell(p, (0,), " ", "."),
    "aligned outwards": aligned_outwards,
    "clue per cell": clue_per_cell,
    "clue per cell, with commas": lambda p: clue_per_cell(p, ", "),
    "clues typed downwards": lambda p: clue_per_cell(p, "_").replace("_", "\n"),
    "Markdown table": lambda p: (
        "| "
        + "".join(f"|{clue}" for clue in lines(p.columns).splitlines())
        + f"|\n|{'-|' * (p.width + 1)}\n"
        + "".join(f"|{clue}|{' |' * p.width}\n" for clue in lines(p.rows).splitlines())
    ),
    "typed Python": lambda p: f"rows: list[list[int]] = {lists(p.rows)}\ncols: Tuple[int, ...] = {p.columns}",
    "Rust": lambda p: f"let rows = {lists(p.rows)};\nlet cols = {lists(p.columns)};".replace("[", "vec!["),
    "padded with -1": lambda p: "".join(
        f"{key} = {[[*clue, -1] for clue in padded(getattr(p, key), -1)]};\n" for key in ("rows", "columns")
    ),
    "JSON picture": lambda p: json.dumps({"grid": ["".join(".#"[c] for c in row) for row in p.solution]}),
    "JSON under data": lambda p: json.dumps({"data": {"puzzle": {"rows": p.rows, "cols": p.columns}}}),
    "savetxt": lambda p: sheet(([f"{cell:.18e}" for cell in row] for row in p.solution), " "),
    "Python": lambda p: f"# a cat\nROWS = {lists(p.rows)}  # 1 to n\nCOLS = {p.columns}\n",
    "Python with sizes": lambda p: (
        f"width = {p.width}\nheight = {p.height}\n"
        f"col_clues = {lists(p.columns)}\nrow_clues = {lists(p.rows)}\n"
    ),
    "Python dict": lambda p: str({"name": "cat", "rows": lists(p.rows), "columns": lists(p.columns)}),
    "JavaScript": lambda p: f"let p = {{\n rowHints: {lists(p.rows)},\n colHints: {lists(p.columns)},\n}};\n",
    "Java": lambda p: f"int[][] rows = {lists(p.rows)};\nint[][] cols = {lists(p.columns)};\n".translate(
        str.maketrans("[]", "{}")
    ).replace("int{}{}", "int[][]"),
    "MiniZinc": lambda p: minizinc("row", p.rows) + minizinc("col", p.columns),
    "MiniZinc with bars": lambda p: f"X = {p.width};\nrows = {bars(p.rows)};\ncols = {bars(p.columns)};\n",
    "YAML": lambda p: f"columns:\n{yaml(p.columns)}rows:\n{yaml(p.rows)}",
    "YAML with brackets": lambda p: "".join(
        f"{key}:\n" + "".join(f"  - {list(clue)}\n" for clue in getattr(p, key))
        for key in ("rows", "columns")
    ),
    "prompt": lambda p: (
        f"Solve this {p.width}x{p.height} nonogram.\n\nRow clues (top to bottom):\n"
        f"{numbered(p.rows, 'Row {}: {}')}\nColumns:\n{numbered(p.columns, 'Column {}: {}')}\nUse # and .\n"
    ),
    "Markdown": lambda p: (
        f"## Rows\n{numbered(p.rows, '{}. {}')}\n## Columns\n{numbered(p.columns, '{}. {}')}"
    ),
    "bullets": lambda p: numbered(p.rows, "- **R{}**: {}", 0) + numbered(p.columns, "- **C{}**: {}", 0),
    "headings": lambda p: f"Row clues:\n{lines(p.rows)}\nColumn clues:\n{lines(p.columns, ', ')}",
    "sections": lambda p: (
        f"[Dimensions]\n{p.height}\n{p.width}\n[Row clues]\n{lines(p.rows)}[Column clues]\n{lines(p.columns)}"
    ),
    "a line each": lambda p: "".join(
        f"{key}: {' | '.join(lines(getattr(p, key)).splitlines())}\n" for key in ("rows", "columns")
    ),
    "JSON hints": lambda p: json.dumps(
        {"rows": p.height, "cols": str(p.width), "rowHints": p.rows, "column_hints": p.columns}, indent=1
    ),
    "JSON wrapper": lambda p: json.dumps(
        {"version": "1.2", "data": {"levels": [{"left": padded(p.rows), "top": padded(p.columns)}]}}
    ),
    "X is blank": lambda p: sheet(["X■"[cell] for cell in row] for row in p.solution).replace(",", ""),
    "sized picture": lambda p: f"{p.height} {p.width}\n" + sheet(p.solution, " "),
    "pandas picture": lambda p: data_frame(p.solution.tolist()),
}


def data_frame(rows, names=None, start=0):
    header = ["", *(names or range(len(rows[0])))]
    return sheet([header] + [[at, *row] for at, row in enumerate(rows, start)])


def dotted(puzzle, blank="."):
    return [[number or blank for number in row] for row in puzzle.clues.tolist()]


NURIKABES = {
    "pandas": lambda p: data_frame(p.clues.tolist()),
    "pandas with NaN": lambda p: data_frame([[float(n) or "" for n in row] for row in p.clues.tolist()]),
    "pandas with no index": lambda p: sheet([range(p.width), *p.clues]),
    "pandas with no header": lambda p: sheet([at, *row] for at, row in enumerate(p.clues)),
    "R": lambda p: data_frame(p.clues.tolist(), [f'"V{at + 1}"' for at in range(p.width)], 1),
    "lettered columns": lambda p: sheet(["ABCDEFGHIJ"[: p.width], *dotted(p, "")]),
    "Markdown": lambda p: "".join(f"|{'|'.join(map(str, row))}|\n" for row in dotted(p, " ")).replace(
        "\n", f"\n|{'-|' * p.width}\n", 1
    ),
    "JSON text": lambda p: json.dumps({"board": [list(map(str, row)) for row in dotted(p, "")]}),
    "sheet": lambda p: sheet(dotted(p, "")),
    "two sides": lambda p: f"{p.height}\n{p.width}\n{sheet(dotted(p), ' ')}",
    "framed": lambda p: (
        "┌───┐\n" + "".join(f"│{''.join(map(str, row))}│\n" for row in dotted(p, " ")) + "└───┘\n"
    ),
    "lists": lambda p: json.dumps(p.clues.tolist(), indent=1),
    "Python lists": lambda p: str(p.clues.tolist()),
    "NumPy": lambda p: str(p.clues),
    "JSON grid": lambda p: json.dumps({"rows": p.height, "cols": p.width, "grid": p.clues.tolist()}),
    "Python": lambda p: f"board = {p.clues.tolist()}\n",
}
