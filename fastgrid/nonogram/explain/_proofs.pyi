from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Step
from fastgrid.nonogram.explain._wording import Wording

class Prover:
    def __init__(
        self,
        position: tuple[Any, Any],
        grid: Grid,
        wording: Wording,
        record: NDArray[np.int32],
        deadline: Deadline,
    ) -> None: ...
    def step(self) -> Step | None: ...
