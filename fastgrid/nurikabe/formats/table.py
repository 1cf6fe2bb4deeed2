"""The formats that hold Nurikabe."""

from functools import partial

from fastgrid.nurikabe.formats import dialects, dimacs, janko, legup, numbers, pzpr
from fastgrid.parsing.format import Format, KindFormats

_NUMBERS = Format(
    (".nurikabe",), None, numbers.read, numbers.write, read_unnamed=partial(numbers.read, by="suffix")
)

FORMATS = KindFormats(
    own={"numbers": _NUMBERS},
    from_link=pzpr.from_link,
    to_link=pzpr.to_link,
    from_pzpr=pzpr.from_file,
    to_pzpr=pzpr.to_file,
    from_janko=janko.from_sections,
    to_cnf=dimacs.formula,
    from_puzzlekit=janko.from_puzzlekit,
    from_xml=legup.parse,
    from_json=dialects.translate,
    guess=numbers.guess,
)
