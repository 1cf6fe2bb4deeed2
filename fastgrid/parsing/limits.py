"""How long a record may be. docs/formats.md states these limits."""

import re

from fastgrid.core.errors import InputError

MAX_RECORD = 16 << 20
"""The characters of a record in another program's form."""
TOO_LONG = f"the record is past the limit of {MAX_RECORD >> 20} MiB"

MAX_LINE = 64 << 20
"""The characters of one of our own records, without its steps. The largest puzzle takes 18 MiB."""
MAX_VALUES = 8_000_000
"""Its commas and opening brackets, which decide the memory to parse it. That puzzle has 6.3 million."""

_OURS = '{"kind":'  # how each record that we write begins
_SIDES = re.compile(r'"width":([0-9]{1,4}),"height":([0-9]{1,4}),')
_STEPS_FACTOR = 16  # 8 times what nonograms' steps take


class EndlessLineError(OSError):
    """A line passes any limit, so that its end is not looked for."""

    def __init__(self) -> None:
        super().__init__(f"the line is past the limit of {MAX_LINE >> 20} MiB")


def check_length(line: str) -> None:
    """Raise an InputError if a line is too much for one record."""
    if len(line) > MAX_RECORD and not line.startswith(_OURS):
        raise InputError(TOO_LONG)
    if len(line) > MAX_VALUES:
        most = MAX_VALUES + room_for_steps(line) // 2
        if sum(map(line.count, ",[{")) > most:
            raise InputError(f"the record is past the limit of {most:,} commas and brackets")


def room_for_steps(start: str) -> int:
    """How many more characters a line that begins so may have.

    We write `steps` after the solution. Each step cites up to a line of cells, so together they grow as
    the cells times the sides.
    """
    if not start.startswith(_OURS) or not (sides := _SIDES.search(start, 0, 1 << 16)):
        return 0
    width, height = int(sides[1]), int(sides[2])
    if start.find(',"steps":[', 0, MAX_LINE) < width * height:
        return 0
    return _STEPS_FACTOR * width * height * (width + height)
