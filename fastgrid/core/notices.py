"""Remarks on how fastgrid runs, as against faults in what it was given."""

from functools import cache


@cache
def notify(message: str) -> None:
    """Log a warning, once in a process. Unless logging is configured, it goes to standard error."""
    import logging

    logging.getLogger("fastgrid").warning("fastgrid: %s", message)
