from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed

LAND_BYTE: int

class Steerer:
    def __new__(
        cls, width: int, height: int, mean: int, strict: bool, largest: int, symmetric: bool, level: int
    ) -> Self: ...
    def steer(
        self,
        seed: int,
        start: int,
        rows: Packed,
        made: Packed,
        tallies: NDArray[np.int64],
        deadline: Deadline,
    ) -> None: ...
