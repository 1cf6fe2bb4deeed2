from typing import Any

import numpy as np
from numpy.typing import NDArray

def pack(numbers: NDArray[Any], width: int) -> NDArray[np.uint8]: ...
def list_levels(
    starts: NDArray[np.int32], lines: int, pairs: bool
) -> tuple[NDArray[np.int8], NDArray[np.uint8]]: ...
def numbered(head: bytes, numbers: NDArray[np.int64]) -> memoryview: ...
