from typing import Any

import numpy as np
from numpy.typing import NDArray

LAYOUTS: dict[str, int]

def encode(
    head: bytes,
    indices: NDArray[np.int64],
    fields: list[tuple[bytes, str, NDArray[Any]]],
    tail: bytes,
    chars: bytes,
) -> memoryview: ...
def list_runs(
    grids: NDArray[np.int8], by_column: bool
) -> tuple[NDArray[np.int32], NDArray[np.int16], NDArray[np.int8]]: ...
