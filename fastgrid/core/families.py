"""Seeded families of benchmark instances, which grow harder with their size."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from fastgrid.core.declaring import Option, joined
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.puzzle import Puzzle


class Family(NamedTuple):
    """What a kind's `workloads` lists in `FAMILIES`."""

    name: str
    help: str
    make: Callable[..., Puzzle]
    """Takes a random state, the width, the height and the options. It gives a `status` only with a proof."""
    options: tuple[Option, ...] = ()
    version: int = 1
    """Changes whenever a seed's instances do."""

    def instances(
        self, width: int, height: int | None = None, *, count: int, seed: int, start: int = 0, **options: Any
    ) -> Iterator[Puzzle]:
        """Each instance depends only on the size, the options, the seed and its index."""
        declared = {option.name: option for option in self.options}
        if unknown := options.keys() - declared.keys():
            takes = joined(declared, "and") if declared else "none"
            raise InputError(f"the family {self.name} has no option {min(unknown)!r}; it takes {takes}")
        values = {name: option.check(options.get(name)) for name, option in declared.items()}
        chosen = {name: value for name, value in values.items() if value != declared[name].default}
        height = width if height is None else height
        whole_number(seed, "the seed", 0, 2**64 - 1)
        for index in range(start, start + whole_number(count, "the count", 0)):
            # NumPy promises that RandomState's streams never change, unlike Generator's.
            puzzle = self.make(np.random.RandomState(np.random.PCG64([index, seed])), width, height, **values)
            label = "-".join([self.name, f"{width}x{height}", *(f"{n}{v}" for n, v in chosen.items())])
            origin = {"id": f"{label}-{seed}-{index}", "seed": seed, "family": f"{self.name}/{self.version}"}
            puzzle._meta = origin | puzzle._meta
            yield puzzle
