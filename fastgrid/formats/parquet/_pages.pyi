from typing import Any

import numpy as np
from numpy.typing import NDArray

def pack(numbers: NDArray[Any], width: int) -> NDArray[np.uint8]: ...
def list_levels(
    counts: NDArray[np.int64], starts: NDArray[np.int32], pairs: bool, optional: bool
) -> tuple[NDArray[np.int8], NDArray[np.uint8]]: ...
def with_lengths(data: NDArray[np.uint8], spans: NDArray[np.int64], trim: int) -> NDArray[np.uint8]: ...
