from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Fill(IntEnum):
    NOTHING = 0
    NUMBER = 1
    TEXT = 2
    GRID = 3
    LISTS = 4
    ALL_DONE = 5
    ALL_TRUE = 6
    ISLANDS = 7

def fill(
    slots: list[Any], shapes: NDArray[np.int64], chars: bytes, chosen: NDArray[np.bool_]
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]: ...
