from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Slot(IntEnum):
    NOTHING = 1
    ID = 2
    META = 3
    NUMBER = 4
    HUNDREDTHS = 5
    GRID = 6
    RUNS = 7
    ALL_DONE = 8
    ALL_TRUE = 9
    NUMBERS = 10
    ISLANDS = 11

def fill(
    templates: list[bytes],
    choices: NDArray[np.int64],
    entries: NDArray[Any],
    clues: NDArray[Any],
    meta: NDArray[np.uint8],
    chars: bytes,
    columns: Sequence[NDArray[np.int64]],
    grids: Sequence[tuple[NDArray[np.int8], NDArray[np.int64]]],
) -> tuple[memoryview, NDArray[np.int64]]: ...
