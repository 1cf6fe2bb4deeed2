"""The command line."""


def main() -> None:
    import os
    import sys

    # Nothing here uses BLAS, whose idle threads would spin on the other cores at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from fastgrid.cli.app import app

        app(prog_name="fastgrid")
    except KeyboardInterrupt:
        sys.exit(130)
