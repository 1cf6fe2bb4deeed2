from typing import Any

import numpy as np
from numpy.typing import NDArray

LAYOUTS: dict[str, int]

def encode(
    head: bytes, indices: NDArray[np.int64], fields: list[tuple[bytes, str, NDArray[Any]]], tail: bytes
) -> memoryview: ...
def padded_runs(grids: NDArray[np.int8], by_column: bool) -> NDArray[np.int16]: ...
