"""Fitting a score's weights to published ratings, and judging the fit on puzzles that it has not seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

import fastgrid as fg
from bench.table import Row, judged
from fastgrid.core.kinds import engine_named

_FOLDS, _SHUFFLES = 5, 5
_TARGETS = {("nonogram", None): 0.90, ("nurikabe", None): 0.85, ("nurikabe", (10, 10)): 0.78}


def rows(published: Sequence[fg.Puzzle], seed: int) -> Iterator[Row]:
    puzzles = [puzzle for puzzle in published if puzzle.meta.get("janko_level") is not None]
    if len(puzzles) < 10 * _FOLDS:
        return
    kind, sizes = puzzles[0].kind, [(puzzle.width, puzzle.height) for puzzle in puzzles]
    ratings = np.array([puzzle.meta["janko_level"] for puzzle in puzzles], float)
    engine: Any = engine_named(kind)
    tallies = np.array([engine.tallies(puzzle) for puzzle in puzzles], float)
    random = np.random.default_rng(seed)
    unseen = [_cross_validate(tallies, ratings, random) for _ in range(_SHUFFLES)]
    for size in (None, *(size for size, count in Counter(sizes).most_common() if count >= 90)):
        chosen = np.array([size in (None, each) for each in sizes])
        figure = float(np.mean([spearman(scores[chosen], ratings[chosen]) for scores in unseen]))
        which = "of every size" if size is None else f"of {size[0]}×{size[1]}"
        area = "" if size else f"area alone: {spearman(np.prod(sizes, axis=1), ratings):.3f}"
        target = _TARGETS.get((kind, size), 0)
        work = f"score against rating, {chosen.sum()} {kind} puzzles {which}"
        yield Row(
            work,
            "Spearman, cross-validated",
            area,
            judged(f"{figure:.3f}", figure >= target),
            f"{target or ''}",
        )
    weights = ", ".join(f"{weight:.2g}" for weight in fit(tallies, ratings))
    yield Row(f"{kind} weights, fitted to all", weights)
    yield from _as_graded(puzzles, ratings)


def _as_graded(puzzles: Sequence[fg.Puzzle], ratings: Any) -> Iterator[Row]:
    kind, grades = puzzles[0].kind, [fg.grade(puzzle, timeout=1) for puzzle in puzzles]
    yield Row(f"{kind} score against rating", f"{spearman([grade.score for grade in grades], ratings):.3f}")
    if kind != "nurikabe":
        return
    hard = np.array([grade.level in ("hard", "expert") for grade in grades])
    low, high = hard[ratings <= 2].mean(), hard[ratings >= 6].mean()
    yield Row("hard or expert, of those rated 2 or less", "", "", judged(f"{low:.0%}", low <= 0.25), "≤ 25%")
    yield Row("hard or expert, of those rated 6 or more", "", "", judged(f"{high:.0%}", high >= 0.8), "≥ 80%")


def spearman(first: Any, second: Any) -> float:
    ranks = [
        np.searchsorted(np.sort(x), x) + np.searchsorted(np.sort(x), x, "right") for x in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1])


def fit(tallies: Any, ratings: Any) -> Any:
    """Return the positive weights whose scores are most nearly linear in the ratings, by a pattern search."""

    def merit(weights: Any) -> float:
        return float(np.corrcoef(np.log1p(tallies @ weights), ratings)[0, 1])

    weights, factor = 1 / (1 + tallies.mean(axis=0)), 2.0
    moves = np.vstack((np.eye(len(weights)), np.ones(len(weights))))
    while factor > 1.01:
        best = max(weights * factor ** np.vstack((moves, -moves)), key=merit)
        weights, factor = (best, factor) if merit(best) > merit(weights) + 1e-6 else (weights, factor**0.5)
    return weights


def _cross_validate(tallies: Any, ratings: Any, random: np.random.Generator) -> Any:
    """Return each puzzle's rating as predicted from the other folds."""
    folds, predicted = random.permutation(len(ratings)) % _FOLDS, np.empty(len(ratings))
    for fold in range(_FOLDS):
        seen = folds != fold
        scores = np.log1p(tallies @ fit(tallies[seen], ratings[seen]))
        predicted[~seen] = np.polyval(np.polyfit(scores[seen], ratings[seen], 1), scores[~seen])
    return predicted
