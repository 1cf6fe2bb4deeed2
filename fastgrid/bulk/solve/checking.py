"""Judging many answers at once."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from reprlib import repr as short
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.solve.chunks import Chunk, chunks_of, clues_of, kind_of, shapes_of
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.engine import Stack
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, as_grid, clashes
from fastgrid.core.kinds import engine_named
from fastgrid.core.options import as_jobs
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing.replies import read_answer


def check_many(
    puzzles: Iterable[Puzzle] | NDArray[Any], answers: Iterable[Any], jobs: int | None = None
) -> NDArray[np.bool_]:
    """Return whether each answer solves its puzzle, by the rules. A malformed answer fails.

    `puzzles` is as for `solve_many`. `answers` has a grid for each, and may be one array. An answer may
    be a model's whole reply: its last grid is judged, leaving out its thinking.
    """
    jobs, chunks = as_jobs(jobs), list(chunks_of(puzzles))
    if not isinstance(answers, Iterable) or isinstance(answers, (str, bytes, Mapping)):
        raise InputError(f"expected an answer for each puzzle, not {short(answers)}")
    listed = np.atleast_1d(answers) if isinstance(answers, np.ndarray) else list(answers)
    if (count := sum(map(len, chunks))) != len(listed):
        raise InputError(f"there are {len(listed):,} answers for {count:,} puzzles")

    def pairs() -> Iterator[tuple[Chunk, Any]]:
        start = 0
        for chunk in chunks:
            yield chunk, listed[start : start + len(chunk)]
            start += len(chunk)

    with closing(ordered_map(lambda pair: _judge(*pair), pairs(), jobs)) as verdicts:
        return np.concatenate([np.empty(0, np.bool_), *verdicts])


class _Form(NamedTuple):
    """What an answer to a puzzle must look like."""

    shape: tuple[int, int]
    chars: str
    givens: Grid | None = None


def _judge(chunk: Chunk, answers: Any) -> NDArray[np.bool_]:
    shapes = shapes_of(chunk)
    numeric = isinstance(answers, np.ndarray) and answers.dtype.kind in "biuf" and answers.ndim == 3
    if numeric and not isinstance(chunk, list) and (shapes == answers.shape[1:]).all():
        with np.errstate(invalid="ignore"):
            cells = answers.astype(np.int8, order="C")
        formed = ((cells == answers) & (cells.view(np.uint8) < len(chunk._chars))).all(axis=(1, 2))
        cells[~formed] = 0
        if kind_of(chunk) == "nurikabe":  # whose numbers may have been left in
            for at in np.flatnonzero(~formed).tolist():
                if (
                    grid := _finished(_Form(answers.shape[1:], chunk._chars), answers[at], chunk, at)
                ) is not None:
                    cells[at], formed[at] = grid, True
    else:
        if isinstance(chunk, list):
            forms = [_Form(puzzle._shape, puzzle._chars, puzzle.givens) for puzzle in chunk]
        else:
            forms = [_Form((height, width), chunk._chars) for height, width in shapes.tolist()]
        grids = [_finished(forms[at], answer, chunk, at) for at, answer in enumerate(answers)]
        formed = np.array([grid is not None for grid in grids])
        whole = [np.zeros(f.shape, np.int8) if g is None else g for f, g in zip(forms, grids, strict=True)]
        cells = np.concatenate(whole, axis=None)
    if isinstance(chunk, Stack):
        return formed & chunk._judge(cells.ravel())
    return formed & engine_named(kind_of(chunk)).judge_packed(clues_of(chunk), shapes, cells.ravel())


def _finished(form: _Form, answer: Any, chunk: Chunk, at: int) -> Grid | None:
    """Return an answer as a grid, unless it is malformed or unfinished, or differs from a given."""
    try:
        grid = None if isinstance(answer, str) else as_grid(answer, "the answer", form.shape, form.chars)
    except InputError:
        grid = None
    if grid is None or grid.min() < 0:  # only now is a puzzle object needed
        try:
            grid = read_answer(chunk[at], answer)
        except InputError:
            return None
    return None if form.givens is not None and clashes(form.givens, grid).any() else grid
