"""Natural Nurikabe: whether a classifier can tell them from published ones, and what they cost."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from time import perf_counter
from typing import Any

import numpy as np

import fastgrid as fg
from bench.table import Row, judged
from fastgrid.bulk.timing import in_words, time_solving

_SAMPLES = {(10, 10): (400, 0.75), (18, 10): (150, 0.85), (24, 14): (80, 0.85)}  # the count, and the target
_COUNTS = {20: 100, 40: 20}
_GUESSING = {7: 30, 10: 20, 15: 8, 20: 4, 30: 2}
_LARGE = {(24, 14): 150, (36, 20): 50}
_LARGE_AREA = 280  # few published puzzles are 36×20, so all of this area or more stand in for them
_PARTS = "classifier", "large", "times", "guessing"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--looks", nargs="+", choices=_PARTS, default=_PARTS, help="the parts to run")
    parser.add_argument("--looks-sheet", metavar="PNG", help="draw natural Nurikabe of each size and level")


def rows(options: Namespace) -> Iterator[Row]:
    published = list[Any](fg.read(options.published_nurikabe)) if options.published_nurikabe else []
    published = [puzzle for puzzle in published if puzzle.solution is not None and puzzle.clues.min() == 0]
    if options.looks_sheet:
        from bench.looks_sheet import draw_sheet

        draw_sheet(options.looks_sheet, published, options.seed)
    if published and "classifier" in options.looks:
        yield from _classifier(published, options.seed)
    if published and "large" in options.looks:
        yield from _large(published, options.seed)
    if "times" in options.looks:
        yield from _times(options.seed)
    if "guessing" in options.looks:
        yield from _guessing(options.seed)


def _timed(width: int, height: int, count: int, seed: int, **options: Any) -> tuple[list[Any], float]:
    """Return some puzzles, and the time that each took."""
    fg.generate("nurikabe", width, height, 0, **options)
    began = perf_counter()
    batch = fg.generate("nurikabe", width, height, count, seed, 1, **options)
    seconds = (perf_counter() - began) / count
    return list(batch), seconds


def auc(ours: Sequence[Any], theirs: Sequence[Any], features: Callable[..., Any], seed: int) -> float:
    """How well a random forest tells two sets apart, on puzzles that it has not seen. 0.5 is not at all."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    table = [list(features(puzzle.clues, puzzle.solution).values()) for puzzle in (*ours, *theirs)]
    labels = [0] * len(ours) + [1] * len(theirs)
    forest = RandomForestClassifier(200, min_samples_leaf=2, random_state=seed)
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    odds = cross_val_predict(forest, table, labels, cv=folds, method="predict_proba")
    return float(roc_auc_score(labels, odds[:, 1]))


def _classifier(published: list[Any], seed: int) -> Iterator[Row]:
    from bench.looks_features import layout_features

    def row(name: str, ours: list[Any], least: float, most: float) -> Row:
        size = ours[0].width, ours[0].height
        theirs = [p for p in published if (p.width, p.height) == size]
        work = f"AUC, {len(ours)} {name} {size[0]}×{size[1]} against {len(theirs)} published"
        if len(theirs) < 20:
            return Row(work, "too few to tell")
        figure = auc(ours, theirs, layout_features, seed)
        target = f"at least {least}" if least else f"at most {most}"
        return Row(work, "", "", judged(f"{figure:.2f}", least <= figure <= most), target)

    for size, (count, target) in _SAMPLES.items():
        yield row("natural", _timed(*size, count, seed)[0], 0, target)
    mix = [puzzle for level in fg.Level for puzzle in _timed(10, 10, 60, seed, difficulty=level)[0]]
    yield row("natural, of every level,", mix, 0, 0.85)
    yield row("packed", _timed(10, 10, 400, seed, style="packed")[0], 0.97, 1)


def _sizes(puzzles: Sequence[Any]) -> list[float]:
    """Return the mean island, the share of 2s, and the share of puzzles with an island of 25 or more."""
    numbers = [puzzle.clues[puzzle.clues > 0] for puzzle in puzzles]
    return list(np.mean([(each.mean(), (each == 2).mean(), each.max() >= 25) for each in numbers], axis=0))


def _large(published: list[Any], seed: int) -> Iterator[Row]:
    from bench.looks_features import census_features

    figures = ("mean island", ".2f", 0.4), ("2s", ".0%", 0.04), ("with an island of 25 or more", ".0%", 0.07)
    for (width, height), count in _LARGE.items():
        ours, seconds = _timed(width, height, count, seed)
        yield Row(f"one natural {width}×{height}", in_words(seconds))
        theirs = [puzzle for puzzle in published if (puzzle.width, puzzle.height) == (width, height)]
        if len(theirs) >= 20:
            figure = auc(ours, theirs, census_features, seed)
            work = f"AUC on plain counts, {count} natural {width}×{height} against {len(theirs)} published"
            yield Row(work, "", "", judged(f"{figure:.2f}", figure <= 0.85), "at most 0.85")
        elif not (theirs := [puzzle for puzzle in published if puzzle.clues.size >= _LARGE_AREA]):
            continue
        for (name, form, leeway), our, their in zip(figures, _sizes(ours), _sizes(theirs), strict=True):
            beside, result = (
                f"{len(theirs)} published: {their:{form}}",
                judged("", abs(our - their) <= leeway),
            )
            yield Row(f"{width}×{height}, {name}", f"{our:{form}}", beside, result, f"within {leeway:{form}}")


def _times(seed: int) -> Iterator[Row]:
    # The two styles take turns, to meet the same noise. A few themes are slow, so it takes many puzzles.
    turns = [
        (_timed(10, 10, 2000, seed + turn, style="packed")[1], _timed(10, 10, 200, seed + turn)[1])
        for turn in range(10)
    ]
    packed, natural = np.mean(turns, axis=0)
    seconds = {10: natural} | {side: _timed(side, side, count, seed)[1] for side, count in _COUNTS.items()}
    ratio = seconds[10] / packed
    result = judged(f"{ratio:.1f} times as long", ratio <= 20)
    yield Row("one natural 10×10", in_words(seconds[10]), f"packed: {in_words(packed)}", result, "at most 20")
    for side in (20, 40):
        ratio = seconds[side] / seconds[10] / (side / 10) ** 2
        result = judged(f"{ratio:.1f} times the 10×10's, for a cell", ratio <= 3)
        yield Row(f"one natural {side}×{side}", in_words(seconds[side]), "", result, "at most 3")
    levels = {level: _timed(10, 10, 300, seed, difficulty=level) for level in fg.Level}
    for level, (_, each) in levels.items():
        result = judged(f"{each / seconds[10]:.1f} times the ungraded", each <= 4 * seconds[10])
        yield Row(f"one {level} 10×10", in_words(each), "", result, "at most 4")
    scores = {level: [puzzle.meta["score"] for puzzle in puzzles] for level, (puzzles, _) in levels.items()}
    for lower, higher in pairwise(fg.Level):
        median, quartile = np.median(scores[higher]), np.percentile(scores[lower], 75)
        below = f"upper quartile of {lower}: {quartile:.2f}"
        yield Row(
            f"median score, {higher}", f"{median:.2f}", below, judged("", median > quartile), "above it"
        )
    what_ifs = np.median([sum(bool(step.chain) for step in fg.explain(p)) for p in levels[fg.Level.HARD][0]])
    yield Row(
        "what-ifs in the median hard 10×10", "", "", judged(f"{what_ifs:g}", what_ifs >= 3), "at least 3"
    )


def _guessing(seed: int) -> Iterator[Row]:
    for side, count in _GUESSING.items():
        puzzles, seconds = _timed(side, side, count, seed, guessing=True)
        solving = np.median(time_solving(puzzles, 2, 60).seconds)
        yield Row(
            f"`guessing`, {side}×{side}", f"{1 / seconds:.3g} a second", "", f"solved in {in_words(solving)}"
        )
