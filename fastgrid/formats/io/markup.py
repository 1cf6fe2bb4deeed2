"""XML, one `puzzle` element at a time. No DTD is ever loaded, and a declared entity is refused."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.entities import html5
from typing import NoReturn
from xml.parsers import expat

from fastgrid.core.errors import InputError
from fastgrid.formats.io.source import MAX_RECORD, TOO_LONG, Lines

_DEEPEST = 32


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


def puzzles(lines: Lines) -> Iterator[tuple[Element, Element]]:
    """Yield each `puzzle` with its parent, which holds whatever else came before it."""
    builder, size = _Builder(), 0
    try:
        for number, text in lines:
            if not builder.first_line:
                if not (text := text.lstrip()).startswith("<"):
                    continue
                builder.first_line = number
            size = 0 if builder.finished else size
            yield from builder.take()
            size += len(text) + 1
            if size > MAX_RECORD:
                raise InputError(TOO_LONG, line=number)
            builder.parser.Parse(text + "\n", False)
        builder.parser.Parse("", True)
    except expat.ExpatError as error:
        yield from builder.take()
        line = max(builder.first_line, 1) + error.lineno - 1
        raise InputError(f"not valid XML: {expat.ErrorString(error.code)}", line=line) from None
    yield from builder.take()


class _Builder:
    def __init__(self) -> None:
        self.first_line = 0
        self.finished: list[tuple[Element, Element]] = []
        self._open = [Element("", {}, 0)]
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

    def take(self) -> list[tuple[Element, Element]]:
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
        named = {name.lower(): value for name, value in attributes.items()}
        self._open.append(Element(tag.lower(), named, self._line))

    def _end(self, _: str) -> None:
        element = self._open.pop()
        parent = self._open[-1]
        if element.tag == "puzzle":
            parent.pieces.clear()
            self.finished.append((element, parent))
        else:
            parent.children.append(element)
