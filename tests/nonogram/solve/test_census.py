"""How many pictures of a size are the only ones with their clues (OEIS A384764). `bench/` has more."""

import numpy as np
import pytest

import fastgrid as fg


@pytest.mark.parametrize(("height", "width", "unique"), [(3, 4, 3_152), (4, 3, 3_152), (4, 5, 814_632)])
def test_the_census(height, width, unique):
    bits = np.arange(1 << height * width, dtype="<u4")[:, None].view(np.uint8)
    pictures = np.unpackbits(bits, 1, height * width, "little").reshape(-1, height, width)
    assert list(fg.solve_many(pictures, jobs=1).statuses).count("unique") == unique
