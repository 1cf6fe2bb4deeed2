from typing import Any

from fastgrid.nonogram.model import MAX_RUN as MAX_RUN
from fastgrid.nonogram.model import MAX_SIDE as MAX_SIDE

def narrow(clue: Any, known: Any, overlap: bool) -> Any: ...
