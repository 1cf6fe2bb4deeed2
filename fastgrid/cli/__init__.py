"""The command line."""


def main() -> None:
    import gc
    import os
    import sys

    # Nothing here uses BLAS, whose idle threads would spin on the other cores at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading Numba makes many objects and little garbage, so collections then and at exit are wasted.
    gc.set_threshold(100_000)
    try:
        from fastgrid.cli.app import app

        app(prog_name="fastgrid")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()
