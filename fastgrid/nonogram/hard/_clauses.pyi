from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

class Clauses:
    def __new__(cls, variables: int, extra_decay: float) -> Self: ...
    @property
    def conflicts(self) -> int: ...
    def add(self, clauses: NDArray[np.int32], watcher: Any) -> None: ...
    def search(self, work: int, model: NDArray[np.int8], watcher: Any) -> bool | None: ...
    def search_near(
        self,
        picture: NDArray[np.int8],
        weights: NDArray[np.float32],
        work: int,
        model: NDArray[np.int8],
        watcher: Any,
    ) -> bool | None: ...
