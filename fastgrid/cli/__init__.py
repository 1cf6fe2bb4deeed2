"""The command line."""


def main() -> None:
    import gc
    import os
    import sys

    # Nothing here uses BLAS, whose idle threads would spin on the other cores at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and little garbage, so collections then and at exit are wasted.
    gc.set_threshold(100_000)
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


def _run() -> None:
    import click

    from fastgrid.cli.app import app

    try:
        raise SystemExit(app(prog_name="fastgrid", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        raise SystemExit(error.exit_code) from None
    except click.Abort as abort:  # Click's wrapping of Ctrl-C, for which it would exit with 1
        raise abort.__cause__ or KeyboardInterrupt from None
