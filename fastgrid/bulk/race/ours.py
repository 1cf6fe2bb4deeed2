"""Our entry in a race: `python -m fastgrid.bulk.race.ours FILE LIMIT` prints a verdict, grids and a time.

The engine loads on first use. That is start-up, so it is done before the clock starts.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

from fastgrid.bulk.solve.solving import solve_timed
from fastgrid.core.deadline import Deadline
from fastgrid.core.kinds import start_up_of
from fastgrid.core.records import from_record


def main(path: str, limit: str) -> None:
    puzzle = from_record(json.loads(Path(path).read_bytes()))
    trivial, portfolio = start_up_of(puzzle.kind)
    import_module(portfolio)
    solve_timed(trivial, int(limit), Deadline(), 1)
    result, seconds, _ = solve_timed(puzzle, int(limit), Deadline(), 1)
    grids = [puzzle._strings(grid) for grid in result.solutions]
    print(json.dumps({"status": result.status, "solutions": grids, "seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
