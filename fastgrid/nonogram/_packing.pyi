from typing import Any

from numpy.typing import NDArray

from fastgrid.core.columns import Lines

def pack_plain(clues: list[list[Any]], height: int, longest: int) -> bytes | None: ...
def pack_fields(rows: Lines, columns: Lines, shapes: NDArray[Any], colours: int) -> NDArray[Any]: ...
def unpack_field(
    packed: NDArray[Any], shapes: NDArray[Any], side: int
) -> tuple[NDArray[Any], NDArray[Any]]: ...
