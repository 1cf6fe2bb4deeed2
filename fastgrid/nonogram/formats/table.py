"""The formats that hold nonograms."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from fastgrid.nonogram.formats import (
    dialects,
    janko,
    non,
    olsak,
    pzpr,
    sized,
    tatham,
    tournament,
    typed,
    webpbn,
)
from fastgrid.parsing import markup
from fastgrid.parsing.format import Format, KindFormats, Marks, by_line, each, keys, readable, whole_file


def _on_first_use(module: str, function: str) -> Callable[..., Any]:
    """For the tolerant readers, whose patterns take milliseconds to compile."""
    return lambda *arguments: getattr(import_module(f"{__package__}.{module}"), function)(*arguments)


_OWN = {
    "tatham": Format(
        recognises=lambda lines: lines.opens_with(tatham.is_id),
        marks=Marks.ONE_LINE,
        read=by_line(tatham.is_id, tatham.parse),
        write=each(tatham.text),
        keeps=keys("givens"),
    ),
    "xml": Format(
        (".xml", ".pbn"),
        webpbn.recognises,
        markup.read,
        readable(webpbn.write, markup.LONGEST_PUZZLE),
        keeps=keys("solution", "state", "palette", "credit", *webpbn.TEXTS),
        aliases=("webpbn",),
    ),
    "tournament": Format((), tournament.recognises, tournament.read, tournament.write, aliases=("taai",)),
    "olsak": Format(
        (".g",),
        olsak.recognises,
        whole_file(olsak.parse),
        each(olsak.text),
        marks=Marks.LAYOUT,
        keeps=keys("palette", "credit"),
        single=True,
    ),
    "non": Format(
        (".non",),
        non.recognises,
        non.read,
        readable(non.write),
        marks=Marks.LAYOUT,
        like_labels=True,
        keeps=non.keeps,
        single=True,
    ),
    "nonpack": Format(
        (".nonpack", ".nonopack"), None, non.read, readable(non.write), like_labels=True, keeps=non.keeps
    ),
    "mk": Format((".mk",), sized.recognises_mk, whole_file(sized.parse_mk), marks=Marks.LAYOUT),
    "nin": Format((".nin",), None, whole_file(sized.parse_nin), each(sized.nin_text), single=True),
    "cwd": Format((".cwd",), None, whole_file(sized.parse_cwd)),
    "puzzlekit": Format(read=whole_file(sized.parse_puzzlekit)),
    "picture": Format(read=whole_file(typed.parse)),
    "rows-columns": Format(read=whole_file(_on_first_use("blocks", "rows_first"))),
    "columns-rows": Format(read=whole_file(_on_first_use("blocks", "columns_first"))),
    "margins": Format(read=whole_file(_on_first_use("margins", "parse"))),
}

FORMATS = KindFormats(
    own=_OWN,
    from_link=pzpr.from_link,
    to_link=pzpr.to_link,
    from_pzpr=pzpr.from_file,
    to_pzpr=pzpr.to_file,
    from_janko=janko.from_sections,
    to_cnf=_on_first_use("dimacs", "formula"),
    from_puzzlekit=janko.from_puzzlekit,
    from_xml=webpbn.parse,
    from_json=dialects.translate,
    from_labels=_on_first_use("labelled", "record_of"),
    guess=_on_first_use("guessing", "guess"),
)
