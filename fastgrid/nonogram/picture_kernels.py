"""The packed clues of a picture."""

from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.nonogram.clue_kernels import pack_clues


@kernel("clue[]", "const int8[]")
def pack_picture(room: Span, picture: Span) -> None:
    pack_clues(span(picture), span(room))
