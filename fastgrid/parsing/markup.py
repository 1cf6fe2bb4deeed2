"""XML, one `puzzle` element at a time. No DTD is ever loaded, and a declared entity is refused."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.entities import html5
from typing import NoReturn
from xml.parsers import expat

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, formats_of
from fastgrid.parsing.format import CREDIT, Entry, attempt
from fastgrid.parsing.limits import MAX_RECORD, TOO_LONG
from fastgrid.parsing.lines import Lines

LONGEST_PUZZLE = 256 << 20
"""In characters. The largest puzzle, with a run in every cell, takes a third of this."""

_INHERITED = ("source", "author", "authorid", "copyright")
_OF_THE_GRID = ("count", "image", "color")
_DEEPEST = 32
_MOST_ELEMENTS = 2_200_000


@dataclass(slots=True)
class Element:
    """Its tag and the names of its attributes are in lower case."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def word(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default).strip().lower()

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]


def read(lines: Lines) -> Iterator[Entry]:
    """Give each `puzzle` to the kind whose XML it is."""
    for element, inherited in _puzzles(lines, _Builder()):
        readings = (attempt(formats_of(kind).from_xml, element, inherited) for kind in KINDS)
        yield element.line, next(filter(None, readings))


def remarks(lines: Lines) -> Iterator[tuple[str, str]]:
    """Yield the name and text of each comment, and of all that describes a puzzle or a set."""
    builder = _Builder()
    builder.remarks = found = []
    builder.parser.CommentHandler = lambda text: found.append(("a comment", text.strip()))
    for element, _ in _puzzles(lines, builder):
        types = [solution.word("type", "goal") for solution in element.all("solution")]
        if len(types) > len({"saved" if name == "saved" else "goal" for name in types}):
            found.append(("a further <solution>", ""))
        yield from found
        found.clear()
    yield from found


def _puzzles(lines: Lines, builder: "_Builder") -> Iterator[tuple[Element, dict[str, str]]]:
    """Yield each `puzzle`, with the texts that it inherits from its set."""
    waiting, waiting_size, last = list[str](), 0, 0
    try:
        for number, text in lines:
            if not builder.first_line:
                if not (text := text.lstrip()).startswith("<"):
                    continue
                builder.first_line, last = number, number - 1
            if len(text) > MAX_RECORD:
                raise InputError(TOO_LONG, line=number)
            waiting.append("\n" * (number - last - 1) + text + "\n")
            waiting_size, last = waiting_size + len(waiting[-1]), number
            # Expat reads an unfinished tag from its start at each call, so the pieces must double.
            if waiting_size >= builder.stalled:
                builder.feed("".join(waiting))
                waiting, waiting_size = [], 0
                yield from builder.take()
        builder.parser.Parse("".join(waiting), True)
    except expat.ExpatError as error:
        yield from builder.take()
        line = max(builder.first_line, 1) + error.lineno - 1
        raise InputError(f"not valid XML: {expat.ErrorString(error.code)}", line=line) from None
    yield from builder.take()


class _Builder:
    def __init__(self) -> None:
        self.first_line = 0
        self.stalled = 0
        """How much has been fed since the parser last finished a tag or some text."""
        self.finished: list[tuple[Element, dict[str, str]]] = []
        self.remarks: list[tuple[str, str]] | None = None
        self._size = self._elements = 0
        self._open = [Element("", {}, 0)]
        self._parent, self._texts = self._open[0], dict[str, str]()
        self.parser = parser = expat.ParserCreate()
        # Supposing a DTD that is never read makes `&copy;` a skipped entity, and not an error.
        parser.UseForeignDTD(True)
        parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._open[-1].pieces.append(text)
        parser.SkippedEntityHandler = lambda name, _: self._open[-1].pieces.append(
            html5.get(f"{name};", f"&{name};")
        )
        parser.EntityDeclHandler = lambda *_: self._refuse("the XML declares entities, which are not read")

    def feed(self, text: str) -> None:
        before = self.parser.CurrentByteIndex
        self._size += len(text)
        self.parser.Parse(text, False)
        self.stalled = self.stalled + len(text) if self.parser.CurrentByteIndex == before else 0
        if self.stalled > MAX_RECORD:
            self._refuse(TOO_LONG)
        if self._size > LONGEST_PUZZLE:
            self._refuse(f"the puzzle is past the limit of {LONGEST_PUZZLE >> 20} MiB")

    def take(self) -> list[tuple[Element, dict[str, str]]]:
        finished, self.finished = self.finished, []
        return finished

    @property
    def _line(self) -> int:
        return self.first_line + self.parser.CurrentLineNumber - 1

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(cause, line=self._line)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            self._refuse("the XML is nested too deeply")
        self._elements += 1
        if self._elements > _MOST_ELEMENTS:
            self._refuse(f"the puzzle is past the limit of {_MOST_ELEMENTS:,} elements")
        named = {name.lower(): value for name, value in attributes.items()}
        self._open.append(Element(tag.lower(), named, self._line))

    def _end(self, _: str) -> None:
        element = self._open.pop()
        parent = self._open[-1]
        if element.tag == "puzzle":
            if parent is not self._parent:
                self._parent, self._texts = parent, {}
            self._texts |= {child.tag: child.text for child in parent.children if child.tag in _INHERITED}
            parent.pieces.clear()
            parent.children.clear()
            self._size = self._elements = 0
            self.finished.append((element, dict(self._texts)))
        else:
            parent.children.append(element)
            if self.remarks is not None and element.text and element.tag not in _OF_THE_GRID:
                self.remarks.append((f"<{element.tag}>", element.text.removeprefix(CREDIT)))
            if self.remarks is not None and element.tag == "puzzleset":
                self.remarks += element.attributes.items()
