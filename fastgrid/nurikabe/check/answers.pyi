import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid

def judge_block(
    numbers: NDArray[np.int32], shapes: NDArray[np.int64], answers: Grid
) -> NDArray[np.bool_]: ...
