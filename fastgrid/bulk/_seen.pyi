import numpy as np
from numpy.typing import NDArray

class Seen:
    def keep_new(self, rows: NDArray[np.uint8], wanted: NDArray[np.uint8]) -> None: ...
