"""The arguments that many calls share."""

import os
import re
from numbers import Real
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError, whole_number

MAX_JOBS = 1024


def as_jobs(jobs: Any) -> int:
    """None means every core that the process may use."""
    if jobs is not None:
        return whole_number(jobs, "jobs", 1, MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def as_limit(limit: Any) -> int | None:
    return None if limit is None else whole_number(limit, "the limit", 1)


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float, Real)) and not isinstance(value, bool)


def check_stops(timeout: Any, cancel: Any) -> None:
    if timeout is not None and not (_is_number(timeout) and timeout >= 0):
        raise InputError(f"the timeout must be a number of seconds, 0 or more, not {short(timeout)}")
    if cancel is not None and not callable(getattr(cancel, "is_set", None)):
        raise InputError(f"cancel must be like a threading.Event, not {short(cancel)}")


def as_size(text: str) -> tuple[int, int]:
    """Return the width and the height."""
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:[xX×*]\s*([0-9]{1,18})\s*)?", text)
    if match is None:
        raise InputError(f"the size must be WIDTHxHEIGHT, or one number for a square, not {text!r}")
    return int(match[1]), int(match[2] or match[1])
