import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Packed
from fastgrid.core.watch import Watch

class Steerer:
    def __init__(
        self, width: int, height: int, mean: int, strict: bool, largest: int, symmetric: bool, level: int
    ) -> None: ...
    def steer(
        self, seed: int, start: int, rows: Packed, made: Packed, tallies: NDArray[np.int64], watch: Watch
    ) -> None: ...
