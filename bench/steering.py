"""What each number of a level's `Steering` costs and gains.

Usage: python -m bench.steering LEVEL [SIDE [COLOURS]]
"""

import sys
from time import process_time
from typing import Any

import numpy as np

from fastgrid.core.steps import LEVELS, Level
from fastgrid.nonogram._engine import usual_steering
from fastgrid.nonogram.clue_kernels import clue_room
from fastgrid.nonogram.explain.techniques import WEIGHT_UNIT
from fastgrid.nonogram.generate import single_kernels
from fastgrid.nonogram.generate.grid_kernels import Recipe
from fastgrid.nonogram.generate.steering_kernels import Steering, steer, steering_words

_COUNT, _POINTS = 300, (5, 50, 95)
_TRIED = {
    "cohesion": (70, 85, 95),
    "one_in": (5, 8, 16),
    "patch": (3, 5, 8, 12),
    "most_undecided": (100, 150, 200, 400),
    "one_in_switches": (0, 2, 4, 16),
    "grades_at_once": (0, 1),
}


def main(level: str, side: str = "15", colours: str = "1") -> None:
    recipe, usual = usual_steering(int(side), int(colours), LEVELS.index(Level(level)))
    print(f"{usual}\nScores and densities are at percentiles {_POINTS}.")
    for name, values in _TRIED.items():
        if (name == "cohesion" and colours == "1") or (name == "one_in_switches" and not usual[name]):
            continue
        for value in values:
            print(f"{name} = {value}: {_trial(Recipe(**recipe), Steering(**usual | {name: value}))}")


def _trial(recipe: Recipe, steering: Steering) -> str:
    cells, in_colour = recipe.height * recipe.width, recipe.colours > 1
    rows, totals = np.zeros((_COUNT, cells + 8), np.uint8), np.zeros(_COUNT, np.int64)
    numbers = np.array(recipe, np.int64)
    clues = clue_room(recipe.height, recipe.width, recipe.colours if in_colour else None)

    def run(kernel: Any, sizing: Any, seed: int, *more: Any) -> Any:
        memory, made = np.zeros(sizing(numbers, clues), np.uint64), np.zeros(_COUNT, np.bool_)
        while not kernel(memory, numbers, clues, seed, 0, rows.ravel(), made, *more)[1]:
            pass
        return made

    if steering.is_seeded:
        run(single_kernels.make, single_kernels.state_words, 2)
    began = process_time()
    made = run(steer, steering_words, 1, np.array(steering, np.int64), totals)
    seconds = (process_time() - began) / made.sum()
    filled = np.count_nonzero(rows[made] if in_colour else np.unpackbits(rows[made], 1), axis=1)
    scores = np.percentile(np.log2(1 + totals[made] / WEIGHT_UNIT), _POINTS).round(2)
    densities = np.percentile(filled / cells, _POINTS).round(2)
    return f"{1e6 * seconds:.0f} µs, scores {scores}, densities {densities}"


if __name__ == "__main__":
    main(*sys.argv[1:])
