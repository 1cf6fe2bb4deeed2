"""The XML of webpbn.com. LEGUP's Nurikabe, which is XML too, is told from it by its `board`."""

import re
from collections.abc import Iterable, Iterator
from reprlib import repr as short
from xml.sax.saxutils import escape

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, as_grid, to_strings
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import legup, markup
from fastgrid.formats.clues import NO_COLOUR, NO_HIDDEN, NO_TRIANGLES, Clues, only_nonogram, parse_clue
from fastgrid.formats.markup import Element
from fastgrid.formats.source import Lines, attempt
from fastgrid.nonogram.model import Nonogram

TEXTS = ("source", "id", "title", "author", "authorid", "copyright", "description", "note")

_INHERITED = ("source", "author", "authorid", "copyright")
_GRIDS = {"goal": "solution", "saved": "state"}
_CELL = re.compile(r"\[[^][]*+\]|.")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def recognises(lines: Lines) -> bool:
    return lines.opens_with(re.compile(r"<(\?xml|!doctype|!--|puzzle|legup)", re.IGNORECASE).match)


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | InputError]]:
    for element, parent in markup.puzzles(lines):
        if element.all("board"):
            yield element.line, attempt(legup.parse, element)
        else:
            yield element.line, attempt(_parse, element, parent)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n'
    for puzzle in puzzles:
        yield opening + _text(only_nonogram(puzzle, "webpbn XML"))
        opening = ""
    yield opening + "</puzzleset>\n"


def _text(puzzle: Nonogram) -> str:
    lines = []
    for key in TEXTS:
        if (value := puzzle.meta.get(key)) is not None:
            words = escape(_NOT_XML.sub("\ufffd", str(value)), {"\r": "&#13;"})
            lines.append(f"<{key}>{words}</{key}>")
    lines += ['<color name="white" char=".">fff</color>', '<color name="black" char="X">000</color>']
    for name, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        counts = ("".join(f"<count>{run}</count>" for run in clue) for clue in clues)
        lines += [f'<clues type="{name}">', *(f"  <line>{text}</line>" for text in counts), "</clues>"]
    for name, attribute in _GRIDS.items():
        if (grid := getattr(puzzle, attribute)) is not None:
            rows = (f"  |{row.replace('#', 'X')}|" for row in to_strings(grid))
            lines += [f'<solution type="{name}"><image>', *rows, "</image></solution>"]
    body = "".join(f"  {line}\n" for line in lines)
    return f'<puzzle type="grid" defaultcolor="black">\n{body}</puzzle>\n'


def _parse(puzzle: Element, parent: Element) -> Nonogram:
    shape = puzzle.word("type", "grid")
    if shape != "grid":
        raise InputError(NO_TRIANGLES if shape == "triddler" else f"type {short(shape)} is not supported")
    meta = {child.tag: child.text for child in parent.children if child.tag in _INHERITED}
    meta |= {child.tag: child.text for child in puzzle.children if child.tag in TEXTS}
    inks: set[str] = set()
    default = puzzle.word("defaultcolor", "black")
    clues = {group.word("type"): _clues(group, default, inks) for group in puzzle.all("clues")}
    images = {
        solution.word("type", "goal"): _image(image, puzzle)
        for solution in reversed(puzzle.all("solution"))
        for image in solution.all("image")
    }
    goal, state = images.get("goal", images.get("solution")), images.get("saved")
    if not clues and goal is not None:
        return Nonogram.from_grid(goal, meta=meta)._replace(state=state)
    for name in ("rows", "columns"):
        if name not in clues:
            raise InputError(f'the puzzle has no <clues type="{name}">')
    return Nonogram(clues["rows"], clues["columns"], solution=goal, state=state, meta=meta)


def _clues(group: Element, default: str, inks: set[str]) -> Clues:
    """`inks` gathers the colours in use. One of any name makes a black-and-white puzzle."""
    clues = []
    for line in group.all("line"):
        if line.text:
            raise InputError(f"{short(line.text)} must be inside <count>", line=line.line)
        clue = []
        for count in line.all("count"):
            inks.add(count.word("color", default))
            if len(inks) > 1:
                raise InputError(NO_COLOUR, line=count.line)
            runs = parse_clue(count.text, count.line)
            if len(runs) != 1:
                hidden = count.text and not runs
                cause = (
                    f"a count of 0 has a hidden length; {NO_HIDDEN}" if hidden else "a count is one number"
                )
                raise InputError(cause, line=count.line)
            clue += runs
        clues.append(clue)
    return clues


def _image(image: Element, puzzle: Element) -> Grid:
    characters = {"white": ".", "black": "X"}
    characters |= {
        c.word("name"): c.attributes["char"] for c in puzzle.all("color") if "char" in c.attributes
    }
    blank = characters.get(puzzle.word("backgroundcolor", "white"), ".")
    rows, inks = [], set()
    for row in image.text.split("|")[1::2]:
        cells = _CELL.findall(row if blank == " " else "".join(row.split()))
        cells = [cell[1] if len(cell) == 3 else "?" if len(cell) > 1 else cell for cell in cells]
        inks |= set(cells) - {blank, "?"}
        rows.append("".join("." if cell == blank else "?" if cell == "?" else "#" for cell in cells))
    if len(inks) > 1:
        raise InputError(f"the image has the inks {short(sorted(inks))}; {NO_COLOUR}", line=image.line)
    try:
        return as_grid(rows or np.zeros((0, 0)), "the image")
    except InputError as error:
        raise InputError(error.cause, line=image.line) from None
