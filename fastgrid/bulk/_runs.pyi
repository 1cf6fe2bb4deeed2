import numpy as np
from numpy.typing import NDArray

def list_runs(
    grids: NDArray[np.int8], by_column: bool, in_colour: bool, compact: bool = False
) -> tuple[NDArray[np.int32], NDArray[np.int32]]: ...
