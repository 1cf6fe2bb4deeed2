"""Records held back in a temporary file, as no table can be written until its columns are settled."""

import pickle
from collections.abc import Iterable, Iterator
from typing import IO, Any

from fastgrid.bulk.chunks import gathered
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.parquet.schema import Schema, for_tables


class Spool:
    """It takes puzzles and `Puzzles`, and gives back `Puzzles`: for Parquet, as `for_tables` returns them."""

    def __init__(self, file: IO[bytes], items: Iterable[Any], for_parquet: bool) -> None:
        self.schema, self.blocks, self._file = Schema(), 0, file
        for block in gathered(items, whole=True):
            self.schema.add(ready := for_tables(block))
            pickle.dump(ready if for_parquet else block.cut(0, len(block)), file, 5)
            self.blocks += 1
        if for_parquet:
            self.schema.check()

    def __iter__(self) -> Iterator[Puzzles]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self.blocks))
