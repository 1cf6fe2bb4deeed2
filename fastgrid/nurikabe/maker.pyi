from typing import Self

from fastgrid.core.engine import Packed
from fastgrid.core.watch import Watch

LAND_BYTE: int

class Maker:
    def __new__(
        cls, width: int, height: int, mean: int, strict: bool, largest: int, symmetric: bool
    ) -> Self: ...
    def fill(self, seed: int, start: int, rows: Packed, made: Packed, watch: Watch) -> None: ...
    @property
    def work(self) -> int: ...
