"""What each number of a level's `Plan` costs and gains: `python -m bench.steering LEVEL [SIDE [COLOURS]]`."""

import sys
from time import process_time

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.nonogram.generate.generator import NonogramGenerator
from fastgrid.nonogram.generate.graded import GradedNonograms
from fastgrid.nonogram.generate.steering_kernels import Plan

_COUNT = 300
_TRIED = {
    "cling": (70, 85, 95),
    "one_in": (5, 8, 16),
    "patch": (3, 5, 8, 12),
    "most_supposed": (100, 150, 200, 400),
    "one_in_switches": (0, 2, 4, 16),
    "hopeful": (0, 1),
}


def main(level: str, side: str = "15", colours: str = "1") -> None:
    generator = GradedNonograms(NonogramGenerator(int(side), int(side), colours=int(colours)), level)
    usual, points = Plan(*generator._plan), (5, 50, 95)
    print(f"{usual}\nScores and densities are at percentiles {points}.")
    for name, values in _TRIED.items():
        if (name == "cling" and colours == "1") or (name == "one_in_switches" and not usual.one_in_switches):
            continue
        for value in values:
            generator._plan, began = tuple(usual._replace(**{name: value})), process_time()
            rows, made = generator.candidates(1, 0, _COUNT, Deadline())
            seconds, rows = (process_time() - began) / made.sum(), rows[made]
            scores = np.percentile(generator.scores(rows), points).round(2)
            densities = np.percentile((generator.solutions(rows) > 0).mean(axis=(1, 2)), points).round(2)
            print(f"{name} = {value}: {1e6 * seconds:.0f} µs, scores {scores}, densities {densities}")


if __name__ == "__main__":
    main(*sys.argv[1:])
