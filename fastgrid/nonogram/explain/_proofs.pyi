from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Step
from fastgrid.nonogram.explain._wording import Wording
from fastgrid.nonogram.explain.proof_kernels import WHAT_IF as WHAT_IF
from fastgrid.nonogram.explain.techniques import LONG_WHAT_IF as LONG_WHAT_IF
from fastgrid.nonogram.explain.techniques import SHORT_WHAT_IF as SHORT_WHAT_IF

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
