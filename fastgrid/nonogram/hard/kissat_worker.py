"""The script that solves one formula: `kissat_worker.py PYSAT_FOLDER PARENT_PID MEMORY_LIMIT CELLS`.

It reads int32 literals, each clause closed by a 0. It prints its CPU time, then `none` or `model`
and the literals of the cells, then `end`.
"""

import os
import signal
import sys
import time
from array import array


def _confine(parent: int, memory_limit: int) -> None:
    """Keep to the memory limit, and die with the parent even if that is killed outright."""
    if sys.platform == "linux":
        import ctypes
        import resource

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, int(signal.SIGKILL))
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (memory_limit if hard < 0 else min(memory_limit, hard), hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if os.getppid() != parent:
            sys.exit(1)


def main() -> None:
    sys.path.append(sys.argv[1])
    parent, memory_limit, cells = map(int, sys.argv[2:])
    _confine(parent, memory_limit)
    from pysat.solvers import Kissat404

    solver, clause = Kissat404(), list[int]()
    for lit in array("i", sys.stdin.buffer.read()):
        if lit:
            clause.append(lit)
        else:
            solver.add_clause(clause)
            clause = []
    verdict = ["model", *solver.get_model()[:cells]] if solver.solve() else ["none"]
    print(time.process_time(), *verdict, "end")


if __name__ == "__main__":
    main()
