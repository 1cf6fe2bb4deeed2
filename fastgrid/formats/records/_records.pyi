from typing import Any

import numpy as np
from numpy.typing import NDArray

LAYOUTS: dict[str, int]

def encode(
    head: bytes,
    indices: NDArray[np.int64],
    fields: list[tuple[bytes, str, NDArray[Any]]],
    tails: list[bytes],
    chars: bytes,
) -> memoryview: ...
