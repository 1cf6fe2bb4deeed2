"""Fit the natural style to published Nurikabe, and rewrite fastgrid/nurikabe/generate/natural/fitted.pxd.

    python -m bench.looks_fit PUBLISHED.jsonl [--parts small large] [--steps 10] [--finishing-steps 5]

The odds of the themes are counted. The weights go on from those that are built. Each step makes some boards,
and moves the weights by a damped Newton step towards the published mean of every feature. The first steps
use sketches: solutions that have not been made unique, which cost a tenth as much. The last use finished
puzzles, to cancel some of the pull of the repairs. These are few and short, leave the sizes of islands alone,
and are only for small boards: more of them ask for sketches that are harder to make unique, and look worse.

New weights change every seed's puzzles, so they need a new generator version, and a new build.
"""

import argparse
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fastgrid as fg
from fastgrid.nurikabe import _engine
from fastgrid.nurikabe._engine import Sampler

Vector = NDArray[np.float64]
Size = tuple[int, int]

_SOURCE = Path(_engine.__file__).with_name("generate") / "natural/fitted.pxd"
_COMPILED, FEATURE_COUNT = Sampler.fitted()
# The members of a `Fit`, as views of one array that the samplers take.
_FIT = np.frombuffer(_COMPILED, np.int32).copy()
_WEIGHTS = dict(zip(("small", "large"), np.split(_FIT[: 2 * FEATURE_COUNT], 2), strict=True))
_ODDS = dict(zip(("small", "large", "huge"), np.split(_FIT[2 * FEATURE_COUNT :], 3), strict=True))

FEW_VALUES, MOST_FEW, PLAIN_LAND = 0, 3, 255  # as in the engine
_SIZES = {"small": [(10, 10)], "large": [(18, 10), (24, 14)]}
_NAT = 256 / np.log(2)  # in the units of a weight
_BY_AREA = -1  # the feature that the generator divides by the area
_ALL_SIZES = slice(-49, -1)  # the features that count islands of each size, and different values
_FEW_SIZES = slice(-49, -38)  # a theme of few values settles these counts, so they are not fitted
_SPREAD = {"small": 0.8, "large": 0.35}  # of the prior on each weight, in nats
_RATE, _FINISHING_RATE = 0.7, 0.15  # the share of a Newton step that is taken
_DAMPING, _MEMORY, _LONGEST_STEP, _RAREST = 0.015, 0.7, 3.0, 1e-4
_HUGE_AREA = 280  # there are few published puzzles of any one size above this, so they are pooled
_ISLAND_BONUS = 400  # so that real sketches have larger islands than published, for repairs to break up
_MOST_LARGEST, _MOST_MEAN, _MOST_FEW_VALUE, _QUANTILES = 26, 6, 8, 40


def odds_of(puzzles: Sequence[Any]) -> list[int]:
    """Return the members of an `Odds`, end to end."""
    values = [sorted(set(puzzle.clues[puzzle.clues > 0].tolist())) for puzzle in puzzles]
    families = np.array([Sampler(p.width, p.height, _FIT).features(packed(p))[0] for p in puzzles])
    symmetric = np.array([((p.clues > 0) == (p.clues > 0)[::-1, ::-1]).all() for p in puzzles])
    few = [[each for each in values if len(each) == count] for count in range(1, MOST_FEW + 1)]
    rest = [each for each in values if len(each) > MOST_FEW]
    largest = np.quantile([each[-1] for each in rest], (np.arange(_QUANTILES) + 0.5) / _QUANTILES)
    used = [Counter(value for each in group for value in each) for group in few]
    sizes = Counter(families.tolist())
    return [
        round(1000 * np.mean(families == FEW_VALUES)),
        *map(len, few),
        *(count[value] for count in used for value in range(1, _MOST_FEW_VALUE + 1)),
        *(round(value) for value in largest),
        round(1000 * np.mean([each[0] > 1 for each in rest])),
        *(1000 * int(symmetric[families == k].sum()) // max(sizes[k], 1) for k in range(4)),
    ]


def features_by_family(size: Size, rows: Any) -> dict[int, Vector]:
    sampler, found = Sampler(*size, _FIT), defaultdict(list)
    for row in rows:
        family, whole_counts = sampler.features(row)
        counts = whole_counts.astype(float)
        counts[_BY_AREA] /= len(row)
        counts[_FEW_SIZES] = 0
        found[family].append(counts)
    return {family: np.array(counts) for family, counts in found.items()}


def packed(puzzle: Any) -> Any:
    return (
        np.where(puzzle.clues > 0, puzzle.clues, PLAIN_LAND * (puzzle.solution == 0)).astype(np.uint8).ravel()
    )


def sample(size: Size, count: int, seed: int, finished: bool) -> Any:
    sampler, rows = Sampler(*size, _FIT), np.zeros((count, size[0] * size[1]), np.uint8)
    bonus = None if finished else _ISLAND_BONUS
    return rows[[sampler.draw(seed, index, row, bonus) for index, row in enumerate(rows)]]


def fit(part: str, published: dict[Size, list[Any]], options: Any) -> None:
    targets = {size: features_by_family(size, map(packed, published[size])) for size in _SIZES[part]}
    total = sum(len(published[size]) for size in targets)
    weights = _WEIGHTS[part] / _NAT
    prior, curvature = 1 / (total * _SPREAD[part] ** 2), np.zeros((FEATURE_COUNT, FEATURE_COUNT))
    for step in range(options.steps + options.finishing_steps * (part == "small")):
        finishing, gap, deviations = step >= options.steps, np.zeros(FEATURE_COUNT), []
        for size, target in targets.items():
            count = round(options.scale * len(published[size]))
            rows = sample(size, count, options.seed + step, finishing)
            # The themes' odds are already right, so each family is compared with its own.
            for family, ours in features_by_family(size, rows).items():
                deviations.append(ours - ours.mean(0))
                if family in target:
                    gap += (target[family] - ours.mean(0)).sum(0) / total
        spread = np.concatenate(deviations)
        curvature += (spread.T @ spread / len(spread) - curvature) * (1 - _MEMORY if step else 1)
        gap[np.diag(curvature) < _RAREST] = 0  # no weight can bring about what the themes bar
        slope, damped = gap - prior * weights, curvature + (prior + _DAMPING) * np.eye(FEATURE_COUNT)
        if finishing:  # aim only at the part of the gap that the sizes do not explain
            slope = slope - damped[:, _ALL_SIZES] @ np.linalg.solve(
                damped[_ALL_SIZES, _ALL_SIZES], slope[_ALL_SIZES]
            )
        move = np.linalg.solve(damped, slope)
        distance = float(np.sqrt(move @ slope))
        rate = _FINISHING_RATE if finishing else _RATE / (1 + step / 6)
        weights = weights + rate * move * min(1, _LONGEST_STEP / distance)
        _WEIGHTS[part][:] = np.rint(weights * _NAT)
        print(f"{part}, step {step + 1}: {distance:.2f} standard deviations apart", flush=True)


def source_of(old: str) -> str:
    """Return the source with today's numbers in its array."""
    parts = {"weights": _WEIGHTS["small"], "for_large": _WEIGHTS["large"]}
    lines = []
    for name, numbers in (parts | {f"{part}_odds": odds for part, odds in _ODDS.items()}).items():
        lines += [f"/* {name} */", *textwrap.wrap(", ".join(map(str, numbers)) + ",", 102)]
    body = "".join(f"        {line}\n" for line in lines)
    return old[: old.index("{\n") + 2] + body + old[old.index("    };") :]


def _is_usual(clues: Any) -> bool:
    """A few puzzles of huge islands would outweigh all the rest."""
    return bool(clues.max() <= _MOST_LARGEST and clues[clues > 0].mean() <= _MOST_MEAN)


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.looks_fit", description=__doc__)
    parser.add_argument("published", help="published Nurikabe, with their solutions")
    parser.add_argument("--parts", nargs="*", choices=list(_SIZES), default=list(_SIZES))
    parser.add_argument("--steps", type=int, default=10, help="on sketches")
    parser.add_argument("--finishing-steps", type=int, default=5, help="on finished puzzles")
    parser.add_argument("--scale", type=float, default=2, help="our boards in a step, for each published")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    published: dict[Size, list[Any]] = defaultdict(list)
    solved = [
        p for p in list[Any](fg.read(options.published)) if p.solution is not None and p.clues.min() == 0
    ]
    for puzzle in solved:
        if _is_usual(puzzle.clues):
            published[puzzle.width, puzzle.height].append(puzzle)
    _ODDS["small"][:], _ODDS["large"][:] = odds_of(published[10, 10]), odds_of(published[18, 10])
    _ODDS["huge"][:] = odds_of([puzzle for puzzle in solved if puzzle.clues.size >= _HUGE_AREA])
    for part in options.parts:
        fit(part, published, options)
    _SOURCE.write_text(source_of(_SOURCE.read_text()))


if __name__ == "__main__":
    main()
