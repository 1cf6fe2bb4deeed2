import os
from pathlib import Path

import pytest

from tests.server.conftest import browser  # noqa: F401 (a fixture)


@pytest.fixture(scope="package")
def built():
    """Find one of the builds that `ci/embed` makes."""

    def find(name):
        folder = Path(os.environ.get("FASTGRID_EMBED", os.devnull), name)
        if not folder.is_dir():
            pytest.skip(f"there is no {name} build: ci/embed makes them all, and runs these tests")
        return folder

    return find
