from typing import Self

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed

LAND_BYTE: int

class UniquenessSearch:
    def __new__(
        cls, width: int, height: int, mean: int, strict: bool, largest: int, symmetric: bool
    ) -> Self: ...
    def fill(self, seed: int, start: int, rows: Packed, made: Packed, deadline: Deadline) -> None: ...
    @property
    def work(self) -> int: ...
