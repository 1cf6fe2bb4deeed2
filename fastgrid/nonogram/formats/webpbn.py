"""The XML of webpbn.com."""

import re
from collections.abc import Iterable, Iterator
from reprlib import repr as short

from fastgrid.core.errors import InputError
from fastgrid.core.grids import to_strings
from fastgrid.core.palette import Colour, Palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import NO_HIDDEN, NO_TRIANGLES, only_nonogram, parse_clue
from fastgrid.nonogram.formats.colours import ColourTable, Runs, letters_of
from fastgrid.nonogram.model import Nonogram, as_pairs
from fastgrid.parsing.format import CREDIT
from fastgrid.parsing.lines import Lines
from fastgrid.parsing.markup import Element

TEXTS = ("source", "id", "title", "author", "authorid", "copyright", "description", "note")

_GRIDS = {"goal": "solution", "saved": "state"}
_PLAIN = Colour(".", "fff", "white"), Colour("X", "000", "black")
_UNNAMED = re.compile(r"colour[0-9]+")
_CELL = re.compile(r"\[[^][]*+\]|.")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def recognises(lines: Lines) -> bool:
    return lines.opens_with(re.compile(r"<(\?xml|!doctype|!--|puzzle|legup)", re.IGNORECASE).match)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n'
    for puzzle in puzzles:
        yield opening + _text(only_nonogram(puzzle, "webpbn XML"))
        opening = ""
    yield opening + "</puzzleset>\n"


def _text(puzzle: Nonogram) -> str:
    from xml.sax.saxutils import escape, quoteattr  # it brings in urllib and ssl, which are slow to import

    lines = []
    for key, tag, lead in [*((key, key, "") for key in TEXTS), ("credit", "note", CREDIT)]:
        if (value := puzzle.meta.get(key)) is not None:
            words = escape(_NOT_XML.sub("\ufffd", str(value)), {"\r": "&#13;"})
            lines.append(f"<{tag}>{lead}{words}</{tag}>")
    palette = _writable(puzzle.palette) if puzzle.palette else _PLAIN
    names, chars = [quoteattr(colour.name or "") for colour in palette], "".join(c.char for c in palette)
    for name, (char, rgb, _) in zip(names, palette, strict=True):
        lines.append(f"<color name={name} char={quoteattr(char)}>{rgb.removeprefix('#')}</color>")
    tags = ["", "<count>", *(f"<count color={name}>" for name in names[2:])]
    for name, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        counts = (
            "".join(f"{tags[colour]}{run}</count>" for run, colour in as_pairs(list(clue))) for clue in clues
        )
        lines += [f'<clues type="{name}">', *(f"  <line>{text}</line>" for text in counts), "</clues>"]
    for name, attribute in _GRIDS.items():
        if (grid := getattr(puzzle, attribute)) is not None:
            rows = (f"  |{escape(row)}|" for row in to_strings(grid, chars))
            lines += [f'<solution type="{name}"><image>', *rows, "</image></solution>"]
    body = "".join(f"  {line}\n" for line in lines)
    background = f" backgroundcolor={names[0]}" if palette[0].name != "white" else ""
    return f'<puzzle type="grid" defaultcolor={names[1]}{background}>\n{body}</puzzle>\n'


def _writable(palette: Palette) -> Palette:
    """Give every colour a name of its own, and a character that an image can hold."""
    chars = "".join(colour.char for colour in palette)
    chars = "." + letters_of(palette)[1:] if set(chars) & set("|[]") else chars
    names = [" ".join(_NOT_XML.sub("\ufffd", colour.name or "").split()) for colour in palette]
    keys = [name.lower() for name in names]
    return tuple(
        Colour(char, colour.rgb, name)
        if name and keys.count(name.lower()) == 1 and not _UNNAMED.fullmatch(name.lower())
        else Colour(char, colour.rgb, f"colour{value}")
        for value, (char, colour, name) in enumerate(zip(chars, palette, names, strict=True))
    )


def parse(puzzle: Element, inherited: dict[str, str]) -> Nonogram | None:
    if puzzle.all("board"):  # LEGUP's
        return None
    shape = puzzle.word("type", "grid")
    if shape != "grid":
        raise InputError(NO_TRIANGLES if shape == "triddler" else f"type {short(shape)} is not supported")
    meta = inherited | dict(_texts(puzzle))
    table, keys, blank = _colours(puzzle)
    default = puzzle.word("defaultcolor", "black")
    clues = {group.word("type"): _clues(group, default, table) for group in puzzle.all("clues")}
    images = {
        solution.word("type", "goal"): (_cells(image, blank), image.line)
        for solution in reversed(puzzle.all("solution"))
        for image in solution.all("image")
    }
    if not clues and (drawn := images.get("goal", images.get("solution"))):
        for char in sorted({cell for row in drawn[0] for cell in row} - {blank, "?"}):
            table.use(keys.setdefault(char, char), drawn[1])
    table.settle()
    grids = {name: table.grid(rows, keys, blank, "the image", line) for name, (rows, line) in images.items()}
    goal, state = grids.get("goal", grids.get("solution")), grids.get("saved")
    if not clues and goal is not None:
        pictured = Nonogram.from_grid(goal, palette=table.palette, meta=meta)
        return pictured if state is None else pictured._replace(state=state)
    for name in ("rows", "columns"):
        if name not in clues:
            raise InputError(f'the puzzle has no <clues type="{name}">')
    return table.nonogram(clues["rows"], clues["columns"], solution=goal, state=state, meta=meta)


def _texts(puzzle: Element) -> Iterator[tuple[str, str]]:
    for child in puzzle.children:
        if child.tag == "note" and child.text.startswith(CREDIT):
            yield "credit", child.text.removeprefix(CREDIT)
        elif child.tag in TEXTS:
            yield child.tag, child.text


def _colours(puzzle: Element) -> tuple[ColourTable, dict[str, str], str]:
    """Return the colours by name, the name of each character, and the background's character."""
    table, keys, blank = ColourTable(), {"X": "black"}, "."
    background = puzzle.word("backgroundcolor", "white")
    for element in puzzle.all("color"):
        key, name = element.word("name"), element.attributes.get("name", "").strip()
        char = element.attributes.get("char", "")
        colour = Colour(char, element.text, None if _UNNAMED.fullmatch(key) else name)
        if key == background:
            table.background, blank = colour._replace(char=char.strip() or "."), char or "."
        else:
            table.declare(key, colour)
            keys[char] = key
    return table, keys, blank


def _clues(group: Element, default: str, table: ColourTable) -> list[Runs]:
    clues = []
    for line in group.all("line"):
        if line.text:
            raise InputError(f"{short(line.text)} must be inside <count>", line=line.line)
        clue = []
        for count in line.all("count"):
            runs = parse_clue(count.text, count.line)
            if len(runs) != 1:
                hidden = count.text and not runs
                cause = (
                    f"a count of 0 has a hidden length; {NO_HIDDEN}" if hidden else "a count is one number"
                )
                raise InputError(cause, line=count.line)
            clue.append((runs[0], table.use(count.word("color", default), count.line)))
        clues.append(clue)
    return clues


def _cells(image: Element, blank: str) -> list[list[str]]:
    """A cell in brackets is undecided, unless it lists just one colour."""
    rows = (
        _CELL.findall(row if blank == " " else "".join(row.split())) for row in image.text.split("|")[1::2]
    )
    return [[cell[1] if len(cell) == 3 else "?" if len(cell) > 1 else cell for cell in row] for row in rows]
