import sys

import pytest


@pytest.fixture(autouse=True)
def no_failed_assertion(monkeypatch):
    """In a checked build, an assertion in a function that cannot raise is only reported. Fail on it."""
    reports = []
    monkeypatch.setattr(sys, "unraisablehook", reports.append)
    yield
    assert not reports, reports[0]
