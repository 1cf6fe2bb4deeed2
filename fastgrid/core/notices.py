"""Remarks on how fastgrid runs, as against faults in what it was given."""

from functools import cache


def warn(message: str) -> None:
    """Log a warning. Unless logging is configured, it goes to standard error."""
    import logging

    logging.getLogger("fastgrid").warning("fastgrid: %s", message)


notify = cache(warn)
"""Warn once in a process."""
