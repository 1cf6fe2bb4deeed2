from enum import IntEnum
from typing import Any, Self

GRID_KEYS: tuple[str, ...]
KINDS: dict[str, str]
MAX_RUN: int
TYPES_KEY: str

class Stop(IntEnum):
    FULL = 0
    UNKNOWN = 1
    OTHER_PALETTE = 2

class Parser:
    def __new__(cls, text: bytes, lines: int) -> Self: ...
    @property
    def at(self) -> int: ...
    @property
    def line(self) -> int: ...
    @property
    def palette(self) -> bytes: ...
    def take(self, palette: bytes, chars: bytes, most_cells: int) -> tuple[int, Any]: ...
    def skip(self) -> bytes: ...
