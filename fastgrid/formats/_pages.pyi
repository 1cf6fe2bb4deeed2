import numpy as np
from numpy.typing import NDArray

def list_levels(
    starts: NDArray[np.int32], lines: int, pairs: bool
) -> tuple[int, NDArray[np.uint8], NDArray[np.int32]]: ...
def numbered(head: bytes, numbers: NDArray[np.int64]) -> memoryview: ...
